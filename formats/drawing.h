// Boards as text: `x` for a peg, `.` for an empty hole, and a space off the board.
#pragma once

#include <functional>
#include <string>

#include "engine/notation.h"

namespace pegs {

// The cells alone. With a margin, `#` marks those off the board, and ends each row.
std::string draw_bare(const Board& board, Position pegs, bool with_margin);

// A drawing for people, with the holes' names along its edges, or beside it if they are numbers.
std::string draw(const Notation& notation, Position pegs);

// The same with any text in each hole.
std::string draw(const Notation& notation, const std::function<std::string(Hole)>& label);

}  // namespace pegs
