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

}  // namespace

Range Trial::seconds(double SearchCosts::*phase) const { return range_of(samples, phase); }

Range Trial::seconds_with_set_up() const {
  return range_of(samples,
                  [](const SearchCosts& costs) { return costs.set_up_seconds + costs.search_seconds; });
}

// Without a split, there are only the set-up and the search.
TimeSplit Trial::seconds_by_part() const {
  const double all = seconds_with_set_up().median,
               set_up = std::min(all, seconds(&SearchCosts::set_up_seconds).median);
  TimeSplit parts = time_split.value_or(TimeSplit{set_up / all, 0, 0, 0, 0, 1 - set_up / all});
  for (double& part : parts) part *= all;
  return parts;
}

std::optional<u64> Trial::bytes() const {
  const SearchCosts& costs = typical().costs;
  return is_sweep() || (costs.bytes == 0 && costs.entries > 0) ? std::nullopt : std::optional(costs.bytes);
}

std::string Trial::pages() const {
  return is_sweep() ? "" : bytes() ? std::string(memo_named(memo).info.pages) : "its own allocator's";
}

std::optional<Lookups> Trial::all_lookups() const {
  if (!untimed || untimed->by_depth.empty()) return std::nullopt;
  Lookups all;
  for (const Lookups& level : untimed->by_depth) all = {all.made + level.made, all.hits + level.hits};
  return all;
}

std::string Trial::progress_in_words() const {
  if (!unfinished) return "";
  const auto& [nodes, seconds, set_up_seconds, by_time, needed, estimate, at_least] = *unfinished;
  return fmt::format("{}{} in {}{}", plural(nodes, "node"), needed.empty() ? "" : " of " + grouped(needed),
                     describe_seconds(seconds),
                     !estimate ? ""
                               : fmt::format("; an estimate for all is {} {}", at_least ? "over" : "about",
                                             describe_seconds(*estimate)));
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

std::vector<const Trial*> Experiment::finishers() const {
  std::vector<const Trial*> found;
  for (const Trial& trial : trials) {
    if (trial.finished() && !trial.is_sweep()) found.push_back(&trial);
  }
  return found;
}

std::string Experiment::title(bool with_depth, bool with_symmetry) const {
  const std::string merging = std::string(!with_symmetry ? ""
                                          : symmetry     ? ", symmetry on"
                                                         : ", symmetry off") +
                              (presize ? ", presized" : "");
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

}  // namespace pegs::library
