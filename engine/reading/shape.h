// Places a diagram's cells on a lattice, refuses the layouts that could mean two boards, and notes the starts
// that cannot be meant.
#pragma once

#include "engine/reading/symbols.h"

namespace pegs {

PegPuzzle read_shape(Grid grid, const Meanings& meanings, const ReadOptions& options);

// From each hole, and whether it holds a peg.
PegPuzzle puzzle_of(const std::map<Cell, bool>& holes, Lattice lattice);

}  // namespace pegs
