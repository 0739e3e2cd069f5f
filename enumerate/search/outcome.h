// What a depth-first search is given, and what it gives back.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "enumerate/core/run.h"
#include "enumerate/search/memo.h"

namespace pegs {

struct SearchSetup {
  u64 cache_bytes = kDefaultCacheBytes;
  std::optional<int> depth;      // For counting: stop after this many jumps.
  std::optional<u64> max_nodes;  // For the search for one solution.
  bool count_lookups = false;    // For counting: fill in `SearchCosts::by_depth`.
  double expected_nodes = 0;     // For progress.
};

struct Lookups {
  u64 made = 0;
  u64 hits = 0;
};

struct SearchCosts {
  double set_up_seconds = 0;
  double search_seconds = 0;
  double tear_down_seconds = 0;
  u64 nodes = 0;
  u64 entries = 0;
  u64 bytes = 0;
  std::vector<Lookups> by_depth;
};

struct CountOutcome {
  Tally tally;
  SearchCosts costs;
};

struct PlainOutcome {
  std::optional<std::vector<Jump>> solution;
  std::optional<std::string> limit_reached;  // If so, the lack of a solution proves nothing.
  SearchCosts costs;
};

}  // namespace pegs
