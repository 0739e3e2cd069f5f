#include "enumerate/dfs/depth_first.h"

#include "engine/errors.h"
#include "enumerate/feasibility.h"
#include "enumerate/sparse/sparse_sweep.h"

namespace pegs {

double size_up_search(const Problem& problem, const MemoStrategy& memo, const CountOptions& options,
                      Run& run) {
  if (!memo.info.remembers) {
    const double nodes = estimate_tree(problem, options.depth);
    require_walkable_tree(nodes, run);
    return nodes;
  }
  const Forecast forecast = probe_size(problem, options, run);
  if (forecast.settled()) {
    require_feasible_memory(forecast.total() * memo.info.bytes_per_position, forecast, run);
    require_feasible_time(problem, forecast, options, run);
  }
  return forecast.likely_total();
}

CountResult count_depth_first(const Problem& problem, const CountOptions& options, Run& run) {
  const MemoStrategy& memo = memo_named(options.memo.value_or("hash"));
  const std::string name(memo.info.name);
  if (memo.count == nullptr) throw InputError("the memo '" + name + "' holds failures, not counts");
  const bool merge = options.symmetry && memo.info.remembers;
  const AnyRules rules = rules_for(problem, merge ? Merge::kFixingStart : Merge::kNothing);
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
