#include "enumerate/core/feasibility.h"

#include <fmt/format.h>

#include "engine/errors.h"
#include "engine/messages/messages.h"

namespace pegs {
namespace {

constexpr double kDay = 24 * 3600;
constexpr double kLongestJob = 30 * kDay;

// Generous speeds for one thread, so that a job is refused only when it is far out of reach.
constexpr double kNodesPerSecond = 2e8;
constexpr double kHashedPositionsPerSecond = 5e6;

}  // namespace

LevelsTooLarge::LevelsTooLarge(const MemoryBudget& budget, std::optional<double> bytes, bool in_blocks)
    : LimitReached(OutOfMemory(budget, bytes)), in_blocks_(in_blocks), limit_(budget.limit()) {}

LimitReached LevelsTooLarge::with_advice(bool takes_folder, bool takes_depth) const {
  Message message = advice();
  if (takes_folder && in_blocks_) {
    const bool too_small_even_so = limit_ < u64{32} << 20;
    message += ", give " + option("work_folder", "DIR") +
               (too_small_even_so ? " with " + option("memory", "32M") : "");
  }
  return LimitReached{
      kind(), cause(),
      message + ", or try " + (takes_depth ? option("depth", "N") + " or " : "") + "a smaller position"};
}

void require_walkable_tree(double nodes, const Run& run) {
  const double seconds = nodes / kNodesPerSecond / run.threads();
  if (seconds <= kLongestJob) return;
  throw LimitReached(
      LimitKind::kTime,
      fmt::format("with no memo the search would enter about {:.1e} positions and take {} or more", nodes,
                  describe_seconds(seconds)),
      format_message("try {}, {}, or {} to count the first jumps only", option("memo", "hash"),
                     option("method", "sweep"), option("depth", "N")));
}

void require_feasible_time(const Problem& problem, const Forecast& forecast, const Run& run) {
  const double positions =
      problem->level_bounds().grows_evenly ? forecast.total() : forecast.likely_total() / 4;
  const double seconds = positions / kHashedPositionsPerSecond / run.threads();
  if (seconds <= kLongestJob) return;
  throw LimitReached(
      LimitKind::kTime,
      fmt::format("by a rough forecast the job has {:.0e} positions or more, which would take {}", positions,
                  describe_seconds(seconds)),
      "try " + option("depth", "N") + " or a smaller position");
}

void require_feasible_memory(double bytes_each, const Forecast& forecast, Run& run) {
  if (bytes_each * forecast.total() <= static_cast<double>(run.budget().limit())) return;
  const OutOfMemory full(run.budget());
  throw LimitReached(
      full.kind(), full.cause(),
      format_message("{}, or try {} or {}", full.advice(), option("method", "sweep"), option("depth", "N")));
}

}  // namespace pegs
