#include "engine/problem.h"

#include "engine/position_class.h"

namespace pegs {

std::vector<Position> PegProblem::possible_goals() const {
  if (start.size() <= goal_pegs()) return is_goal(start) ? std::vector{start} : std::vector<Position>{};
  const PositionClasses classes(board);
  std::vector<Position> goals;
  if (!goal) {
    for (const Hole hole : classes.finishes(start).holes()) goals.emplace_back(hole);
  } else if (classes.of(*goal) == classes.of(start)) {
    goals.push_back(*goal);
  }
  return goals;
}

Board board_of(const Problem& problem) {
  if (const auto* pegs = std::get_if<PegProblem>(&problem)) return pegs->board;
  std::vector<Cell> row(std::get<FrogProblem>(problem).places);
  for (int place = 0; Cell & cell : row) cell.column = place++;
  return {std::move(row), Lattice::kSquare};
}

}  // namespace pegs
