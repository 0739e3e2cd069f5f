#include "library/profile/ranking.h"

#include <cmath>
#include <numeric>

namespace pegs::library {
namespace {

// The 99th percentile of Student's t. Between two entries it takes the larger. scripts/lib/records.py has the
// same.
double student_t(size_t freedom) {
  static const std::map<size_t, double, std::greater<>> kPercentiles{
      {1, 31.821}, {2, 6.965}, {3, 4.541},  {4, 3.747},  {5, 3.365},  {6, 3.143},
      {7, 2.998},  {8, 2.896}, {10, 2.764}, {14, 2.624}, {20, 2.528}, {40, 2.423}};
  return kPercentiles.lower_bound(freedom)->second;
}

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::vector<double> wall_times(const Trial& trial) {
  std::vector<double> times(trial.samples.size());
  std::ranges::transform(trial.samples, times.begin(),
                         [](const Sample& one) { return std::max(1e-9, one.wall_seconds()); });
  return times;
}

void add_speed_up(const Experiment& experiment, Trial& trial) {
  std::vector<const Trial*> alike;
  for (const Trial& other : experiment.trials) {
    if (other.finished() && other.name == trial.name && other.cache_bytes == trial.cache_bytes)
      alike.push_back(&other);
  }
  if (alike.size() < 2) return;
  const Trial& fewest = *std::ranges::min(alike, {}, &Trial::threads);
  trial.speed_up = fewest.search_seconds().median / trial.search_seconds().median;
  trial.efficiency = *trial.speed_up * fewest.threads / trial.threads;
}

}  // namespace

Ratio ratio_of(std::span<const double> times, std::span<const double> others) {
  std::vector<double> logs(std::min(times.size(), others.size()));
  for (size_t round = 0; round < logs.size(); ++round) logs[round] = std::log(times[round] / others[round]);
  const double mean = mean_of(logs);
  if (logs.size() < 2) return {std::exp(mean)};
  for (double& one : logs) one = (one - mean) * (one - mean);
  const double reach =
      student_t(logs.size() - 1) * std::sqrt(mean_of(logs) / static_cast<double>(logs.size() - 1));
  return {std::exp(mean), std::pair(std::exp(mean - reach), std::exp(mean + reach))};
}

void rank(Experiment& experiment) {
  const Trial* best = nullptr;
  for (const Trial* trial : experiment.finishers()) {
    if (best == nullptr || ratio_of(wall_times(*trial), wall_times(*best)).estimate < 1) best = trial;
  }
  for (Trial& trial : experiment.trials) {
    if (!trial.finished()) continue;
    if (!trial.is_sweep()) trial.ratio_to_best = ratio_of(wall_times(trial), wall_times(*best));
    add_speed_up(experiment, trial);
  }
}

std::vector<const Trial*> by_rank(const Experiment& experiment) {
  std::vector<const Trial*> ranked = experiment.finishers();
  std::ranges::stable_sort(ranked, {},
                           [](const Trial* trial) { return trial->ratio_to_best.value().estimate; });
  return ranked;
}

// Threads that outnumber the cores wait for each other. A hypervisor or a quota stops a process without
// queueing it, and that shows only as more wall time than processor time.
std::optional<double> fraction_lost_to_load(const Experiment& experiment) {
  constexpr double kLeastFraction = 0.15, kLeastSeconds = 0.01;
  double lost = 0, working = 0;
  for (const Trial* trial : experiment.finishers()) {
    for (const Sample& sample : trial->samples) {
      const double queued = trial->threads <= usable_cores() ? sample.queued_seconds : 0;
      lost += std::max(queued, sample.wall_seconds() - sample.costs.processor_seconds);
      working += sample.costs.processor_seconds;
    }
  }
  if (lost < kLeastSeconds || lost < kLeastFraction * (lost + working)) return std::nullopt;
  return lost / (lost + working);
}

}  // namespace pegs::library
