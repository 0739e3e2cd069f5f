// Positions that can be solved are mostly compact, and pegs far from the goal must be cleared first.
#include <cmath>

#include "solve/parts/beam.h"

namespace pegs {

double distance(const Board& board, Hole from, Hole to) {
  const Cell gap = board.cell(to) - board.cell(from);
  return std::sqrt(gap.row * 1.0 * gap.row + gap.column * 1.0 * gap.column -
                   (board.lattice() == Lattice::kTriangular ? gap.row * 1.0 * gap.column : 0));
}

Heuristic::Heuristic(const PegProblem& problem)
    : sides_(static_cast<int>(directions(problem.board.lattice()).size())) {
  const Board& board = problem.board;
  const std::vector<Hole> near = problem.goal.value_or(board.full()).holes();
  for (const Hole hole : board.holes()) {
    Position& neighbours = neighbours_.emplace_back();
    for (const Cell offset : directions(board.lattice())) {
      if (const auto next = board.hole_at(board.cell(hole) + offset)) neighbours.add(*next);
    }
    double sum = 0;
    for (const Hole other : near) sum += distance(board, hole, other);
    remoteness_.push_back(static_cast<int>(std::min(1e4, 8 * sum / static_cast<double>(near.size()))));
  }
}

}  // namespace pegs
