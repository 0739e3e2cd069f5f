// A forecast for a job that has not begun. It lists the first levels, which takes some milliseconds.
#pragma once

#include "enumerate/core/forecast.h"
#include "enumerate/core/run.h"

namespace pegs {

Forecast quick_forecast(const Problem& problem, Merge merge, std::optional<int> depth, Run& run);

}  // namespace pegs
