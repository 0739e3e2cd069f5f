// What an experiment showed, in words. It names as a cause only what was timed or counted.
#include <fmt/format.h>

#include "library/profile/ranking.h"
#include "library/profile/report.h"
#include "words/text.h"
#include "words/units.h"

namespace pegs::library {
namespace {

std::string in_a_list(std::vector<std::string> items) {
  const std::string last = items.back();
  items.pop_back();
  return items.empty() ? last : joined(items) + " and " + last;
}

std::string lesson(const Experiment& experiment) {
  const auto &without = experiment.nodes_without_memo, &with = experiment.nodes_with_memo;
  if (!without || !with) return "";
  if (*without <= *with) return "No position is reached twice here, so a memo saves nothing.";
  return fmt::format(
      "A memo keeps the search from entering a position twice: {} without a memo, {} with one.",
      plural(without->decimal(), "node"), grouped(with->decimal()));
}

std::string headline(const Experiment& experiment, const std::vector<const Trial*>& ranked) {
  if (ranked.empty()) return "No strategy finished.";
  const Trial& best = *ranked.front();
  const std::string time = describe_seconds(best.seconds_with_set_up().median);
  if (ranked.size() == 1) {
    const bool alone = std::ranges::count(experiment.trials, false, &Trial::is_sweep) == 1;
    return fmt::format("{}{} entered {} in {}, with its set-up.",
                       alone ? "" : "Only one strategy finished: ", best.label,
                       plural(best.typical().costs.nodes, "node"), time);
  }
  if (best.samples.size() == 1)
    return fmt::format(
        "With set-up and search together, {} took the least time, {}, but one run cannot tell a lead from "
        "noise.",
        best.label, time);
  std::vector<std::string> tied;
  for (const Trial* trial : ranked) {
    if (trial->ratio_to_best->is_tie()) tied.push_back(trial->label);
  }
  if (tied.size() == 1)
    return fmt::format("With set-up and search together, {} won, in {}.", best.label, time);
  return fmt::format(
      "With set-up and search together, {} tie, at about {}: {} runs each cannot tell them apart.",
      in_a_list(tied), time, best.samples.size());
}

// "in stores (+1.2 s) and growth (+300 ms)": the parts that make up most of the gap.
std::string losses(const Trial& trial, const Trial& best) {
  if (trial.time_split.has_value() != best.time_split.has_value()) return "";
  const TimeSplit own = trial.seconds_by_part(), others = best.seconds_by_part();
  std::vector<std::pair<double, size_t>> gaps;
  for (size_t part = 0; part < own.size(); ++part) gaps.emplace_back(own[part] - others[part], part);
  std::ranges::sort(gaps, std::greater());
  std::vector<std::string> places;
  for (const auto& [gap, part] : gaps) {
    if (gap <= 0 || gap < gaps.front().first / 4) break;
    const bool whole_search = part == kSearchPart && !trial.time_split;
    places.push_back(
        fmt::format("{} (+{})", whole_search ? "the search" : kTimeParts[part].words, describe_seconds(gap)));
  }
  return places.empty() ? "" : " It lost its time in " + in_a_list(places) + ".";
}

std::string standing(const Trial& trial, const Trial& best) {
  const Ratio& ratio = trial.ratio_to_best.value();
  std::string text = fmt::format("{} took {} times as long{}", trial.label, times_text(ratio.estimate),
                                 ratio.interval ? " (" + interval_text(ratio) + ")" : "");
  if (ratio.is_tie()) return text + (ratio.interval ? ", which is a tie." : ".");
  text += "." + losses(trial, best);
  const u64 nodes = trial.typical().costs.nodes, fewest = best.typical().costs.nodes;
  if (nodes > fewest + fewest / 4)
    text +=
        fmt::format(" It entered {}, against {}.", plural(nodes, "node"), grouped(std::to_string(fewest)));
  if (trial.threads != best.threads)
    text += fmt::format(" It had {}, against {}.", plural(trial.threads, "thread"), best.threads);
  return text;
}

}  // namespace

std::string times_text(double ratio) {
  return ratio < 100 ? fmt::format("{:.{}f}", ratio, ratio < 10 ? 2 : 1)
                     : grouped(fmt::format("{:.0f}", ratio));
}

std::string interval_text(const Ratio& ratio) {
  return times_text(ratio.interval.value().first) + " to " + times_text(ratio.interval.value().second);
}

std::vector<std::string> verdict(const Experiment& experiment) {
  const std::vector<const Trial*> ranked = by_rank(experiment);
  std::vector<std::string> lines{lesson(experiment), headline(experiment, ranked)};
  for (size_t place = 1; place < ranked.size(); ++place)
    lines.push_back(standing(*ranked[place], *ranked[0]));
  for (const Trial& trial : experiment.trials) {
    if (trial.unfinished)
      lines.push_back(trial.label + " was stopped after " + trial.progress_in_words() + ".");
  }
  if (const auto sweep = std::ranges::find_if(experiment.trials, &Trial::is_sweep);
      sweep != experiment.trials.end() && sweep->finished()) {
    lines.emplace_back(
        "The sweep is not a contestant: it counts a whole level at a time, with no search and no look-ups. "
        "It is "
        "here to check the answer.");
  }
  if (const auto lost = fraction_lost_to_load(experiment)) {
    lines.push_back(
        fmt::format("Warning: the machine was busy. The runs spent {:.0f}% of their time off the processor, "
                    "so repeat the race "
                    "when it is idle.",
                    100 * *lost));
  }
  std::erase(lines, "");
  return lines;
}

}  // namespace pegs::library
