// The fewest moves, by attempts that close in from both sides.
//
// An attempt that keeps every position proves that a number of moves is too few, and one that thins its
// levels finds better solutions. Each round allows both four times the width of the last, so at any limit the
// two have had a like share of the time.
#pragma once

#include "engine/peg_problem.h"
#include "enumerate/core/run.h"
#include "enumerate/solve/parts/result.h"

namespace pegs {

// `result` comes with a solution. It is kept up to date, so that it holds the best so far if a limit is
// thrown.
void shorten(const PegProblem& problem, NodeCounter nodes, Run& run, SolveResult& result);

}  // namespace pegs
