#include "library/profile/experiment.h"

#include <fmt/format.h>

#include <algorithm>

#include "words/units.h"

namespace pegs::library {
namespace {

template <class Measure>
Range range_of(const std::vector<Sample>& samples, Measure measure) {
  std::vector<double> values(samples.size());
  std::ranges::transform(samples, values.begin(), measure, &Sample::costs);
  std::ranges::sort(values);
  return {values.front(), (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2, values.back()};
}

std::string winner(std::vector<const Trial*> trials, Range (Trial::*measure)() const) {
  std::ranges::stable_sort(trials, {}, [&](const Trial* trial) { return (trial->*measure)().median; });
  const Range best = (trials[0]->*measure)();
  const Range next = (trials[1]->*measure)();
  const std::string text = fmt::format("{} won, at {}", trials[0]->label, describe_seconds(best.median));
  if (trials[0]->samples.size() == 1)
    return text + fmt::format(", but one run cannot tell its lead over {} from noise.", trials[1]->label);
  if (best.most >= next.least)
    return text + fmt::format(", but its lead over {} is within the noise.", trials[1]->label);
  return text + fmt::format(", {:.2f} times as fast as {}.", next.median / best.median, trials[1]->label);
}

}  // namespace

Range Trial::seconds(double SearchCosts::*phase) const { return range_of(samples, phase); }

Range Trial::seconds_with_set_up() const {
  return range_of(samples,
                  [](const SearchCosts& costs) { return costs.set_up_seconds + costs.search_seconds; });
}

Lookups Trial::all_lookups() const {
  Lookups all;
  for (const Lookups& level : lookups) all = {all.made + level.made, all.hits + level.hits};
  return all;
}

const Sample& Trial::typical() const {
  const double median = search_seconds().median;
  return *std::ranges::min_element(
      samples, {}, [&](const Sample& sample) { return std::abs(sample.costs.search_seconds - median); });
}

std::string_view workload_name(Workload workload) {
  constexpr std::array<std::string_view, 4> kNames{"first", "proof", "depth", "count"};
  return kNames[static_cast<size_t>(workload)];
}

std::string Experiment::title() const {
  const std::string merging = symmetry ? "symmetry on" : "symmetry off";
  if (workload == Workload::kCount) return "Counting every game, " + merging;
  if (workload == Workload::kDepth)
    return fmt::format("Counting to a depth of {}, {}", plural(depth.value_or(0), "jump"), merging);
  return fmt::format(
      "{}, {} order, {}",
      workload == Workload::kFirst ? "Finding the first solution" : "Proving that there is no solution",
      order == JumpOrder::kCompass ? "compass" : "reading", merging);
}

std::string verdict(const Experiment& experiment) {
  std::vector<const Trial*> finished;
  for (const Trial& trial : experiment.trials) {
    if (trial.left_out.empty()) finished.push_back(&trial);
  }
  if (finished.empty()) return "No strategy finished.";
  if (finished.size() == 1) return "Only " + finished[0]->label + " finished.";
  return "Search alone: " + winner(finished, &Trial::search_seconds) +
         " With set-up: " + winner(finished, &Trial::seconds_with_set_up);
}

}  // namespace pegs::library
