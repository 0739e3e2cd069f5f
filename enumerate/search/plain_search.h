// Textbook backtracking for one solution: one thread, a fixed order of jumps, no pruning. A memo holds
// the positions found to fail. Stepper makes the same search one event at a time.
#pragma once

#include "engine/errors.h"
#include "enumerate/core/flat_tables.h"
#include "enumerate/search/outcome.h"

namespace pegs {

template <SearchRules Rules, FailureMemo<Rules> Memo, bool kRemembers>
class PlainSearch {
 public:
  PlainSearch(const Rules& rules, Memo& memo, const SearchSetup& setup, Run& run)
      : rules_(rules),
        memo_(memo),
        run_(run),
        max_nodes_(setup.max_nodes.value_or(~u64{0})),
        prefetch_(setup.prefetch) {
    if (setup.audit) stored_.emplace(run.budget());
  }

  [[gnu::noinline]] PlainOutcome find() {
    PlainOutcome outcome;
    try {
      if (rules_.is_goal(rules_.start()) || solve(rules_.start()))
        outcome.solution.emplace(jumps_.rbegin(), jumps_.rend());
    } catch (const LimitReached& limit) {
      outcome.limit_reached = limit;
    }
    outcome.costs.nodes = nodes_;
    return outcome;
  }

 private:
  using Key = typename Rules::Key;
  static constexpr bool kMayHit = kRemembers || !std::is_empty_v<Memo>;

  bool solve(Key position) {
    if constexpr (requires { rules_.has_one_page(); }) {
      if (rules_.has_one_page()) return solve_with(position, rules_.legal_jumps(position, 0));
    }
    if (prefetches()) rules_.any_jump(position, [&](int jump) { return announce(position, jump), false; });
    return rules_.any_jump(position, [&](int jump) {
      return try_jump(position, jump, [&](Key child) { return solve(child); });
    });
  }

  // The same search for a board with one page of jumps. A dead end costs no call.
  bool solve_with(Key position, u128 jumps) {
    const auto go_on = [&](Key child) {
      const u128 next = rules_.legal_jumps(child, 0);
      return next != 0 && solve_with(child, next);
    };
    if (prefetches()) {
      for (const int jump : SetBits(jumps)) announce(position, jump);
    }
    for (const int jump : SetBits(jumps)) {
      if (try_jump(position, jump, go_on)) return true;
    }
    return false;
  }

  bool prefetches() const { return Prefetches<Memo, Key> && prefetch_; }

  void announce([[maybe_unused]] Key position, [[maybe_unused]] int jump) {
    if constexpr (Prefetches<Memo, Key>) {
      const Key child = rules_.canonical(rules_.play(position, jump));
      memo_.prefetch({&child, 1});
    }
  }

  template <class GoOn>
  [[gnu::always_inline]] bool try_jump(Key position, int jump, GoOn go_on) {
    const Key child = rules_.play(position, jump);
    const Key key = kRemembers ? rules_.canonical(child) : child;
    if (memo_.contains(key)) {
      if (stored_) [[unlikely]]
        audit_hit(key);
      return false;
    }
    if (nodes_ == next_poll_) [[unlikely]]
      poll();
    ++nodes_;
    if (rules_.is_goal(child) || go_on(child)) [[unlikely]]
      return record(position, jump);
    memo_.insert(key);
    if (kMayHit && stored_) [[unlikely]]
      audit_store(key);
    return false;
  }

  [[gnu::noinline]] void audit_store(Key key) { stored_->for_insert().insert(key); }

  [[gnu::noinline]] void audit_hit(Key key) const {
    if (!(*stored_)->contains(key)) throw CheckFailed("the memo gave a hit for a key that was never stored");
  }

  [[gnu::noinline]] bool record(Key position, int jump) {
    jumps_.push_back(rules_.jump(position, jump));
    return true;
  }

  [[gnu::noinline]] void poll() {
    if (nodes_ == max_nodes_)
      throw LimitReached(LimitKind::kNodes,
                         "the limit of " + std::to_string(max_nodes_) + " nodes was reached");
    run_.check();
    next_poll_ = std::min(max_nodes_, nodes_ + (1 << 14));
  }

  const Rules& rules_;
  Memo& memo_;
  Run& run_;
  u64 max_nodes_;
  bool prefetch_;
  std::optional<FlatSet<Key>> stored_;  // In an audit.
  u64 nodes_ = 0;
  u64 next_poll_ = 0;
  std::vector<Jump> jumps_;  // Last first.
};

}  // namespace pegs
