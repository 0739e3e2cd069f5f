// Refuses a hopeless job at once, with its estimated size and what to try instead.
#pragma once

#include "enumerate/core/forecast.h"
#include "enumerate/core/run.h"

namespace pegs {

// Estimates how many positions a search with no memo enters, by following a random sample of them.
double estimate_tree(const Problem& problem, std::optional<int> depth);

// Each throws LimitReached.
void require_walkable_tree(double nodes, const Run& run);
void require_feasible_time(const Problem& problem, const Forecast& forecast, std::optional<int> depth,
                           const Run& run);
void require_feasible_memory(double bytes, const Forecast& forecast, Run& run);

}  // namespace pegs
