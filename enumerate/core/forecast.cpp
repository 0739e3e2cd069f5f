#include "enumerate/core/forecast.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>

#include "engine/rules.h"
#include "enumerate/core/flat_tables.h"

namespace pegs {
namespace {

constexpr double kUsualEasing = 0.92;

// Fitted to the catalogue: where in a game its levels stop growing, and what fraction of a level's possible
// positions is reached.
constexpr double kLatestPeak = 0.57;
constexpr double kUsualFill = 0.5;

double sum(const std::vector<double>& values) { return std::reduce(values.begin(), values.end()); }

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
      const double spacing = weight / static_cast<double>(kept);
      double ahead = std::uniform_real_distribution<>(0, spacing)(random);
      for (const auto& child : children) {
        if (children.size() <= kept) sample.push_back(child);
        for (ahead -= child.second; ahead < 0 && children.size() > kept; ahead += spacing)
          sample.emplace_back(child.first, spacing);
      }
    }
  }
  return nodes;
}

template <SearchRules Rules, class Key = typename Rules::Key>
Forecast forecast_with(const Rules& rules, const Problem& problem, std::optional<int> depth, Run& run) {
  Forecast forecast(problem->level_bounds(), rules.symmetries(), depth);
  FlatSet<Key> level(run.budget());
  level.for_insert().insert(rules.canonical(rules.start()));
  std::array<Key, Rules::kMostChildren> children{};
  for (size_t total = 0, jumps = 0;; ++jumps) {
    run.check();
    total += level->size();
    double size = 0;  // A position that has fewer images than the rest counts for less.
    for (const Key& key : *level) size += 1.0 / rules.symmetries_fixing(key);
    forecast.add_level(size);
    if (forecast.is_reliable()) break;
    if (level->empty() || static_cast<int>(jumps) == depth) {
      forecast.take_total(static_cast<double>(total));
      break;
    }
    FlatSet<Key> next(run.budget());
    next.grow(2 * level->size());
    for (const Key& key : *level) {
      for (const Key& child : std::span(children.data(), rules.children(key, children.data())))
        next.for_insert().insert(child);
    }
    level = std::move(next);
  }
  forecast.sample_if_uneven(problem, run);
  return forecast;
}

}  // namespace

Forecast::Forecast(const LevelBounds& bounds, int merged, std::optional<int> depth)
    : most_positions_(bounds.most_positions),
      game_length_(static_cast<int>(most_positions_.size())),
      merged_(merged),
      depth_(depth) {
  for (double& positions : most_positions_) positions = std::ceil(positions / merged);
  if (depth && *depth < game_length_) most_positions_.resize(*depth + 1);
}

bool Forecast::sample_if_uneven(const Problem& problem, const Run& run) {
  if (!is_reliable() || sampled_total_ || problem->level_bounds().grows_evenly) return false;
  sampled_total_ = estimate_tree(problem, depth_, run) / merged_;
  return true;
}

// Extrapolates the sizes. The ratio of one level to the last falls at each level, by `easing` times its
// previous fall.
std::vector<double> Forecast::continued(double easing) const {
  std::vector<double> sizes = sizes_;
  const size_t known = sizes.size();
  if (known < 4 || sizes.back() == 0) return sizes;
  double ratio = sizes[known - 1] / sizes[known - 2];
  const double recent_fall = (sizes[known - 3] / sizes[known - 4] - ratio) / 2;
  // However slowly the ratio has fallen so far, growth ends by the middle of what is left of the game.
  const double least_fall = (ratio - 1) / std::max(1.0, (game_length_ - static_cast<double>(known)) / 2);
  double fall = std::max({recent_fall, least_fall, 0.0});
  while (sizes.size() < most_positions_.size() && (ratio -= fall *= easing) > 0) {
    sizes.push_back(std::min(sizes.back() * ratio, most_positions_[sizes.size()]));
  }
  return sizes;
}

std::vector<double> Forecast::likely_sizes() const {
  std::vector<double> sizes = sizes_;
  const size_t known = sizes.size();
  if (known < 4 || known >= most_positions_.size() || sizes.back() == 0) return sizes;
  double growth = std::log(sizes[known - 1] / sizes[known - 2]);
  const double recent_fall = (std::log(sizes[known - 3] / sizes[known - 4]) - growth) / 2;
  const double to_peak = std::max(1.0, kLatestPeak * (game_length_ - 1) - static_cast<double>(known - 1));
  const double fall = std::max({growth / to_peak, recent_fall, 0.0});
  const double fill = std::max(kUsualFill, sizes.back() / most_positions_[known - 1]);
  while (sizes.size() < most_positions_.size())
    sizes.push_back(std::min(sizes.back() * std::exp(growth -= fall), fill * most_positions_[sizes.size()]));
  return sizes;
}

double Forecast::widest() const { return sizes_.empty() ? 0 : std::ranges::max(continued(1)); }
double Forecast::total() const { return sum(continued(1)); }
double Forecast::likely_widest() const { return sizes_.empty() ? 0 : std::ranges::max(likely_sizes()); }
double Forecast::likely_total() const {
  return sampled_total_ ? std::max(*sampled_total_, sum(sizes_)) : sum(likely_sizes());
}
double Forecast::early_to_come() const { return sum(continued(kUsualEasing)) - sum(sizes_); }

double Forecast::fraction_done(double of_next_level) const {
  if (!is_reliable() && !sampled_total_ && sizes_.size() <= most_positions_.size() / 2) return 0;
  const std::vector<double> sizes = likely_sizes();
  const double next = sizes.size() > sizes_.size() ? sizes[sizes_.size()] : 0;
  return std::min(1.0, (sum(sizes_) + of_next_level * next) / likely_total());
}

Forecast quick_forecast(const Problem& problem, Merge merge, std::optional<int> depth, Run& run) {
  return std::visit([&](const auto& rules) { return forecast_with(rules, problem, depth, run); },
                    problem->rules(merge));
}

void require_feasible_time(const Problem& problem, const Forecast& forecast, const Run& run) {
  constexpr double kHashedPositionsPerSecond = 5e6;  // On one thread.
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

double estimate_tree(const Problem& problem, std::optional<int> depth, const Run& run) {
  return std::visit([&](const auto& rules) { return sample_tree(rules, depth, run); },
                    problem->rules(Merge::kNothing));
}

}  // namespace pegs
