// The default solver: a beam that keeps the most promising positions of each level, and starts again
// wider when it fails.
//
// Backtracking in a fixed order is a lottery: one order takes seconds where another takes a day. A beam
// has no order to be unlucky with, and once it is so wide that it drops nothing, it is a proof.
//
// For the fewest moves, each position also carries the least moves that reach it. Whatever the beam
// drops needs at least its estimate, so the least estimate dropped is a proved bound.
#pragma once

#include "enumerate/solve/solver.h"

namespace pegs {

// Keeps `result` up to date as it goes, so that it holds the best so far if a limit is thrown.
void widen_beam(const PegProblem& problem, const SolveOptions& options, Run& run, SolveResult& result);

}  // namespace pegs
