// Reads a board as people write it. It is read right or refused with the cause, never read as another.
//
//   bytes -> lines (text.h) -> a role for each line (roles.h) -> the rows' cells (grid.h) -> pegs, empty
//   holes and margin (symbols.h) -> a board (shape.h)
#pragma once

#include <string_view>

#include "engine/puzzle.h"

namespace pegs {

struct ReadOptions {
  std::optional<Lattice> lattice = std::nullopt;
  std::optional<std::string> peg = std::nullopt;  // Symbols whose meaning the user has settled.
  std::optional<std::string> empty = std::nullopt;
  std::optional<std::string> off = std::nullopt;
  bool is_start = true;  // In a start, a symbol that stands alone is the vacancy. In a goal it may be either.

  bool names(std::string_view symbol) const { return symbol == peg || symbol == empty || symbol == off; }
};

// Takes a diagram, or a game ID from Simon Tatham's Pegs. Throws InputError.
PegPuzzle read_diagram(std::string_view bytes, const ReadOptions& options = {});

// Whether the text comes from Simon Tatham's Pegs: a game ID, or a link or a random seed, which are refused.
bool is_game_id(std::string_view text);

// A paragraph for a report, which does not stop the report from reading back. Empty if there are no lines.
std::string describe_left_out(const std::vector<Line>& lines);

}  // namespace pegs
