// What every method is given: a board, a start and a goal.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "engine/board.h"
#include "engine/frogs.h"
#include "engine/symmetry.h"

namespace pegs {

struct PegProblem {
  Board board;
  Position start;
  std::optional<Position> goal;  // Without one, a last peg in any hole will do.

  bool is_goal(Position position) const { return goal ? position == *goal : position.size() == 1; }
  int goal_pegs() const { return goal ? goal->size() : 1; }

  // The goal positions that the start's position class and peg count leave possible.
  std::vector<Position> possible_goals() const;

  Group start_symmetries() const { return fixing(symmetries(board), start); }
  Group start_and_goal_symmetries() const { return fixing(start_symmetries(), goal.value_or(Position())); }
};

using Problem = std::variant<PegProblem, FrogProblem>;

// The board to draw and to name holes on. Frogs sit on a single row.
Board board_of(const Problem& problem);

}  // namespace pegs
