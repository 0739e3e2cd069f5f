// Counting by depth-first search with a chosen memo. It shares no counting code with the sweeps, so each
// checks the other.
#pragma once

#include "engine/problem.h"
#include "enumerate/core/run.h"
#include "enumerate/questions/result.h"

namespace pegs {

CountResult count_depth_first(const Problem& problem, const CountOptions& options, Run& run);

}  // namespace pegs
