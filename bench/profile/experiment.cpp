#include "bench/profile/experiment.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pegs::command {

std::string Sample::set_up_in_words() const {
  if (zeroing.seconds <= costs.set_up_seconds / 2 || zeroing.seconds > costs.set_up_seconds) return "";
  return ", zeroing " + describe_bytes(static_cast<double>(zeroing.bytes));
}

std::string_view standing_name(Standing standing) {
  constexpr std::array<std::string_view, 4> kNames{"best", "tied", "slower", "undecided"};
  return kNames[static_cast<size_t>(standing)];
}

double Trial::seconds() const {
  double sum = 0;
  for (const Sample& sample : samples) sum += std::log(sample.wall_seconds());
  return std::exp(sum / static_cast<double>(samples.size()));
}

Range Trial::range(absl::FunctionRef<double(const Sample&)> measure) const {
  if (samples.empty()) return {};
  std::vector<double> values(samples.size());
  std::ranges::transform(samples, values.begin(), measure);
  std::ranges::sort(values);
  return {values.front(), (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2, values.back()};
}

Range Trial::range(double SearchCosts::*phase) const {
  return range([&](const Sample& sample) { return sample.costs.*phase; });
}

// The timed runs give the set-up's share. The explained one divides the rest.
TimeSplit Trial::time_split() const {
  const SearchCosts run = untimed.value_or(SearchCosts());
  TimeSplit parts{0, run.marking_seconds, run.look_up_seconds, run.store_seconds, run.growth_seconds};
  const double timed = std::accumulate(parts.begin(), parts.end(), 0.0);
  parts[kSearchPart] = std::max(1e-12, run.search_seconds - timed);
  const double set_up =
      range([](const Sample& one) { return one.costs.set_up_seconds / one.wall_seconds(); }).median;
  for (const double all = timed + parts[kSearchPart]; double& part : parts) part *= (1 - set_up) / all;
  parts[kSetUpPart] = set_up;
  return parts;
}

const Sample& Trial::typical() const {
  const double median = range(&Sample::wall_seconds).median;
  return *std::ranges::min_element(samples, {},
                                   [&](const Sample& one) { return std::abs(one.wall_seconds() - median); });
}

std::string Trial::progress_in_words() const {
  if (!unfinished) return left_out;
  const auto& [run, in_set_up, needed, estimate, at_least] = *unfinished;
  const std::string set_up = describe_seconds(run.costs.set_up_seconds) + run.set_up_in_words();
  if (in_set_up) return "stopped in its set-up, which took " + set_up;
  std::string text =
      fmt::format("stopped after {}{} in {}", plural(run.costs.nodes, "node"),
                  needed.empty() ? "" : " of " + grouped(needed), describe_seconds(run.costs.search_seconds));
  if (run.costs.set_up_seconds > run.costs.search_seconds / 10) text += " and a set-up of " + set_up;
  if (!estimate) return text;
  return fmt::format("{}; all would take {} {}", text, at_least ? "over" : "about",
                     describe_seconds(*estimate));
}

std::string_view workload_name(Workload workload) {
  constexpr std::array<std::string_view, 4> kNames{"first", "proof", "depth", "count"};
  return kNames[static_cast<size_t>(workload)];
}

bool Experiment::prefetches(const Trial& trial) const {
  if (!prefetch || trial.is_sweep()) return false;
  return counts() ? memo_named(trial.memo).count_prefetches : memo_named(trial.memo).first_prefetches;
}

std::vector<const Trial*> Experiment::finishers() const {
  std::vector<const Trial*> found = as_shown();
  std::erase_if(found, [](const Trial* trial) { return !trial->finished() || trial->is_sweep(); });
  return found;
}

std::vector<const Trial*> Experiment::as_shown() const {
  std::vector<const Trial*> all(trials.size());
  std::ranges::transform(trials, all.begin(), [](const Trial& trial) { return &trial; });
  std::ranges::stable_sort(all, {}, [](const Trial* trial) {
    return std::tuple(trial->is_sweep(), !trial->finished(), trial->finished() ? trial->seconds() : 0);
  });
  return all;
}

std::string Experiment::title(bool with_depth, bool with_symmetry) const {
  std::string merging = !with_symmetry ? "" : symmetry ? ", symmetry on" : ", symmetry off";
  if (presize) merging += ", presized";
  if (!prefetch) merging += ", prefetch off";
  if (workload == Workload::kCount) return "Counting every game" + merging;
  if (workload == Workload::kDepth)
    return "Counting to a depth" + (with_depth ? " of " + plural(depth.value_or(0), "jump") : "") + merging;
  return fmt::format(
      "{}, {} order{}",
      workload == Workload::kFirst ? "Finding the first solution" : "Proving that there is no solution",
      order == JumpOrder::kCompass ? "compass" : "reading", merging);
}

std::string Study::title() const {
  const Experiment& first = experiments.front();
  return (names_start ? "From " + start + ": " : "") + first.title(!by_depth, !by_symmetry) +
         (first.counts() && !by_threads ? ", " + plural(first.trials.front().threads, "thread") : "");
}

double longest_seconds(std::span<const Study> studies) {
  double longest = 0;
  for (const Study& study : studies) {
    for (const Experiment& experiment : study.experiments) {
      for (const Trial& trial : experiment.trials)
        longest = std::max(longest, trial.finished() ? trial.seconds() : 0);
    }
  }
  return longest;
}

}  // namespace pegs::command
