// The games that leave the fewest pegs, and the most. The problem must be of pegs, and have no finish.
// `result` is kept up to date, so that it holds the best so far if a limit is thrown.
#pragma once

#include "solve/solver.h"

namespace pegs {

// The beam gives ever better games. The position class and pagoda functions give a number of pegs that none
// can beat, and if the two do not meet, a sweep finds the last level that there is.
void leave_fewest_pegs(const Problem& problem, NodeCounter nodes, Run& run, SolveResult& result);

// This is also called fool's solitaire. The beam keeps the positions with the fewest legal jumps. Its game is
// the shortest once it has seen every position of the levels before.
void leave_most_pegs(const Problem& problem, NodeCounter nodes, Run& run, SolveResult& result);

}  // namespace pegs
