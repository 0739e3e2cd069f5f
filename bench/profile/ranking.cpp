// Which strategy was fastest, and how sure the runs can be of that.
//
// The strategies take turns, so two runs of one round met the same machine. Each round gives a ratio of their
// times, and the interval is Student's for the mean of those ratios' logarithms.
//
// Any strategy may come out best, so the risk of a wrong interval is divided among all the pairs
// (Bonferroni). A race that goes on until it is decided has several chances to find a lead that is not there,
// so it is judged only after the rounds in kLooks, and the look after n rounds takes 1/n of the risk.
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>

#include <cmath>
#include <numbers>

#include "bench/profile/experiment.h"

namespace pegs::command {
namespace {

constexpr int kMostRuns = 1000;  // As many as "repeat" allows.

Standing standing_of(double low, double high) {
  if (low >= 1 / kTieMargin && high <= kTieMargin) return Standing::kTied;
  return low > 1 ? Standing::kSlower : Standing::kUndecided;
}

std::vector<double> log_ratios(const Trial& trial, const Trial& best) {
  std::vector<double> logs;
  for (const Sample& own : trial.samples) {
    if (const auto other = std::ranges::find(best.samples, own.round, &Sample::round);
        other != best.samples.end())
      logs.push_back(std::log(own.wall_seconds() / other->wall_seconds()));
  }
  return logs;
}

// Half the width of the interval of a mean of logarithms. `risk` is that of each end.
//
// After three rounds, Student's allows for noise of ten times what was seen, and could not decide a gap of
// a hundredfold. So the noise is taken to be at most a factor of two, or else twice what was seen.
double reach_of(double deviation, int rounds, double risk) {
  const double students = deviation * quantile(complement(boost::math::students_t(rounds - 1), risk));
  const double most_noise = std::max(std::numbers::ln2, 2 * deviation);
  return std::min(students, most_noise * quantile(complement(boost::math::normal(), risk))) /
         std::sqrt(rounds);
}

Ratio ratio_of(const Trial& trial, const Trial& best, double risk, bool in_looks) {
  Ratio ratio{trial.seconds() / best.seconds()};
  const std::vector<double> logs = log_ratios(trial, best);
  const auto runs = static_cast<int>(logs.size());
  if (runs < 2) return ratio;
  const double mean = boost::math::statistics::mean(logs);
  const double variance = boost::math::statistics::sample_variance(logs);
  // The estimate is of all the runs of each. If one had more rounds, it may lie outside the shared rounds'
  // interval, which then widens to hold it.
  const auto interval_after = [&](int rounds) {
    const double reach = reach_of(std::sqrt(variance), rounds, in_looks ? risk / rounds : risk);
    return std::pair(std::min(ratio.estimate, std::exp(mean - reach)),
                     std::max(ratio.estimate, std::exp(mean + reach)));
  };
  ratio.interval = interval_after(runs);
  ratio.standing = std::apply(standing_of, *ratio.interval);
  for (int more = 1; ratio.standing == Standing::kUndecided && !ratio.more_runs && runs + more <= kMostRuns;
       more += 1 + more / 8) {
    if (std::apply(standing_of, interval_after(runs + more)) != Standing::kUndecided) ratio.more_runs = more;
  }
  return ratio;
}

void add_speed_up(const Experiment& experiment, Trial& trial) {
  std::vector<const Trial*> alike;
  for (const Trial& other : experiment.trials) {
    if (other.finished() && other.name == trial.name && other.cache_bytes == trial.cache_bytes)
      alike.push_back(&other);
  }
  if (alike.size() < 2) return;
  const Trial& fewest = *std::ranges::min(alike, {}, &Trial::threads);
  trial.speed_up =
      fewest.range(&SearchCosts::search_seconds).median / trial.range(&SearchCosts::search_seconds).median;
  trial.efficiency = *trial.speed_up * fewest.threads / trial.threads;
}

}  // namespace

void rank(Experiment& experiment, bool in_looks) {
  const std::vector<const Trial*> ranked = experiment.finishers();
  const double risk = kRisk / static_cast<double>(std::max<size_t>(2, ranked.size() * (ranked.size() - 1)));
  for (Trial& trial : experiment.trials) {
    trial.ratio_to_best.reset();
    trial.speed_up = trial.efficiency = std::nullopt;
    if (!trial.finished()) continue;
    add_speed_up(experiment, trial);
    if (trial.is_sweep()) continue;
    trial.ratio_to_best = ratio_of(trial, *ranked.front(), risk, in_looks);
    if (&trial == ranked.front()) trial.ratio_to_best->standing = Standing::kBest;
  }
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

}  // namespace pegs::command
