// Writes a diagram that the reader takes back. Only the reader knows what it would refuse, so this asks it.
#pragma once

#include <string>

#include "engine/board.h"

namespace pegs {

// The bare diagram, which `read_diagram` takes back unchanged, given the lattice; a board with no peg at all
// may need the peg's symbol too. Where spaces would be ambiguous, `#` marks the cells off the board.
std::string write_diagram(const Board& board, Position pegs);

}  // namespace pegs
