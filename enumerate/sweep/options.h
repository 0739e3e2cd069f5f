// What a sweep is given.
#pragma once

#include "enumerate/core/run.h"
#include "enumerate/sweep/store.h"

namespace pegs {

// What all of the sweeps of one problem use.
struct SweepContext {
  const Problem& problem;
  Store& store;
  Run& run;
};

struct SweepOptions {
  std::string_view name;             // Distinct among one problem's sweeps. A store saves it under this.
  std::string_view stage = "sweep";  // For progress.
  ValueKind value_kind = ValueKind::kCounts;
  std::optional<int> depth;  // How far it is expected to go, for the forecast.
  bool keep_levels = false;  // Otherwise only the latest is kept.
  int seed_bits = 0;         // Each seed's value starts at 2^seed_bits, for probabilities.
};

}  // namespace pegs
