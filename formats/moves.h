// Reads a list of jumps as people and programs write it. Only the holes matter, and the words "from", "over"
// and "to", which give their order. Every line is read, reported as left out, or refused by its number.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/notation.h"
#include "engine/puzzle.h"

namespace pegs {

struct JumpList {
  std::vector<WrittenJump> jumps;
  std::vector<Line> left_out;
};

// Text with a line that starts with one of these is Pegs' own report, whose drawings and figures are no
// jumps.
inline constexpr std::string_view kSolvedHeading = "Solved in ";
inline constexpr std::string_view kBestFoundHeading = "Best found: ";
inline constexpr std::string_view kLegalHeading = "Legal: ";

// With `first_coordinate`, 0 or 1, numbers are rows and columns. Throws InputError, with the line and column.
JumpList read_moves(std::string_view bytes, const Notation& notation,
                    std::optional<int> first_coordinate = std::nullopt);

}  // namespace pegs
