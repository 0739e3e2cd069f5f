// A game as the papers draw it: a few boards, each with several moves as numbered arrows.
#pragma once

#include "engine/problem.h"

namespace pegs::command {

// SVG, in black, white and grey. With no jumps it is the board alone. The jumps must be legal.
std::string picture_of(const Notation& notation, const Problem& start, std::span<const Jump> jumps);

}  // namespace pegs::command
