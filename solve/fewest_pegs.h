// A game that leaves as few pegs as any can.
//
// The beam gives ever better games. The position class and pagoda functions give a number of pegs that none
// can beat, and if the two do not meet, a sweep finds the last level that there is.
#pragma once

#include "solve/solver.h"

namespace pegs {

// Not for frogs. A limit gives kUnknown, with the best game so far.
SolveResult leave_fewest_pegs(const Problem& problem, std::optional<u64> max_nodes, Run& run);

}  // namespace pegs
