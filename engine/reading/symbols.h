// Works out which symbol is a peg, which an empty hole, and which is off the board.
#pragma once

#include "engine/reading/grid.h"

namespace pegs {

enum class Meaning { kPeg, kEmpty, kOff };
using Meanings = std::map<std::string, Meaning>;

// A cell's usual spelling: 1 for a spreadsheet's 1.0 or 1E+00, and x for its look-alikes.
std::string_view as_symbol(std::string_view text, const ReadOptions& options);

// Whether this can stand for a cell at all.
bool is_symbol(std::string_view text, const ReadOptions& options);

int corners_with(const Grid& grid, std::string_view symbol);

// A meaning for every symbol of the grid. Throws InputError where sources differ and nothing settles it.
Meanings read_symbols(const Grid& grid, const ReadOptions& options);

}  // namespace pegs
