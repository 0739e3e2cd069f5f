#include "enumerate/search/counting_search.h"

#include <absl/cleanup/cleanup.h>

#include <atomic>
#include <deque>
#include <random>

#include "enumerate/search/distinct_keys.h"

namespace pegs {
namespace {

template <SearchRules Rules>
class CountingSearch {
 public:
  using Key = typename Rules::Key;
  using Memo = BatchMemo<Key>;

  CountingSearch(const Rules& rules, Memo& memo, const MemoInfo& info, const SearchSetup& setup, Run& run)
      : rules_(rules),
        memo_(memo),
        run_(run),
        setup_(setup),
        remembers_(info.remembers),
        last_depth_(setup.depth.value_or(-1)),
        split_from_(info.thread_safe && run.threads() > 1 ? kTasksEach * run.threads() : 0),
        states_(run.threads()) {
    for (unsigned seed = 1; ThreadState & state : states_) state.random.seed(seed++);
  }

  CountOutcome count() {
    std::vector<Key> starts{rules_.start()};
    for (const AnyPosition& start : setup_.other_starts) starts.push_back(Rules::key_of(start));
    CountOutcome outcome;
    SearchCosts& costs = outcome.costs;
    if (memo_.marks_first()) {
      const Stopwatch marking(this, costs.marking_seconds);
      Key fresh{};
      memo_.mark({starts.data(), 1}, &fresh);  // It is never looked up, and nor is any other start.
      mark_batch(starts, 0, top_);
      memo_.seal();
    }
    top_.costs = {};
    for (ThreadState& state : states_) state.costs = {};
    while (!count_starts(starts, outcome.tallies)) {
      const Stopwatch growth(this, costs.growth_seconds);
      memo_.grow(run_);
    }
    add_costs(top_, 1, costs);
    for (const ThreadState& state : states_) add_costs(state, run_.threads(), costs);
    for (size_t depth = 0; depth < costs.by_depth.size(); ++depth) {
      Lookups& level = costs.by_depth[depth];  // So far, `hits` has counted the stores.
      level.hits = level.made - std::min(level.made, level.hits);
    }
    return outcome;
  }

 private:
  static constexpr size_t kBatch = 32;
  static constexpr size_t kTasksEach = 256;
  static constexpr u64 kPollEvery = 1 << 14;

  // A position of a batch that waits for one of the children that were not known.
  struct Wait {
    u32 parent, child;
  };

  // What a batch holds while those below it are counted.
  struct Pending {
    std::vector<Key> unknown;
    std::vector<Tally> tallies;
    std::vector<Wait> waits;
  };

  // One thread's own state.
  struct alignas(64) ThreadState {
    std::vector<Key> children;
    std::vector<u32> parents;
    std::vector<u32> unknown;
    DistinctKeys<Key> distinct;
    std::deque<Pending> by_depth;
    std::minstd_rand random;
    u64 unreported = 0;
    SearchCosts costs;
  };

  // Adds the time of its scope to a sum, in a run that is not timed as a whole.
  class Stopwatch {
   public:
    Stopwatch(const CountingSearch* search, double& sum)
        : run_(search->setup_.explain ? &search->run_ : nullptr), sum_(sum) {
      if (run_ != nullptr) sum_ -= run_->seconds();
    }
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch() {
      if (run_ != nullptr) sum_ += run_->seconds();
    }

   private:
    const Run* run_;
    double& sum_;
  };

  static void add_costs(const ThreadState& state, int side_by_side, SearchCosts& all) {
    all.nodes += state.costs.nodes;
    all.lookups += state.costs.lookups;
    all.stores += state.costs.stores;
    all.tasks += state.costs.tasks;
    all.largest_task = std::max(all.largest_task, state.costs.largest_task);
    all.look_up_seconds += state.costs.look_up_seconds / side_by_side;
    all.store_seconds += state.costs.store_seconds / side_by_side;
    for (int depth = 0; const Lookups& lookups : state.costs.by_depth)
      add_lookups(all.by_depth, depth++, lookups);
  }

  // False if the memo must grow first. It still has all that was finished, so little is done again.
  bool count_starts(std::span<const Key> starts, std::vector<Tally>& tallies) {
    tallies.assign(starts.size(), Tally());
    for (ThreadState& state : states_) state.costs.tasks = 0;
    try {
      const size_t children = count_batch(starts, tallies.data(), 0, top_);
      if (setup_.explain && children > 0) add_lookups(top_.costs.by_depth, 1, {children, 0});
    } catch (const MemoFull&) {
      return false;
    }
    return true;
  }

  // Lists the batch's children in the walker, and calls `at_end(parent)` for each position that has none.
  template <class AtEnd>
  std::span<const Key> enter(std::span<const Key> batch, int depth, ThreadState& state, AtEnd at_end) {
    state.costs.nodes += depth == 0 ? 0 : batch.size();
    state.unreported += batch.size();
    if (state.unreported >= kPollEvery) poll(std::exchange(state.unreported, 0));
    size_t count = 0;
    for (u32 parent = 0; parent < batch.size(); ++parent) {
      if (state.children.size() < count + Rules::kMostChildren) {
        state.children.resize(2 * (count + Rules::kMostChildren));
        state.parents.resize(state.children.size() + 16);
        state.unknown.resize(state.children.size());
      }
      const size_t more = depth == last_depth_ ? 0 : rules_.children(batch[parent], &state.children[count]);
      if (more == 0) at_end(parent);
      // Sixteen at a time, so that the usual position needs no loop whose end is hard to predict.
      for (size_t first = 0; first < more; first += 16)
        std::fill_n(&state.parents[count + first], 16, parent);
      count += more;
    }
    return {state.children.data(), count};
  }

  void poll(u64 more) {
    const u64 nodes = (polled_nodes_ += more) / (memo_.marks_first() ? 2 : 1);
    if (setup_.headway != nullptr) {
      setup_.headway->nodes = nodes;
      setup_.headway->seen = run_.seconds();
    }
    run_.check();
    const auto done = static_cast<double>(nodes);
    run_.report("search", done / std::max(setup_.expected_nodes, 1.05 * done));
  }

  static Pending& pending_at(int depth, ThreadState& state) {
    if (std::ssize(state.by_depth) <= depth) state.by_depth.resize(depth + 1);
    return state.by_depth[depth];
  }

  // Calls `visit(first, size, state)` for batches that cover `count` positions. Above the tasks a whole
  // level is one batch.
  void for_each_batch(size_t count, ThreadState& state,
                      absl::FunctionRef<void(size_t, size_t, ThreadState&)> visit) {
    if (&state == &top_ && split_from_ > 0) {
      if (count < split_from_) return visit(0, count, top_);
      run_.parallel_for(count, [&](size_t index) {
        ThreadState& own = states_[run_.worker()];
        const u64 before = own.costs.nodes;
        visit(index, 1, own);
        ++own.costs.tasks;
        own.costs.largest_task = std::max(own.costs.largest_task, own.costs.nodes - before);
      });
      return;
    }
    const size_t batches = divide_up(count, kBatch);
    const size_t offset = batches > 1 && split_from_ > 0 ? state.random() % batches : 0;
    for (size_t batch = 0; batch < batches; ++batch) {
      const size_t own = batch + offset - (batch + offset < batches ? 0 : batches);
      const size_t first = count * own / batches;
      visit(first, count * (own + 1) / batches - first, state);
    }
  }

  void mark_batch(std::span<const Key> batch, int depth, ThreadState& state) {
    std::vector<Key>& unknown = pending_at(depth, state).unknown;
    const std::span<const Key> children = enter(batch, depth, state, [](u32) {});
    unknown.resize(children.size());
    unknown.resize(memo_.mark(children, unknown.data()));
    if (unknown.empty()) return;
    for_each_batch(unknown.size(), state, [&](size_t first, size_t size, ThreadState& own) {
      mark_batch({&unknown[first], size}, depth + 1, own);
    });
  }

  // Adds to `tallies`, which has one for each position of the batch. Returns the number of their children.
  size_t count_batch(std::span<const Key> batch, Tally* tallies, int depth, ThreadState& state) {
    const std::span<const Key> children = enter(batch, depth, state, [&](u32 parent) {
      tallies[parent] = {last_depth_ < 0 || depth == last_depth_, rules_.is_goal(batch[parent])};
    });
    if (depth == rules_.jumps_to_pattern()) {
      for (size_t place = 0; place < batch.size(); ++place)
        tallies[place].solutions = rules_.is_goal(batch[place]);
    }
    if (children.empty()) return 0;
    Pending& pending = pending_at(depth, state);
    look_up(children, tallies, pending, state);
    state.costs.lookups += children.size();
    if (pending.unknown.empty()) return children.size();
    pending.tallies.assign(pending.unknown.size(), Tally());
    for_each_batch(pending.unknown.size(), state, [&](size_t first, size_t size, ThreadState& own) {
      const std::span<const Key> keys(&pending.unknown[first], size);
      const size_t looked_up = count_batch(keys, &pending.tallies[first], depth + 1, own);
      if (setup_.explain) return store_and_record(keys, &pending.tallies[first], depth + 1, looked_up, own);
      memo_.store(keys, &pending.tallies[first], own.costs.stores);
    });
    for (const Wait wait : pending.waits) tallies[wait.parent] += pending.tallies[wait.child];
    return children.size();
  }

  // A position's look-ups are recorded only once it is stored, so that work which is given up leaves no
  // trace.
  void store_and_record(std::span<const Key> keys, const Tally* tallies, int depth, size_t children,
                        ThreadState& state) {
    const u64 before = state.costs.stores;
    const absl::Cleanup record = [&] {
      const size_t stored = state.costs.stores - before;
      for (const Key& key : depth == last_depth_ ? std::span<const Key>() : keys.subspan(stored))
        children -= rules_.children(key, state.children.data());
      add_lookups(state.costs.by_depth, depth, {0, stored});
      if (children > 0) add_lookups(state.costs.by_depth, depth + 1, {children, 0});
    };
    const Stopwatch storing(this, state.costs.store_seconds);
    memo_.store(keys, tallies, state.costs.stores);
  }

  void look_up(std::span<const Key> children, Tally* tallies, Pending& pending, ThreadState& state) {
    {
      const Stopwatch looking_up(this, state.costs.look_up_seconds);
      pending.waits.resize(memo_.look_up(children, state.parents.data(), tallies, state.unknown.data()));
    }
    for (const u32* child = state.unknown.data(); Wait & wait : pending.waits) {
      wait = {state.parents[*child], *child};
      ++child;
    }
    if (!remembers_) {
      pending.unknown.assign(children.begin(), children.end());
      return;
    }
    state.distinct.start(pending.waits.size());
    for (Wait& wait : pending.waits) wait.child = state.distinct.add(children[wait.child]);
    pending.unknown.swap(state.distinct.keys);
  }

  const Rules& rules_;
  Memo& memo_;
  Run& run_;
  const SearchSetup& setup_;
  bool remembers_;
  int last_depth_;
  size_t split_from_;  // Zero if there are no tasks.
  ThreadState top_;
  std::vector<ThreadState> states_;
  alignas(64) std::atomic<u64> polled_nodes_ = 0;
};

}  // namespace

template <SearchRules Rules>
CountOutcome count_in_batches(const Rules& rules, BatchMemo<typename Rules::Key>& memo, const MemoInfo& info,
                              const SearchSetup& setup, Run& run) {
  return CountingSearch<Rules>(rules, memo, info, setup, run).count();
}

template CountOutcome count_in_batches(const PegRules<u64>&, BatchMemo<u64>&, const MemoInfo&,
                                       const SearchSetup&, Run&);
template CountOutcome count_in_batches(const PegRules<u128>&, BatchMemo<u128>&, const MemoInfo&,
                                       const SearchSetup&, Run&);
template CountOutcome count_in_batches(const FrogRules&, BatchMemo<FrogPosition>&, const MemoInfo&,
                                       const SearchSetup&, Run&);

}  // namespace pegs
