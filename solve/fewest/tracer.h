// The solutions that a prover has shown to exist.
//
// The prover keeps no parent pointers. So the positions on either side of its meeting are found by smaller
// proofs, each between two sets of positions that are known, until there is a set for every move.
#pragma once

#include "solve/fewest/prover.h"

namespace pegs::fewest {

template <class Key>
class Tracer {
 public:
  using Take = absl::FunctionRef<bool(std::span<const Jump>)>;

  // At first it has only the start and the goals.
  Tracer(Context<Key>& context, SearchFolder* folder, int moves, Wanted wanted)
      : context_(context),
        folder_(folder),
        moves_(moves),
        wanted_(wanted),
        known_(moves + 1, BudgetVector<Key>(context.run.budget())) {
    known_.front() = {context.rules.start()};
    known_.back().assign(context.goals.begin(), context.goals.end());
    std::ranges::sort(known_.back());
  }

  Prover<Key> prover_between(int first, int last) {
    return {context_, folder_, moves_, wanted_, known_, first, last};
  }

  // Finds the positions after every move from `first` to `last`, which must have a solution between them.
  void fill(int first, int last) {  // NOLINT(misc-no-recursion)
    if (last - first < 2) return;
    if (folder_ != nullptr) folder_->tidy();
    std::optional<MeetingMove<Key>> meeting = prover_between(first, last).finish();
    if (!meeting) throw CheckFailed("a solution could not be reconstructed");
    fill_around(*std::move(meeting), first, last);
  }

  void fill_around(MeetingMove<Key> meeting, int first, int last) {  // NOLINT(misc-no-recursion)
    if (wanted_ == Wanted::kOne) keep_one_move(meeting.before, meeting.after);
    known_[meeting.moves_before] = std::move(meeting.before);
    known_[meeting.moves_before + 1] = std::move(meeting.after);
    fill(first, meeting.moves_before);
    fill(meeting.moves_before + 1, last);
  }

  // Offers each solution through the known positions, in reading order of its jumps, until `take` returns
  // false.
  void for_each_solution(Take take) {
    std::vector<Jump> path;
    walk(context_.rules.start(), 0, path, take);
  }

 private:
  void keep_one_move(BudgetVector<Key>& before, BudgetVector<Key>& after) const {
    before.resize(1);
    Key least = ~Key{0};
    context_.template for_each_move<false>(before[0], moves_, context_.own_cache(), [&](Key child) {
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
        moves < moves_ && std::ranges::binary_search(known_[moves], rules.canonical(position));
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
  std::vector<BudgetVector<Key>> known_;  // What solutions pass through after each number of moves, sorted.
  u64 walked_ = 0;
};

}  // namespace pegs::fewest
