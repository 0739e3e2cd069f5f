// A board as the user gave it, before a start and a goal have been chosen.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/board.h"
#include "engine/frogs.h"
#include "engine/messages/messages.h"

namespace pegs {

// A line of the user's text. It may hold control characters, so show it through `printable` or `in_quotes`.
struct Line {
  int number;
  std::string text;  // UTF-8.
};

struct PegPuzzle {
  Board board;
  std::optional<Position> start;  // A rectangle with an even side has no centre to start from.

  // What the reader of a diagram has to add. An ambiguity is the refusal to give before counting or solving.
  std::vector<Line> left_out = {};
  std::optional<Message> start_ambiguity = std::nullopt;    // Holds if `start` is used.
  std::optional<Message> outline_ambiguity = std::nullopt;  // Holds if another start takes its place.
};

using Puzzle = std::variant<PegPuzzle, FrogProblem>;

}  // namespace pegs
