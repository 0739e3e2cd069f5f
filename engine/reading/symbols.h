// Works out which symbol is a peg, which an empty hole, and which is off the board.
#pragma once

#include <map>
#include <string>

#include "engine/reading/grid.h"

namespace pegs {

enum class Meaning { kPeg, kEmpty, kOff };
using Meanings = std::map<std::string, Meaning>;

// Whether this can stand for a cell at all.
bool is_symbol(const std::string& text, const ReadOptions& options);

// A meaning for every symbol of the grid. Throws InputError where sources differ and nothing settles it.
Meanings read_symbols(const Grid& grid, const ReadOptions& options);

}  // namespace pegs
