// Reads a list of jumps as people write it: `d2-d4`, `d2-d4-f4`, `d2d4`, `4 to 1`, `3 to 0 over 1` or
// `4 2 1`, separated by commas, spaces or lines, perhaps numbered, in a fence or under a title.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/notation.h"

namespace pegs {

// It names holes of the board, but may not be a legal jump.
struct WrittenJump {
  Hole from, to;
  std::optional<Hole> over;
};

// Text with a line that starts with one of these is a solver's report, and only its numbered lines are moves.
inline constexpr std::string_view kSolvedHeading = "Solved in ";
inline constexpr std::string_view kBestFoundHeading = "Best found: ";

// Throws InputError, with the line and column.
std::vector<WrittenJump> read_moves(std::string_view bytes, const Notation& notation);

}  // namespace pegs
