// Boards as text: `x` for a peg, `.` for an empty hole, and a space off the board.
#pragma once

#include <functional>
#include <string>

#include "engine/notation.h"

namespace pegs {

// The bare diagram, which `read_diagram` takes back unchanged, given the lattice; a board with no peg at all
// may need the peg's symbol too. Where spaces would be ambiguous, `#` marks the cells off the board.
std::string write_diagram(const Board& board, Position pegs);

// A drawing for people, with the holes' names along its edges, or beside it if they are numbers.
std::string draw(const Notation& notation, Position pegs);

// The same with any text in each hole.
std::string draw(const Notation& notation, const std::function<std::string(Hole)>& label);

}  // namespace pegs
