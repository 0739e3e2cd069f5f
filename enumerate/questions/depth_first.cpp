#include "enumerate/questions/depth_first.h"

#include "engine/errors.h"
#include "enumerate/core/feasibility.h"
#include "enumerate/memo/registry.h"
#include "enumerate/questions/store_choice.h"

namespace pegs {

namespace {

// Throws LimitReached if the job is hopeless with this memo. Otherwise guesses the nodes that it will enter.
double size_up_search(const Problem& problem, const MemoStrategy& memo, const CountOptions& options,
                      Run& run) {
  if (!memo.info.remembers) {
    const double nodes = estimate_tree(problem, options.depth);
    require_walkable_tree(nodes, run);
    return nodes;
  }
  const Forecast forecast = probe(problem, options, run);
  if (forecast.settled()) {
    require_feasible_memory(forecast.total() * memo.info.bytes_per_position, forecast, run);
    require_feasible_time(problem, forecast, options.depth, run);
  }
  return forecast.likely_total();
}

}  // namespace

CountResult count_depth_first(const Problem& problem, const CountOptions& options, Run& run) {
  const MemoStrategy& memo = memo_named(options.memo.value_or("hash"));
  const std::string name(memo.info.name);
  if (memo.count == nullptr) throw InputError("the memo '" + name + "' holds failures, not counts");
  const bool merge = options.symmetry && memo.info.remembers;
  const AnyRules rules = problem->rules(merge ? Merge::kFixingStart : Merge::kNothing);
  SearchSetup setup;
  setup.cache_bytes = options.cache_bytes.value_or(kDefaultCacheBytes);
  setup.depth = options.depth;
  setup.expected_nodes = size_up_search(problem, memo, options, run);
  const Tally tally = memo.count(rules, setup, run).tally;

  CountResult result;
  if (options.depth) {
    result.sequences = tally.games;
  } else {
    result.games = tally.games;
    result.solutions = tally.solutions;
  }
  result.method = "depth-first search";
  result.memo = name;
  if (!memo.info.thread_safe) result.threads = 1;
  return result;
}

}  // namespace pegs
