#include "engine/pagoda.h"

#include <algorithm>

namespace pegs {

int Pagoda::of(Position position) const {
  int sum = 0;
  for (const int hole : SetBits(position.bits())) sum += weights[hole];
  return sum;
}

bool Pagoda::holds_on(const Board& board) const {
  return std::ranges::all_of(board.jumps(),
                             [&](const Jump& jump) { return of(jump.needs()) >= weights[jump.to.index]; });
}

Pagoda Pagoda::image(const Symmetry& symmetry) const {
  Pagoda moved = *this;
  for (int hole = 0; const int weight : weights) moved.weights[symmetry(Hole{hole++}).index] = weight;
  return moved;
}

}  // namespace pegs
