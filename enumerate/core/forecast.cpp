#include "enumerate/core/forecast.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pegs {
namespace {

constexpr double kUsualEasing = 0.92;

// Fitted to the catalogue: where in a game its levels stop growing, and what fraction of a level's possible
// positions is reached.
constexpr double kLatestPeak = 0.57;
constexpr double kUsualFill = 0.5;

double sum(const std::vector<double>& values) { return std::reduce(values.begin(), values.end()); }

}  // namespace

Forecast::Forecast(const LevelBounds& bounds, int merged, std::optional<int> depth)
    : most_positions_(bounds.most_positions), game_length_(static_cast<int>(most_positions_.size())) {
  for (double& positions : most_positions_) positions = std::ceil(positions / merged);
  if (depth && *depth < game_length_) most_positions_.resize(*depth + 1);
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

double Forecast::fraction_done(double part) const {
  if (!settled() && !sampled_total_ && sizes_.size() <= most_positions_.size() / 2) return 0;
  const std::vector<double> sizes = likely_sizes();
  const double next = sizes.size() > sizes_.size() ? sizes[sizes_.size()] : 0;
  return std::min(1.0, (sum(sizes_) + part * next) / likely_total());
}

}  // namespace pegs
