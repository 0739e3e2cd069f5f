// Counting by depth-first search with a chosen memo. It shares no counting code with the sweeps, so each
// checks the other.
#pragma once

#include "engine/problem.h"
#include "enumerate/core/run.h"
#include "enumerate/memo/registry.h"
#include "enumerate/result.h"

namespace pegs {

// Throws LimitReached if the job is hopeless with this memo. Otherwise guesses the nodes it will enter.
double size_up_search(const Problem& problem, const MemoStrategy& memo, const CountOptions& options,
                      Run& run);

CountResult count_depth_first(const Problem& problem, const CountOptions& options, Run& run);

}  // namespace pegs
