// Counting by depth-first search with a memo. It shares no counting code with the sweeps, so each checks the
// other.
#pragma once

#include "engine/problem.h"
#include "enumerate/core/run.h"
#include "enumerate/questions/result.h"

namespace pegs {

// Whether one search, with one memo, can count both.
bool can_share_search(const Problem& first, const Problem& other, const CountOptions& options);

// A result for each problem. The first must be able to share a search with each of the others.
std::vector<CountResult> count_depth_first(std::span<const Problem> problems, const CountOptions& options,
                                           Run& run);

}  // namespace pegs
