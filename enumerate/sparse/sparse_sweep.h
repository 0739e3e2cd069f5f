// The forward sweep over a plain hash map of positions, one level at a time.
//
// It takes any problem: frogs, and a few pegs on a board too large for blocks. Each jump costs a hash
// probe, so on a dense board it is about a hundred times slower than the block sweep.
#pragma once

#include "enumerate/core/forecast.h"
#include "enumerate/core/run.h"
#include "enumerate/result.h"

namespace pegs {

CountResult sparse_sweep(const Problem& problem, const CountOptions& options, Run& run);

// Sweeps only as far as a forecast needs, which takes a fraction of a second.
Forecast probe_size(const Problem& problem, const CountOptions& options, Run& run);

}  // namespace pegs
