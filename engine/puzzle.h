// A board as the user named or drew it, before a start and a goal have been chosen.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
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

// The boards that have names. To add one, add a line to the table in named_boards.cpp.
struct NamedBoard {
  std::string_view name;
  std::string_view parameters;  // As the user writes them after a colon, such as "WxH".
  std::string_view usual;       // The parameters when none are given.
  std::string_view summary;
  Puzzle (*make)(std::string_view parameters);
};

std::span<const NamedBoard> named_boards();

// Empty if the text, up to any colon, is no board's name. Throws InputError for bad parameters.
std::optional<Puzzle> named_puzzle(std::string_view text, std::optional<Lattice> lattice = std::nullopt);

// The board that `text` is a slip for, with its parameters.
std::optional<std::string> suggest_board(std::string_view text);

}  // namespace pegs
