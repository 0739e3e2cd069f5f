#include "enumerate/core/forecast.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/position_class.h"

namespace pegs {
namespace {

constexpr double kUsualEasing = 0.92;

double choose(int all, int some) {
  double ways = 1;
  for (int taken = 0; taken < some; ++taken) ways = ways * (all - taken) / (taken + 1);
  return ways;
}

double sum(const std::vector<double>& values) { return std::reduce(values.begin(), values.end()); }

}  // namespace

Forecast::Forecast(const Problem& problem, int symmetries, std::optional<int> depth) {
  if (const auto* pegs = std::get_if<PegProblem>(&problem)) {
    const double share = 1.0 / PositionClasses(pegs->board).count() / symmetries;
    for (int left = pegs->start.size(); left >= 0; --left) {
      room_.push_back(std::ceil(choose(pegs->board.size(), left) * share));
    }
  } else {
    const auto& frogs = std::get<FrogProblem>(problem);
    const int left = count_bits(frogs.start.facing_right);
    const int right = frogs.places - 1 - left;
    room_.assign(left * right + left + right + 1, choose(left + right, left) * frogs.places);
  }
  game_length_ = static_cast<int>(room_.size());
  if (depth && *depth < game_length_) room_.resize(*depth + 1);
}

// Each level, the fall of the ratio is `easing` times the last.
std::vector<double> Forecast::continued(double easing) const {
  std::vector<double> sizes = sizes_;
  const size_t known = sizes.size();
  if (known < 4 || sizes.back() == 0) return sizes;
  double ratio = sizes[known - 1] / sizes[known - 2];
  const double recent_fall = (sizes[known - 3] / sizes[known - 4] - ratio) / 2;
  // However slowly the ratio has fallen so far, growth ends by the middle of what is left of the game.
  const double least_fall = (ratio - 1) / std::max(1.0, (game_length_ - static_cast<double>(known)) / 2);
  double fall = std::max({recent_fall, least_fall, 0.0});
  while (sizes.size() < room_.size() && (ratio -= fall *= easing) > 0) {
    sizes.push_back(std::min(sizes.back() * ratio, room_[sizes.size()]));
  }
  return sizes;
}

double Forecast::widest() const { return sizes_.empty() ? 0 : std::ranges::max(continued(1)); }
double Forecast::total() const { return sum(continued(1)); }
double Forecast::likely_widest() const {
  return sizes_.empty() ? 0 : std::ranges::max(continued(kUsualEasing));
}
double Forecast::likely_total() const { return sum(continued(kUsualEasing)); }

double Forecast::fraction_done(double part) const {
  const std::vector<double> sizes = continued(kUsualEasing);
  const double next = sizes.size() > sizes_.size() ? sizes[sizes_.size()] : 0;
  return settled() || sizes_.size() > room_.size() / 2 ? (sum(sizes_) + part * next) / sum(sizes) : 0;
}

}  // namespace pegs
