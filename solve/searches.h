// The searches that solver.cpp chooses among. One that has a `result` keeps it up to date, so that it holds
// the best so far if a limit is thrown.
#pragma once

#include "solve/solver.h"

namespace pegs {

// The problem must be of pegs, and have no finish.
void leave_fewest_pegs(const Problem& problem, NodeCounter nodes, Run& run, SolveResult& result);
void leave_most_pegs(const Problem& problem, NodeCounter nodes, Run& run, SolveResult& result);

// Offers every solution, and stops when `take` returns false.
void walk_solutions(const Problem& problem, NodeCounter nodes, Run& run,
                    absl::FunctionRef<bool(std::span<const Jump>)> take);

// `result` comes with a solution.
void lengthen_finish(const PegProblem& problem, NodeCounter nodes, Run& run, SolveResult& result);

}  // namespace pegs
