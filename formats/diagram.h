// Reads a board as people write it. It is read right or refused with the cause, never read as another.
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
PegPuzzle read_diagram(std::string_view bytes, ReadOptions options = {});

// Whether the text starts like a game ID, or is a link or a random seed, which `read_diagram` refuses.
bool is_game_id(std::string_view text);

// Starts a report's line about a line that was left out, which is then never taken for the report's heading.
inline constexpr std::string_view kLeftOut = "Left out ";

}  // namespace pegs
