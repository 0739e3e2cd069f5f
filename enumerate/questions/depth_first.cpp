// Counting by depth-first search with a memo. It shares no counting code with the sweeps, so each checks the
// other.
#include <fmt/format.h>

#include "enumerate/core/forecast.h"
#include "enumerate/memo/registry.h"
#include "enumerate/questions/questions.h"

namespace pegs {
namespace {

// What follows a position does not depend on the start, so every symmetry that keeps the goal can merge
// positions. A lone start may do better with its own symmetries, which count the goal's images too.
Merge best_merge(std::span<const Problem> problems) {
  const auto size = [&](Merge merge) {
    return std::visit([](const auto& rules) { return rules.symmetries(); }, problems.front()->rules(merge));
  };
  return problems.size() == 1 && size(Merge::kFixingStart) > size(Merge::kFixingClassAndGoal)
             ? Merge::kFixingStart
             : Merge::kFixingClassAndGoal;
}

void require_walkable_tree(double nodes, const Run& run) {
  constexpr double kNodesPerSecond = 2e8;  // On one thread.
  const double seconds = nodes / kNodesPerSecond / run.threads();
  if (seconds <= kLongestJob) return;
  throw LimitReached(
      LimitKind::kTime,
      fmt::format("with no memo the search would enter about {:.1e} positions and take {} or more", nodes,
                  describe_seconds(seconds)),
      format_message("try {}, {}, or {} to count the first jumps only", option("memo", "hash"),
                     option("method", "sweep"), option("depth", "N")));
}

void require_feasible_memory(double bytes_each, const Forecast& forecast, Run& run) {
  if (bytes_each * forecast.total() <= static_cast<double>(run.budget().limit())) return;
  const OutOfMemory full(run.budget());
  throw LimitReached(
      full.kind(), full.cause(),
      format_message("{}, or try {} or {}", full.advice(), option("method", "sweep"), option("depth", "N")));
}

// Throws LimitReached if the job cannot finish with this memo. Otherwise estimates the nodes that it will
// enter.
double check_and_estimate_nodes(const Problem& problem, const MemoStrategy& memo, Merge merge,
                                std::optional<int> depth, Run& run) {
  if (!memo.info.remembers) {
    const double nodes = estimate_tree(problem, depth, run);
    require_walkable_tree(nodes, run);
    return nodes;
  }
  const Forecast forecast = quick_forecast(problem, merge, depth, run);
  if (forecast.is_reliable()) {
    require_feasible_memory(memo.info.bytes_per_position, forecast, run);
    require_feasible_time(problem, forecast, run);
  }
  return forecast.likely_total();
}

std::vector<CountResult> count_with(const MemoStrategy& memo, std::span<const Problem> problems,
                                    const CountOptions& options, Run& run) {
  const std::string name(memo.info.name);
  if (memo.count == nullptr) throw InputError("the memo '" + name + "' holds failures, not counts");
  const Problem& first = problems.front();
  const Merge merge = options.symmetry && memo.info.remembers ? best_merge(problems) : Merge::kNothing;
  SearchSetup setup{.cache_bytes = options.cache_bytes.value_or(kDefaultCacheBytes),
                    .depth = options.depth,
                    .kernel = search::choose_kernel(options.kernel)};
  setup.expected_nodes = check_and_estimate_nodes(first, memo, merge, options.depth, run);
  for (const Problem& other : problems.subspan(1))
    setup.other_starts.push_back(first->equivalent_start(other).value());

  std::vector<CountResult> results;
  const CountOutcome outcome = memo.count(first->rules(merge), setup, run);
  for (const Tally& tally : outcome.tallies) {
    CountResult& result = results.emplace_back(CountResult{.method = "depth-first search", .memo = name});
    result.kernel = outcome.kernel;
    (options.depth ? result.sequences : result.games) = tally.games;
    if (!options.depth) result.solutions = tally.solutions;
    result.threads = memo.info.thread_safe ? run.threads() : 1;
  }
  return results;
}

}  // namespace

bool can_share_search(const Problem& first, const Problem& other, const CountOptions& options) {
  const bool remembers = !options.memo || memo_named(*options.memo).info.remembers;
  return remembers && options.symmetry && first->equivalent_start(other);
}

std::vector<CountResult> count_depth_first(std::span<const Problem> problems, const CountOptions& options,
                                           Run& run) {
  try {
    return count_with(memo_named(options.memo.value_or("lock-free")), problems, options, run);
  } catch (const OutOfMemory&) {
    // The hash map grows a shard at a time, and is the smaller for wide keys.
    if (problems.size() > 1 || options.memo) throw;
    return count_with(memo_named("hash"), problems, options, run);
  }
}

}  // namespace pegs
