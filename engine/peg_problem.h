// A problem of peg solitaire: a board, a start and a goal.
#pragma once

#include <optional>
#include <vector>

#include "engine/board.h"
#include "engine/symmetry.h"

namespace pegs {

// Which symmetries a search may use to store one position for all of its images.
enum class Merge {
  kNothing,
  kFixingStart,
  kFixingStartAndGoal,
  // These may move the start, so a method must count back from the goal, or count each image of the start.
  kFixingClassAndGoal,
};

struct PegProblem {
  Board board;
  Position start;
  std::optional<Position> goal;  // Without one, a last peg in any hole will do.

  bool is_goal(Position position) const { return goal ? position == *goal : position.size() == 1; }
  int goal_pegs() const { return goal ? goal->size() : 1; }

  // The goal positions that the start's position class and peg count leave possible.
  std::vector<Position> possible_goals() const;

  Group group(Merge merge) const;
};

}  // namespace pegs
