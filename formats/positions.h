// Reads positions as Pegs, a spreadsheet or pandas saves them.
#pragma once

#include <functional>

#include "engine/puzzle.h"

namespace pegs {

// A position is one field with `x` or `1` for each peg and `.` or `0` for each empty hole, or a field for
// each hole. The header and the first row settle which fields those are. Returns the titles above the header,
// which are left out. Throws InputError with the line.
std::vector<Line> read_positions(const std::string& bytes, const Board& board,
                                 const std::function<void(Position)>& take);

}  // namespace pegs
