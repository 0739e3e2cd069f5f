// Counts depth first: the games from a position are the sum of the games from its children.
//
// One position at a time, the search would wait for memory and mispredict a branch at every child. So it
// takes a batch of up to a thousand or so: it lists all of their children, looks those up together, and adds
// up what is known. The children that are not known become the next batches, and each of those is finished
// before the next begins. Every jump leads one level down, so nothing below a batch can be in it, and one
// thread enters no position twice unless the memo forgets it.
//
// The first level that is wide enough is split into tasks. Threads share one memo and never wait for each
// other, so two may count the same position at once, and both get the same answer. To keep that rare, each
// thread takes its batches in its own order.
//
// A task keeps its open batches in a stack of its own, and not in nested calls. So when the memo is full,
// every task can return where it stands, and go on from there once the memo has grown.
#include <absl/cleanup/cleanup.h>

#include <atomic>
#include <deque>
#include <random>

#include "enumerate/search/batch.h"
#include "enumerate/search/batch_memo.h"

namespace pegs::search {
namespace {

template <SearchRules Rules, class Key = typename Rules::Key>
class CountingSearch {
 public:
  CountingSearch(const Rules& rules, BatchMemo<Key>& memo, const MemoInfo& info, const SearchSetup& setup,
                 Run& run)
      : rules_(rules),
        memo_(memo),
        run_(run),
        setup_(setup),
        remembers_(info.remembers),
        threads_(info.thread_safe ? run.threads() : 1),
        batch_children_(batch_children(run.budget().limit(), threads_)),
        tables_(tables_for(rules)),
        settings_{setup.kernel ? *setup.kernel : choose_kernel(std::nullopt), setup.prefetch} {
    if (!tables_) settings_.kernel = choose_kernel("portable");
    for (int number = 0; number < threads_; ++number)
      workers_.push_back({{rules, tables_, settings_.kernel}, std::minstd_rand(number + 1)});
  }

  CountOutcome count() {
    std::vector<Key> starts{rules_.start()};
    for (const AnyPosition& start : setup_.other_starts) starts.push_back(Rules::key_of(start));
    CountOutcome outcome{.tallies = std::vector<Tally>(starts.size()), .kernel = settings_.kernel.name};
    marking_ = memo_.marks_first();
    if (marking_) {
      const auto timed = time_into(costs_.marking_seconds);
      Key fresh{};
      // It is never looked up, and nor is any other start.
      memo_.mark({starts.data(), 1}, &fresh, settings_);
      search_from(starts, outcome.tallies.data());
      memo_.seal();
      marking_ = false;
      costs_.tasks = costs_.largest_task = 0;
      for (Worker& worker : workers_) worker.costs = {};
    }
    search_from(starts, outcome.tallies.data());
    outcome.costs = all_costs();
    return outcome;
  }

 private:
  static constexpr size_t kLeastBatchChildren = 1024, kMostBatchChildren = 8192;
  static constexpr size_t kTasksEach = 256;
  static constexpr size_t kMostTopBatch = kMostParents / 8;
  static constexpr u64 kPollEvery = 1 << 14;

  // A batch that has been entered. Its unknown children are counted in `parts` batches, from any one round.
  struct Frame {
    Batch<Key> batch;
    size_t parts = 0, parts_left = 0, next_part = 0;
  };

  // Frames past `open` are kept for their memory.
  struct Stack {
    std::vector<Frame> frames;
    size_t open = 0;
    size_t first_depth = 0;

    Frame& last() { return frames[open - 1]; }
    size_t depth() const { return first_depth + open - 1; }
  };

  struct Task {
    Stack stack;
    bool begun = false;
    u64 nodes = 0;
  };

  struct alignas(64) Worker {
    BatchLists<Rules> lists;
    std::minstd_rand random;
    std::vector<Frame> spare_frames;
    u64 unreported = 0;
    SearchCosts costs;  // In `by_depth`, `hits` counts the nodes until the search ends.
  };

  // A thread's stack takes up to a kilobyte for each child of a batch, and the stacks may take an eighth of
  // the memory. One thread's batches are always the largest, so that its work is the same on every machine.
  static size_t batch_children(u64 memory, int threads) {
    if (threads == 1) return kMostBatchChildren;
    return std::clamp<u64>(memory / 8 / threads / 1024, kLeastBatchChildren, kMostBatchChildren);
  }

  static std::optional<LineTables> tables_for(const Rules& rules) {
    if constexpr (std::is_same_v<Rules, PegRules<u64>>) {
      if (LineTables::suit(rules)) return LineTables(rules);
    }
    return std::nullopt;
  }

  // Adds the time of the caller's scope to a sum, in a run that is not timed as a whole.
  auto time_into(double& sum) const {
    if (setup_.explain) sum -= run_.seconds();
    return absl::Cleanup([&sum, this] {
      if (setup_.explain) sum += run_.seconds();
    });
  }

  SearchCosts all_costs() const {
    SearchCosts all = costs_;
    for (const Worker& worker : workers_) {
      all.nodes += worker.costs.nodes;
      all.lookups += worker.costs.lookups;
      all.look_up_seconds += worker.costs.look_up_seconds / threads_;
      all.store_seconds += worker.costs.store_seconds / threads_;
      for (size_t depth = 0; const Lookups& level : worker.costs.by_depth)
        add_lookups(all.by_depth, depth++, level);
    }
    all.stores = all.nodes;
    for (Lookups& level : all.by_depth) level.hits = level.made - level.hits;
    return all;
  }

  // Above the tasks, a whole level is one batch.
  void search_from(std::span<const Key> starts, Tally* tallies) {
    const size_t least_tasks = threads_ == 1 ? 0 : std::min(kTasksEach * threads_, kMostTopBatch);
    Worker& worker = workers_.front();
    Stack top;
    enter(starts, tallies, top, worker);
    while (top.last().parts > 0 && least_tasks > 0) {
      top.last().parts_left = 0;
      Batch<Key>& level = top.last().batch;
      if (level.unknown.size() >= least_tasks) {
        run_tasks(level, top.open);
        break;
      }
      enter(level.unknown, level.unknown_tallies.data(), top, worker);
    }
    with_growth([&] { finish(top, worker); });
  }

  void run_tasks(Batch<Key>& above, size_t depth) {
    std::vector<Task> tasks(above.unknown.size());
    with_growth([&] {
      run_.parallel_for(tasks.size(), [&](size_t number) {
        Task& task = tasks[number];
        if (paused() || (task.begun && task.stack.open == 0)) return;
        absl::Cleanup stop_others = [&] { paused_ = true; };  // If this one throws.
        Worker& worker = workers_[run_.worker()];
        task.nodes -= worker.costs.nodes;
        if (!std::exchange(task.begun, true)) {
          task.stack = {std::move(worker.spare_frames), 0, depth};
          enter({&above.unknown[number], 1}, marking_ ? nullptr : &above.unknown_tallies[number], task.stack,
                worker);
        }
        finish(task.stack, worker);
        if (task.stack.open == 0) worker.spare_frames = std::move(task.stack.frames);
        task.nodes += worker.costs.nodes;
        std::move(stop_others).Cancel();
      });
    });
    costs_.tasks = tasks.size();
    costs_.largest_task = std::ranges::max_element(tasks, {}, &Task::nodes)->nodes;
  }

  bool paused() const { return paused_.load(std::memory_order_relaxed); }

  void with_growth(absl::FunctionRef<void()> go_on) {
    for (go_on(); paused_.exchange(false); go_on()) {
      const auto timed = time_into(costs_.growth_seconds);
      run_.check();
      memo_.grow(run_, settings_.kernel);
    }
  }

  // Works until the stack is empty, or the search is paused.
  void finish(Stack& stack, Worker& worker) {
    while (stack.open > 0 && !paused()) {
      Frame& frame = stack.last();
      Batch<Key>& batch = frame.batch;
      if (frame.parts_left == 0) {
        if (marking_ || store(batch, stack.depth(), worker)) --stack.open;
        continue;
      }
      const size_t part = (frame.next_part + frame.parts - frame.parts_left--) % frame.parts;
      const size_t first = batch.unknown.size() * part / frame.parts;
      const size_t end = batch.unknown.size() * (part + 1) / frame.parts;
      enter({&batch.unknown[first], end - first}, marking_ ? nullptr : &batch.unknown_tallies[first], stack,
            worker);
    }
  }

  void enter(std::span<const Key> keys, Tally* tallies, Stack& stack, Worker& worker) {
    if (stack.open++ == stack.frames.size()) stack.frames.emplace_back();
    Frame& frame = stack.last();
    Batch<Key>& batch = frame.batch;
    const size_t depth = stack.depth();
    batch.keys = keys;
    batch.tallies = tallies;
    batch.unknown.clear();
    batch.unknown_tallies.clear();
    if (depth > 0) count_nodes(keys.size(), depth, worker);
    frame.parts = frame.parts_left = 0;
    if (setup_.depth && std::cmp_equal(depth, *setup_.depth)) {
      for (size_t place = 0; place < keys.size() && !marking_; ++place) tallies[place].games = 1;
      return;
    }
    const std::span<const Key> children = worker.lists.make_children(keys);
    if (marking_) {
      batch.unknown.resize(children.size());
      batch.unknown.resize(memo_.mark(children, batch.unknown.data(), settings_));
    } else {
      look_up(batch, depth, worker);
    }
    const size_t children_each = children.size() / keys.size() + 1;  // The next level's are about as many.
    frame.parts = frame.parts_left = divide_up(batch.unknown.size() * children_each, batch_children_);
    frame.next_part = threads_ > 1 ? worker.random() : 0;
  }

  void look_up(Batch<Key>& batch, size_t depth, Worker& worker) {
    const LookUps<Key> look_ups = worker.lists.look_ups_for(batch);
    size_t unknown = 0;
    {
      const auto timed = time_into(worker.costs.look_up_seconds);
      unknown = memo_.look_up(look_ups, settings_);
    }
    trace(look_ups.keys, false);
    worker.costs.lookups += look_ups.keys.size();
    if (setup_.explain && !look_ups.keys.empty())
      add_lookups(worker.costs.by_depth, depth + 1, {look_ups.keys.size(), 0});
    worker.lists.add_known(batch, setup_.depth ? 0 : 1);
    if (!setup_.depth && rules_.level_has_goal(batch.keys.front())) {
      for (Tally* tally = batch.tallies; const Key& key : batch.keys)
        (tally++)->solutions += rules_.is_goal(key);
    }
    worker.lists.list_unknown(batch, unknown, remembers_);
  }

  // If the memo is full, it pauses the search, and leaves in the batch what is still to be stored.
  bool store(Batch<Key>& batch, size_t depth, Worker& worker) {
    batch.add_awaited();
    if (depth == 0) return true;
    const auto timed = time_into(worker.costs.store_seconds);
    const size_t stored = memo_.store(batch.keys, batch.tallies, settings_);
    trace(batch.keys.first(stored), true);
    batch.keys = batch.keys.subspan(stored);
    batch.tallies += stored;
    if (!batch.keys.empty()) paused_ = true;
    return batch.keys.empty();
  }

  void trace([[maybe_unused]] std::span<const Key> keys, [[maybe_unused]] bool is_store) const {
    if constexpr (std::is_same_v<Key, u64>) {
      if (setup_.trace) setup_.trace(keys, is_store);
    }
  }

  void count_nodes(size_t more, size_t depth, Worker& worker) {
    worker.costs.nodes += more;
    if (setup_.explain) add_lookups(worker.costs.by_depth, depth, {0, more});
    worker.unreported += more;
    if (worker.unreported < kPollEvery) return;
    const u64 nodes = (polled_nodes_ += std::exchange(worker.unreported, 0)) / (memo_.marks_first() ? 2 : 1);
    if (setup_.headway != nullptr) {
      setup_.headway->nodes = nodes;
      setup_.headway->seen = run_.seconds();
    }
    run_.check();
    const auto done = static_cast<double>(nodes);
    run_.report("search", done / std::max(setup_.expected_nodes, 1.05 * done));
  }

  const Rules& rules_;
  BatchMemo<Key>& memo_;
  Run& run_;
  const SearchSetup& setup_;
  bool remembers_;
  int threads_;
  size_t batch_children_;
  std::optional<LineTables> tables_;
  BatchSettings settings_;
  std::deque<Worker> workers_;
  bool marking_ = false;
  SearchCosts costs_;  // Those that belong to no one thread.
  std::atomic<bool> paused_ = false;
  alignas(64) std::atomic<u64> polled_nodes_ = 0;
};

}  // namespace

template <SearchRules Rules>
CountOutcome count_in_batches(const Rules& rules, BatchMemo<typename Rules::Key>& memo, const MemoInfo& info,
                              const SearchSetup& setup, Run& run) {
  std::optional<AuditedMemo<typename Rules::Key>> audited;
  if (setup.audit) audited.emplace(memo, info.name, run.budget());
  return CountingSearch<Rules>(rules, audited ? *audited : memo, info, setup, run).count();
}

template CountOutcome count_in_batches(const PegRules<u64>&, BatchMemo<u64>&, const MemoInfo&,
                                       const SearchSetup&, Run&);
template CountOutcome count_in_batches(const PegRules<u128>&, BatchMemo<u128>&, const MemoInfo&,
                                       const SearchSetup&, Run&);
template CountOutcome count_in_batches(const FrogRules&, BatchMemo<FrogPosition>&, const MemoInfo&,
                                       const SearchSetup&, Run&);

}  // namespace pegs::search
