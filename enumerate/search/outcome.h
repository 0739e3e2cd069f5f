// What a depth-first search is given, and what it gives back.
#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "enumerate/search/kernel.h"
#include "enumerate/search/memo.h"

namespace pegs {

// The progress of a count, which can still be read after the count is stopped.
struct Headway {
  double began = 0;  // By the run's clock, as is `seen`.
  std::atomic<double> seen = 0;
  std::atomic<u64> nodes = 0;  // In a search of two passes, each counts half.
};

struct SearchSetup {
  u64 cache_bytes = kDefaultCacheBytes;
  std::optional<int> depth;      // For counting: stop after this many jumps.
  std::optional<u64> max_nodes;  // For the search for one solution.
  bool explain = false;          // Fill in what `SearchCosts` has for a run that is not timed.
  double expected_nodes = 0;     // For progress, and for a memo's first size.

  // For counting: more positions to count from, with the pegs and the class of the rules' own start.
  std::vector<AnyPosition> other_starts;
  Headway* headway = nullptr;
  bool presized = false;  // Whether `expected_nodes` is the exact number of entries.
  bool prefetch = true;   // Whether keys are announced to a memo that can load them early.

  // For counting: throw CheckFailed on a hit for a key that was never stored. It keeps a set of every key.
  bool audit = false;
  std::optional<search::Kernel> kernel;  // For counting. The best one unless given.

  // For counting with 64-bit keys: is told the keys of each batch of look-ups or stores.
  std::function<void(std::span<const u64> keys, bool is_store)> trace = {};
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
  double processor_seconds = 0;  // Of the whole process, in the set-up and the search.
  u64 nodes = 0;
  u64 lookups = 0;  // For counting. Each is a hit, or else leads to a node.
  u64 entries = 0;
  u64 bytes = 0;

  // With `explain`. All but the first two are for counting.
  MemoFigures memo;
  u64 huge_page_bytes = 0;
  std::vector<Lookups> by_depth;
  double marking_seconds = 0;  // These four are parts of the search. Threads' times are averaged.
  double look_up_seconds = 0;
  double store_seconds = 0;
  double growth_seconds = 0;
  u64 stores = 0;
  u64 tasks = 0;
  u64 largest_task = 0;  // In nodes.
};

struct CountOutcome {
  std::vector<Tally> tallies;  // One for each start.
  SearchCosts costs;
  std::string_view kernel;  // The one that was used.
};

struct PlainOutcome {
  std::optional<std::vector<Jump>> solution;
  std::optional<LimitReached> limit_reached;  // If so, the lack of a solution proves nothing.
  SearchCosts costs;
};

}  // namespace pegs
