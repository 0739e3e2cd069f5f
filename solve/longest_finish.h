// A solution whose last move has as many jumps as any can.
//
// Taking back N jumps of one peg from the goal leaves a set of positions, and a solution can end in N jumps
// exactly if the start leads to one of them. A game played backward is its complement played forward, so the
// beam starts from all of their complements at once. If no solution ends in N jumps, none ends in more.
#pragma once

#include "solve/solver.h"

namespace pegs {

int jumps_in_last_move(std::span<const Jump> jumps);

// `result` comes with a solution. It is kept up to date, so that it holds the best so far if a limit is
// thrown.
void lengthen_finish(const PegProblem& problem, NodeCounter nodes, Run& run, SolveResult& result);

}  // namespace pegs
