// The facts about a board's shape that bound the number of moves. docs/methods.md shows why each gives a
// bound.
#pragma once

#include <vector>

#include "engine/board.h"

namespace pegs::fewest {

// The minimal sets of at most seven holes such that every jump over a member starts or lands on a member.
// While such a region is full, no jump can enter it or cross it. A corner, which no jump passes over, is one.
std::vector<Position> merson_regions(const Board& board);

// A peg never changes the parity of its row or of its column. These are the holes of each of the four types.
std::array<Position, 4> peg_types(const Board& board);

// No single move by a peg of this type captures more pegs in the `counted` holes.
int most_captured(const Board& board, Position type, Position counted);

// The `size` holes nearest to each hole, without repeats.
std::vector<Position> nearest_holes(const Board& board, int size);

}  // namespace pegs::fewest
