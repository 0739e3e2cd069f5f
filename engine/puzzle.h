// A board as the user gave it, before a start and a goal have been chosen.
#pragma once

#include <optional>
#include <variant>

#include "engine/board.h"
#include "engine/frogs.h"

namespace pegs {

struct PegPuzzle {
  Board board;
  std::optional<Position> start;  // A rectangle with an even side has no centre to start from.
};

using Puzzle = std::variant<PegPuzzle, FrogProblem>;

}  // namespace pegs
