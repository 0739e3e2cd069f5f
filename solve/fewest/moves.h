// Whole moves: every run of jumps by one peg, played forward or taken back.
#pragma once

#include "engine/rules.h"

namespace pegs::fewest {

constexpr Jump reversed(Jump jump) { return {jump.to, jump.over, jump.from}; }

template <class Key>
class Moves {
 public:
  explicit Moves(const PegRules<Key>& rules) : rules_(rules), from_(rules.problem().board.size()) {
    for (const Jump& jump : rules.problem().board.jumps())
      from_[jump.from.index].push_back(
          {jump, static_cast<Key>(jump.flips().bits()), static_cast<Key>(jump.needs().bits())});
  }

  // Calls `visit(position)` here, and after each further jump of the peg. If that returns false, the move
  // goes no further.
  template <bool kBackward, class Visit>
  void go_on(Key position, Hole peg, Visit& visit) const {  // NOLINT(misc-no-recursion)
    if (!visit(position)) return;
    for (const JumpMasks& step : from_[peg.index]) {
      if (step.template fits<kBackward>(position))
        go_on<kBackward>(position ^ step.flips, step.jump.to, visit);
    }
  }

  // Calls `visit(jump, child)` for each single jump: those of one peg, or else all. A jump taken back is
  // given as the peg goes.
  template <bool kBackward, class Visit>
  void for_each_jump(Key position, std::optional<Hole> peg, Visit visit) const {
    if (peg) {
      for (const JumpMasks& step : from_[peg->index]) {
        if (step.template fits<kBackward>(position)) visit(step.jump, position ^ step.flips);
      }
      return;
    }
    // A jump taken back is a jump on the complement, whose peg goes the other way.
    rules_.any_jump(kBackward ? rules_.complement(position) : position, [&](int number) {
      const Jump jump = rules_.jump(position, number);
      visit(kBackward ? reversed(jump) : jump, rules_.play(position, number));
      return false;
    });
  }

  template <bool kBackward>
  bool can_jump(Key position, Hole peg) const {
    return std::ranges::any_of(
        from_[peg.index], [&](const JumpMasks& step) { return step.template fits<kBackward>(position); });
  }

  // Appends a move that leads from one position to the other, if there is one.
  bool append_move(Key from, Key to, std::vector<Jump>& jumps) const {
    if (count_bits<Key>(to & ~from) > 1 || count_bits(to) >= count_bits(from)) return false;
    for (const int peg : SetBits(from)) {
      if (append_move_by({peg}, from, to, jumps)) return true;
    }
    return false;
  }

 private:
  struct JumpMasks {
    Jump jump;
    Key flips, needs;

    template <bool kBackward>
    bool fits(Key position) const {
      return (position & flips) == (kBackward ? bit<Key>(jump.from.index) : needs);
    }
  };

  bool append_move_by(Hole peg, Key now, Key to,
                      std::vector<Jump>& jumps) const {  // NOLINT(misc-no-recursion)
    for (const JumpMasks& step : from_[peg.index]) {
      if ((now & step.flips) != step.needs || (to >> step.jump.over.index & 1) != 0) continue;
      jumps.push_back(step.jump);
      if ((now ^ step.flips) == to || append_move_by(step.jump.to, now ^ step.flips, to, jumps)) return true;
      jumps.pop_back();
    }
    return false;
  }

  const PegRules<Key>& rules_;
  std::vector<std::vector<JumpMasks>> from_;
};

}  // namespace pegs::fewest
