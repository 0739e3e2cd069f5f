// What the beam knows of a position without searching: how scattered it is, and how many moves it needs.
#pragma once

#include <vector>

#include "engine/problem.h"

namespace pegs {

template <class Key>
class Estimates {
 public:
  explicit Estimates(const PegProblem& problem);

  // The sides of pegs that touch no other peg. Positions that can be solved are mostly compact.
  int outline(Key pegs) const {
    int sides = sides_ * count_bits(pegs);
    for (const int hole : SetBits(pegs)) sides -= count_bits<Key>(pegs & neighbours_[hole]);
    return sides;
  }

  // Pegs that are far from the goal, or in a corner, must be cleared first.
  int remoteness(Key pegs) const {
    int sum = 0;
    for (const int hole : SetBits(pegs)) sum += remoteness_[hole];
    return sum;
  }

  // A lower bound on the moves still to be started, by Merson's regions: while such a region is full no
  // jump can enter or cross it, so some move must start inside. A peg in `movers` may go on for free.
  int moves_needed(Key pegs, Key movers) const {
    Key counted = 0;
    int moves = 0;
    for (const Key region : regions_) {
      const bool full = (region & pegs & ~counted) == region;
      counted |= full ? region : 0;
      moves += full ? 1 : 0;
    }
    return moves - ((counted & movers) != 0 ? 1 : 0);
  }

 private:
  int sides_;
  std::vector<Key> neighbours_;
  std::vector<int> remoteness_;
  std::vector<Key> regions_;  // Smallest first.
};

extern template class Estimates<u64>;
extern template class Estimates<u128>;

}  // namespace pegs
