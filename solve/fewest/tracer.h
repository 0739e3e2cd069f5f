// The solutions that a prover has shown to exist.
//
// The prover keeps no parent pointers. So the waypoints on either side of its meeting are found by smaller
// proofs, each between two waypoints that are known, until there is one for every move.
#pragma once

#include "solve/fewest/prover.h"

namespace pegs::fewest {

template <class Key>
class Tracer {
 public:
  using Take = absl::FunctionRef<bool(std::span<const Jump>)>;

  // At first it has only the start and the goals.
  Tracer(Context<Key>& context, SearchFolder* folder, int moves, Wanted wanted)
      : context_(context), folder_(folder), moves_(moves), wanted_(wanted) {
    while (std::ssize(waypoints_) <= moves)
      waypoints_.push_back(
          {static_cast<int>(waypoints_.size()), KeyList<Key>(BudgetAllocator<Key>(context.run.budget()))});
    waypoints_.front().keys = {context.rules.start()};
    waypoints_.back().keys.assign(context.goals.begin(), context.goals.end());
    std::ranges::sort(waypoints_.back().keys);
  }

  Prover<Key> prover_between(int first, int last) {
    return {context_, folder_, moves_, wanted_, waypoints_[first], waypoints_[last]};
  }

  // Finds every waypoint from `first` to `last`, which must have a solution between them.
  void fill(int first, int last) {  // NOLINT(misc-no-recursion)
    if (last - first < 2) return;
    if (folder_ != nullptr) folder_->tidy();
    std::vector<Waypoint<Key>> meeting;
    {
      Prover<Key> prover = prover_between(first, last);
      while (!prover.is_over()) prover.advance();
      meeting = prover.take_meeting();
    }
    fill_around_meeting(std::move(meeting), first, last);
  }

  void fill_around_meeting(std::vector<Waypoint<Key>> meeting, int first,
                           int last) {  // NOLINT(misc-no-recursion)
    if (meeting.empty()) throw CheckFailed("a solution could not be reconstructed");
    if (wanted_ == Wanted::kOne) keep_one_move(meeting[0].keys, meeting[1].keys);
    const int before = meeting[0].move;
    for (Waypoint<Key>& waypoint : meeting) waypoints_[waypoint.move] = std::move(waypoint);
    fill(first, before);
    fill(before + 1, last);
  }

  // Offers each solution through the waypoints, in reading order of its jumps, until `take` returns false.
  void for_each_solution(Take take) {
    std::vector<Jump> path;
    walk(context_.rules.start(), 0, path, take);
  }

 private:
  void keep_one_move(KeyList<Key>& before, KeyList<Key>& after) const {
    before.resize(1);
    Key least = ~Key{0};
    context_.template for_each_move<false>(before[0], moves_, context_.disjoint_caches[0], [&](Key child) {
      const Key key = context_.rules.canonical(child);
      if (std::ranges::binary_search(after, key)) least = std::min(least, key);
      return true;
    });
    after = {least};
  }

  // `moves` counts the moves in `path`, including one that may continue. Returns true to stop.
  bool walk(Key position, int moves, std::vector<Jump>& path, Take take) {  // NOLINT(misc-no-recursion)
    const PegRules<Key>& rules = context_.rules;
    if (rules.is_goal(position)) return !take(path);
    if (++walked_ % 1024 == 0) context_.run.check();
    const bool may_begin_move =
        moves < moves_ && std::ranges::binary_search(waypoints_[moves].keys, rules.canonical(position));
    // NOLINTNEXTLINE(misc-no-recursion)
    return rules.any_jump(position, [&](int number) {
      const Jump jump = rules.jump(position, number);
      const bool goes_on = !path.empty() && path.back().to == jump.from;
      if (!goes_on && !may_begin_move) return false;
      path.push_back(jump);
      const bool stop = walk(rules.play(position, number), goes_on ? moves : moves + 1, path, take);
      path.pop_back();
      return stop;
    });
  }

  Context<Key>& context_;
  SearchFolder* folder_;
  int moves_;
  Wanted wanted_;
  std::vector<Waypoint<Key>> waypoints_;
  u64 walked_ = 0;
};

}  // namespace pegs::fewest
