// The fewest moves. A prover raises a lower bound, and a finder shortens the best solution, until they meet.
//
// The two take turns by the jumps that each has followed, not by the clock, so a job always gets the same
// answer while the memory lasts.
#pragma once

#include "engine/problem.h"
#include "enumerate/core/run.h"
#include "solve/parts/task.h"

namespace pegs {

// Starts from `options.known` or the work folder's solution. With neither, it calls `first_solution`, which
// must set `result.jumps` unless the problem is unsolvable. `result` is kept up to date, so that it holds the
// best so far if a limit is thrown.
void find_fewest_moves(const PegProblem& problem, const SolveOptions& options, Run& run, SolveResult& result,
                       absl::FunctionRef<void()> first_solution);

// Offers every solution of `moves` moves, which must be the fewest, until `take` returns false.
void list_shortest(const PegProblem& problem, int moves, NodeCounter nodes, Run& run,
                   absl::FunctionRef<bool(std::span<const Jump>)> take);

}  // namespace pegs
