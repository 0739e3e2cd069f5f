#include "enumerate/core/feasibility.h"

#include <fmt/format.h>

#include <random>

#include "engine/errors.h"
#include "engine/rules.h"
#include "words/option.h"
#include "words/units.h"

namespace pegs {
namespace {

constexpr double kDay = 24 * 3600;
constexpr double kPatience = 30 * kDay;

// Generous speeds for one thread, so that a job is refused only when it is far out of reach.
constexpr double kNodesPerSecond = 2e8;
constexpr double kHashedPositionsPerSecond = 5e6;

std::string smaller_job() {
  return fmt::format("try {}, {}, or a smaller position", option("depth", "N"), option("only", "solutions"));
}

// Knuth's estimate, with a whole sample walking down together. One walker alone nearly always strays into
// a dead end, and misses the part of the tree where the nodes are.
template <SearchRules Rules>
double sample_tree(const Rules& rules, std::optional<int> depth) {
  constexpr size_t kSample = 1000;
  std::mt19937_64 random(1);  // NOLINT(cert-*): the same job always gets the same verdict.
  std::vector<typename Rules::Key> sample{rules.start()};
  double width = 1;
  double nodes = 0;
  for (int jumps = 0; jumps != depth && !sample.empty(); ++jumps) {
    std::vector<typename Rules::Key> children;
    for (const auto& key : sample) {
      rules.any_jump(key, [&](int jump) {
        children.push_back(rules.play(key, jump));
        return false;
      });
    }
    width *= static_cast<double>(children.size()) / static_cast<double>(sample.size());
    nodes += width;
    sample.clear();
    std::ranges::sample(children, std::back_inserter(sample), kSample, random);
  }
  return nodes;
}

}  // namespace

double estimate_tree(const Problem& problem, std::optional<int> depth) {
  return std::visit([&](const auto& rules) { return sample_tree(rules, depth); },
                    problem->rules(Merge::kNothing));
}

void require_walkable_tree(double nodes, const Run& run) {
  const double seconds = nodes / kNodesPerSecond / run.threads();
  if (seconds <= kPatience) return;
  throw LimitReached(
      fmt::format("with no memo the search would enter about {:.1e} positions and take {} or more; try {}, "
                  "{}, or {} to count "
                  "the first jumps only",
                  nodes, describe_seconds(seconds), option("memo", "hash"), option("method", "sweep"),
                  option("depth", "N")));
}

void require_feasible_time(const Problem& problem, const Forecast& forecast, std::optional<int> depth,
                           const Run& run) {
  double positions = forecast.total();
  // Levels that grow slowly and unevenly cannot be continued, but then games seldom meet again.
  if (!problem->level_room().grows_evenly) positions = estimate_tree(problem, depth) / 100;
  const double seconds = positions / kHashedPositionsPerSecond / run.threads();
  if (seconds <= kPatience) return;
  throw LimitReached(
      fmt::format("by a rough forecast the job has {:.0e} positions or more, which would take {}; {}",
                  positions, describe_seconds(seconds), smaller_job()));
}

void require_feasible_memory(double bytes, const Forecast& forecast, Run& run) {
  if (bytes <= static_cast<double>(run.budget().limit())) return;
  throw LimitReached(fmt::format(
      "by a rough forecast the job has {:.0e} positions or more, which would need {} of memory, "
      "and the budget is {}; allow more with {}, or {}",
      forecast.total(), describe_bytes(bytes), describe_bytes(static_cast<double>(run.budget().limit())),
      option("memory"), smaller_job()));
}

}  // namespace pegs
