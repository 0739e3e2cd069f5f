// The cost by which a beam ranks positions: less is better. Positions that can be solved are mostly compact,
// and pegs far from the goal must be cleared first.
#pragma once

#include <vector>

#include "engine/problem.h"

namespace pegs {

// As the board is drawn, with neighbours one apart.
double distance(const Board& board, Hole from, Hole to);

class Heuristic {
 public:
  explicit Heuristic(const PegProblem& problem);

  // `slack` is a PagodaFilter's. No weight for the distant pegs suits every board, so successive searches
  // vary it.
  template <class Key>
  int cost(Key pegs, int slack, int weight) const {
    int outline = sides_ * count_bits(pegs);  // The sides of pegs that touch no other peg.
    int remoteness = 0;
    for (const int hole : SetBits(pegs)) {
      outline -= count_bits<Key>(pegs & static_cast<Key>(neighbours_[hole].bits()));
      remoteness += remoteness_[hole];
    }
    return 16 * outline + weight * (remoteness - 8 * slack);
  }

 private:
  int sides_;
  std::vector<Position> neighbours_;
  std::vector<int> remoteness_;
};

}  // namespace pegs
