// Whole moves: every run of jumps by one peg, played forward or taken back.
#pragma once

#include "engine/rules.h"

namespace pegs {

template <class Key>
class Moves {
 public:
  explicit Moves(const PegRules<Key>& rules) : rules_(rules), from_(rules.problem().board.size()) {
    for (const Jump& jump : rules.problem().board.jumps())
      from_[jump.from.index].push_back(
          {jump, static_cast<Key>(jump.flips().bits()), static_cast<Key>(jump.needs().bits())});
  }

  const PegRules<Key>& rules() const { return rules_; }

  // Calls `visit(position)` here, and after each further jump of the peg. If that returns false, the move
  // goes no further.
  template <bool kBackward, class Visit>
  void go_on(Key position, Hole peg, Visit& visit) const {  // NOLINT(misc-no-recursion)
    if (!visit(position)) return;
    for (const JumpMasks& masks : from_[peg.index]) {
      if (masks.template fits<kBackward>(position))
        go_on<kBackward>(position ^ masks.flips, masks.jump.to, visit);
    }
  }

  // Calls `visit(jump, child)` for each single jump: those of one peg, or else all. A jump taken back is
  // given as the peg goes.
  template <bool kBackward, class Visit>
  void for_each_jump(Key position, std::optional<Hole> peg, Visit visit) const {
    if (peg) {
      for (const JumpMasks& masks : from_[peg->index]) {
        if (masks.template fits<kBackward>(position)) visit(masks.jump, position ^ masks.flips);
      }
      return;
    }
    // A jump taken back is a jump on the complement, whose peg goes the other way.
    rules_.any_jump(kBackward ? rules_.complement(position) : position, [&](int number) {
      const Jump jump = rules_.jump(position, number);
      visit(kBackward ? Jump{jump.to, jump.over, jump.from} : jump, rules_.play(position, number));
      return false;
    });
  }

  template <bool kBackward>
  bool can_jump(Key position, Hole peg) const {
    return std::ranges::any_of(
        from_[peg.index], [&](const JumpMasks& masks) { return masks.template fits<kBackward>(position); });
  }

  // A move that leads from one position to the other. It has no jumps if there is none.
  std::vector<Jump> between(Key from, Key to) const {
    std::vector<Jump> jumps;
    if (count_bits<Key>(to & ~from) > 1 || count_bits(to) >= count_bits(from)) return jumps;
    for (const int peg : SetBits(from)) {
      if (append_move({peg}, from, to, jumps)) break;
    }
    return jumps;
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

  bool append_move(Hole peg, Key now, Key to,
                   std::vector<Jump>& jumps) const {  // NOLINT(misc-no-recursion)
    for (const JumpMasks& masks : from_[peg.index]) {
      if ((now & masks.flips) != masks.needs || (to >> masks.jump.over.index & 1) != 0) continue;
      jumps.push_back(masks.jump);
      if ((now ^ masks.flips) == to || append_move(masks.jump.to, now ^ masks.flips, to, jumps)) return true;
      jumps.pop_back();
    }
    return false;
  }

  const PegRules<Key>& rules_;
  std::vector<std::vector<JumpMasks>> from_;
};

}  // namespace pegs
