#include "engine/invariants.h"

#include <algorithm>

namespace pegs {

PositionClasses::PositionClasses(const Board& board) : full_(board.full()) {
  for (const int slope : {1, 2}) {
    const auto colour = [slope](Cell cell) { return (cell.column + slope * cell.row) % 3; };
    if (std::ranges::any_of(directions(board.lattice()), [&](Cell offset) { return colour(offset) == 0; }))
      continue;
    for (const int left_out : {0, 1}) {
      Position& set = parity_sets_.emplace_back();
      for (const Hole hole : board.holes()) {
        if (colour(board.cell(hole)) != left_out) set.add(hole);
      }
    }
  }
}

int PositionClasses::of(Position position) const {
  int bits = 0;
  for (const Position set : parity_sets_) bits = 2 * bits + (position & set).size() % 2;
  return bits;
}

Position PositionClasses::finishes(Position start) const {
  Position allowed;
  for (const Hole hole : full_.holes()) {
    if (of(Position(hole)) == of(start)) allowed.add(hole);
  }
  return allowed;
}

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
