// Every memo strategy, by name, with the searches compiled for it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "enumerate/core/run.h"
#include "enumerate/memo/memo.h"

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

// A strategy's `Failures` behind virtual calls, for the search that can be watched and for benchmarks.
template <class Key>
class FailureSet {
 public:
  virtual ~FailureSet() = default;
  virtual bool contains(Key key) = 0;
  virtual void insert(Key key) = 0;
};
using AnyFailureSet = std::variant<std::unique_ptr<FailureSet<u64>>, std::unique_ptr<FailureSet<u128>>,
                                   std::unique_ptr<FailureSet<FrogPosition>>>;

// A function is null where the strategy does not hold what it needs.
struct MemoStrategy {
  MemoInfo info;
  CountOutcome (*count)(const AnyRules&, const SearchSetup&, Run&) = nullptr;
  PlainOutcome (*find_first)(const AnyRules&, const SearchSetup&, Run&) = nullptr;
  AnyFailureSet (*failure_set)(const AnyRules&, const MemoSetup&) = nullptr;
};

const std::vector<MemoStrategy>& memo_strategies();

// Throws InputError, with the names that there are.
const MemoStrategy& memo_named(std::string_view name);

// The same, and throws if the memo holds no failures.
const MemoStrategy& failure_memo_named(std::string_view name);

}  // namespace pegs
