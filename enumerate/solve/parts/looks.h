// How unpromising a position looks, for a search that cannot keep them all. Positions that can be solved are
// mostly compact, and pegs far from the goal must be cleared first.
#pragma once

#include <vector>

#include "engine/peg_problem.h"

namespace pegs {

class Looks {
 public:
  explicit Looks(const PegProblem& problem);

  // `slack` is a PagodaGuard's. No mix of the three suits every board, so a search's rounds take turns.
  template <class Key>
  int badness(Key pegs, int slack, size_t round) const {
    int outline = sides_ * count_bits(pegs);  // The sides of pegs that touch no other peg.
    int remoteness = 0;
    for (const int hole : SetBits(pegs)) {
      outline -= count_bits<Key>(pegs & static_cast<Key>(neighbours_[hole].bits()));
      remoteness += remoteness_[hole];
    }
    return 16 * outline + (round % 2 == 0 ? 1 : 3) * (remoteness - 8 * slack);
  }

 private:
  int sides_;
  std::vector<Position> neighbours_;
  std::vector<int> remoteness_;
};

}  // namespace pegs
