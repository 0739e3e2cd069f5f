// The fewest moves, by closing in from both sides.
//
// An attempt that keeps every position proves that a number of moves is too few. One that thins its levels
// finds better solutions on a small board, and scouts do on a large one. They take turns by the steps that
// they have made, not by the clock, so a job always gets the same answer.
#pragma once

#include "engine/peg_problem.h"
#include "enumerate/core/run.h"
#include "enumerate/solve/parts/result.h"

namespace pegs {

// `result` comes with a solution. It is kept up to date, so that it holds the best so far if a limit is
// thrown.
void shorten(const PegProblem& problem, NodeCounter nodes, Run& run, SolveResult& result);

}  // namespace pegs
