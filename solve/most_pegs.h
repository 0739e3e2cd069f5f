// A game that ends with as many pegs as any can, which is also called fool's solitaire.
//
// The beam keeps the positions with the fewest legal jumps. Its game is the shortest once it has seen every
// position of the levels before.
#pragma once

#include "solve/solver.h"

namespace pegs {

// Not for frogs. A limit gives kUnknown, with the best game so far.
SolveResult leave_most_pegs(const Problem& problem, std::optional<u64> max_nodes, Run& run);

}  // namespace pegs
