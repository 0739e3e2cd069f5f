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
  double expected_nodes = 0;     // For progress, and for a memo's first size.

  // For counting: more positions to count from, with the pegs and the class of the rules' own start.
  std::vector<AnyPosition> other_starts;
};

struct Lookups {
  u64 made = 0;
  u64 hits = 0;
};

inline void add_lookups(std::vector<Lookups>& by_depth, size_t depth, Lookups more) {
  if (by_depth.size() <= depth) by_depth.resize(depth + 1);
  by_depth[depth].made += more.made;
  by_depth[depth].hits += more.hits;
}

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
  std::vector<Tally> tallies;  // One for each start.
  SearchCosts costs;
};

struct PlainOutcome {
  std::optional<std::vector<Jump>> solution;
  std::optional<std::string> limit_reached;  // If so, the lack of a solution proves nothing.
  SearchCosts costs;
};

}  // namespace pegs
