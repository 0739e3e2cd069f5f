#include "enumerate/core/feasibility.h"

#include <fmt/format.h>

#include <map>
#include <random>
#include <utility>

#include "engine/errors.h"
#include "engine/messages/option.h"
#include "engine/messages/units.h"
#include "engine/rules.h"

namespace pegs {
namespace {

constexpr double kDay = 24 * 3600;
constexpr double kLongestJob = 30 * kDay;

// Generous speeds for one thread, so that a job is refused only when it is far out of reach.
constexpr double kNodesPerSecond = 2e8;
constexpr double kHashedPositionsPerSecond = 5e6;

// Knuth's estimate of a tree's size, with Chen's stratified sampling: many paths go down together, and are
// resampled within each stratum at every level. A single path nearly always reaches a dead end early, and
// misses most of the tree.
template <SearchRules Rules>
double sample_tree(const Rules& rules, std::optional<int> depth, const Run& run) {
  constexpr size_t kSample = 1000;
  constexpr size_t kLeastInStratum = 4;
  using Walkers = std::vector<std::pair<typename Rules::Key, double>>;  // Each stands for so many nodes.
  std::mt19937_64 random(1);  // NOLINT(cert-*): the same job always gets the same verdict.
  Walkers sample{{rules.start(), 1}};
  double nodes = 0;
  for (int jumps = 0; jumps != depth && !sample.empty(); ++jumps) {
    run.check();
    std::map<int, Walkers> strata;
    for (const auto& walker : std::exchange(sample, {})) {
      rules.any_jump(walker.first, [&](int jump) {
        const auto child = rules.play(walker.first, jump);
        strata[Rules::stratum_of(child)].emplace_back(child, walker.second);
        return false;
      });
    }
    for (const auto& [stratum, children] : strata) {
      double weight = 0;
      for (const auto& child : children) weight += child.second;
      nodes += weight;
      const size_t kept = std::max(kLeastInStratum, kSample / strata.size());
      const double step = weight / static_cast<double>(kept);
      double ahead = std::uniform_real_distribution<>(0, step)(random);
      for (const auto& child : children) {
        if (children.size() <= kept) sample.push_back(child);
        for (ahead -= child.second; ahead < 0 && children.size() > kept; ahead += step)
          sample.emplace_back(child.first, step);
      }
    }
  }
  return nodes;
}

}  // namespace

LevelsTooLarge::LevelsTooLarge(const MemoryBudget& budget, std::optional<double> bytes, bool in_blocks)
    : LimitReached(OutOfMemory(budget, bytes)), in_blocks_(in_blocks), limit_(budget.limit()) {}

LimitReached LevelsTooLarge::with_advice(bool takes_folder, bool takes_depth) const {
  std::string message = advice();
  if (takes_folder && in_blocks_) {
    const bool too_small_even_so = limit_ < u64{32} << 20;
    message += ", give " + option("work_folder", "DIR") +
               (too_small_even_so ? " with " + option("memory", "32M") : "");
  }
  return LimitReached{
      kind(), cause(),
      message + ", or try " + (takes_depth ? option("depth", "N") + " or " : "") + "a smaller position"};
}

double estimate_tree(const Problem& problem, std::optional<int> depth, const Run& run) {
  return std::visit([&](const auto& rules) { return sample_tree(rules, depth, run); },
                    problem->rules(Merge::kNothing));
}

bool sample_total_if_uneven(const Problem& problem, std::optional<int> depth, int merged, Forecast& forecast,
                            const Run& run) {
  if (!forecast.settled() || forecast.has_total() || problem->level_bounds().grows_evenly) return false;
  forecast.take_total(estimate_tree(problem, depth, run) / merged);
  return true;
}

void require_walkable_tree(double nodes, const Run& run) {
  const double seconds = nodes / kNodesPerSecond / run.threads();
  if (seconds <= kLongestJob) return;
  throw LimitReached(
      LimitKind::kTime,
      fmt::format("with no memo the search would enter about {:.1e} positions and take {} or more", nodes,
                  describe_seconds(seconds)),
      fmt::format("try {}, {}, or {} to count the first jumps only", option("memo", "hash"),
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
      fmt::format("{}, or try {} or {}", full.advice(), option("method", "sweep"), option("depth", "N")));
}

}  // namespace pegs
