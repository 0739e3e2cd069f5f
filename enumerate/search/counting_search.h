// Counts depth first: the games from a position are the sum of the games from its children.
//
// The top of the tree is split into tasks. Threads share one memo and never wait for each other, so two
// may count the same position at once; both get the same answer, and the second store changes nothing.
// To keep that rare, each thread takes a position's children in its own order.
#pragma once

#include <array>
#include <atomic>

#include "enumerate/search/outcome.h"

namespace pegs {

struct NoCounters {
  static void look_up(int /*depth*/, bool /*hit*/) {}
  static void publish(std::vector<Lookups>& /*into*/) {}
};

struct LookupCounters {
  std::vector<Lookups> by_depth;

  void look_up(int depth, bool hit) {
    if (std::ssize(by_depth) <= depth) by_depth.resize(depth + 1);
    ++by_depth[depth].made;
    by_depth[depth].hits += hit ? 1 : 0;
  }
  void publish(std::vector<Lookups>& into) const {
    into.resize(std::max(into.size(), by_depth.size()));
    for (size_t depth = 0; depth < by_depth.size(); ++depth) {
      into[depth].made += by_depth[depth].made;
      into[depth].hits += by_depth[depth].hits;
    }
  }
};

template <SearchRules Rules, CountMemo<Rules> Memo, class Counters>
class CountingSearch {
 public:
  CountingSearch(const Rules& rules, Memo& memo, const MemoInfo& info, const SearchSetup& setup, Run& run)
      : rules_(rules),
        memo_(memo),
        run_(run),
        last_depth_(setup.depth.value_or(-1)),
        expected_nodes_(setup.expected_nodes * (MarksFirst<Memo, Key> ? 2 : 1)),
        tasks_(info.thread_safe && run.threads() > 1 ? 1024.0 * run.threads() : 0),
        walkers_(run.threads()) {
    for (int turn = 0; Walker & walker : walkers_) walker.turn = turn++;
  }

  [[gnu::noinline]] CountOutcome count() {
    if constexpr (MarksFirst<Memo, Key>) {
      memo_.mark(rules_.start());
      mark_below(rules_.start(), 0, tasks_, walkers_[0]);
      memo_.seal();
      for (Walker& walker : walkers_) walker.nodes = 0;
    }
    CountOutcome outcome{count_below(rules_.start(), 0, tasks_, walkers_[0]), {}};
    for (const Walker& walker : walkers_) {
      outcome.costs.nodes += walker.nodes;
      walker.counters.publish(outcome.costs.by_depth);
    }
    --outcome.costs.nodes;  // The start.
    return outcome;
  }

 private:
  using Key = typename Rules::Key;
  using Children = std::array<Key, Rules::kMostChildren>;
  static constexpr u64 kPollEvery = 1 << 14;

  // One thread's own state.
  struct alignas(64) Walker {
    u64 nodes = 0;
    int turn = 0;
    Counters counters;
  };

  // Enters a position and lists its children, in the order that this thread takes them.
  std::span<Key> enter(Key key, int depth, Children& room, Walker& walker) {
    if (++walker.nodes % kPollEvery == 0) poll();
    if (depth == last_depth_) return {};
    const std::span<Key> children(room.data(), rules_.children(key, room.data()));
    if constexpr (Prefetches<Memo, Key>) {
      memo_.prefetch(children);
      if (walker.turn % 2 == 1) std::ranges::reverse(children);
      if (walker.turn > 1 && !children.empty())
        std::ranges::rotate(children, children.begin() + walker.turn / 2 % children.size());
    }
    return children;
  }

  void poll() {
    run_.check();
    const auto nodes = static_cast<double>(polled_nodes_ += kPollEvery);
    run_.report("search", nodes / std::max(expected_nodes_, 1.05 * nodes));
  }

  // `tasks` is how many pieces the tree below this position should be split into.
  void mark_below(Key key, int depth, double tasks, Walker& walker) {
    Children room;
    const std::span<Key> children = enter(key, depth, room, walker);
    if (tasks > 1 && children.size() > 1) {
      run_.parallel_for(children.size(), [&](size_t index) {
        if (!memo_.mark(children[index])) return;
        mark_below(children[index], depth + 1, tasks / static_cast<double>(children.size()),
                   walkers_[run_.worker()]);
      });
      return;
    }
    for (const Key& child : children) {
      if (memo_.mark(child)) mark_below(child, depth + 1, tasks, walker);
    }
  }

  Tally count_below(Key key, int depth, double tasks, Walker& walker) {
    Children room;
    const std::span<Key> children = enter(key, depth, room, walker);
    if (children.empty()) return {last_depth_ < 0 || depth == last_depth_, rules_.is_goal(key)};
    if (tasks > 1 && children.size() > 1) [[unlikely]]
      return count_in_tasks(children, depth + 1, tasks);
    Tally sum;
    for (const Key& child : children) add_child(sum, child, depth + 1, tasks, walker);
    return sum;
  }

  void add_child(Tally& sum, Key child, int depth, double tasks, Walker& walker) {
    const bool known = memo_.add_to(sum, child);
    walker.counters.look_up(depth, known);
    if (known) return;
    const Tally below = count_below(child, depth, tasks, walker);
    memo_.store(child, below);
    sum += below;
  }

  [[gnu::noinline]] Tally count_in_tasks(std::span<const Key> children, int depth, double tasks) {
    std::vector<Tally> parts(children.size());
    run_.parallel_for(children.size(), [&](size_t index) {
      add_child(parts[index], children[index], depth, tasks / static_cast<double>(children.size()),
                walkers_[run_.worker()]);
    });
    Tally sum;
    for (const Tally& part : parts) sum += part;
    return sum;
  }

  const Rules& rules_;
  Memo& memo_;
  Run& run_;
  int last_depth_;
  double expected_nodes_;
  double tasks_;
  std::vector<Walker> walkers_;
  alignas(64) std::atomic<u64> polled_nodes_ = 0;
};

}  // namespace pegs
