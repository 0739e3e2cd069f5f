// What an experiment showed, in words. It names as a cause only what was timed or counted.
#include <fmt/format.h>

#include "bench/profile/experiment.h"
#include "bench/profile/report.h"

namespace pegs::command {
namespace {

using Trials = std::vector<const Trial*>;

std::string in_a_list(std::vector<std::string> items) {
  const std::string last = items.back();
  items.pop_back();
  return items.empty() ? last : joined(items) + " and " + last;
}

std::string times_text(double ratio) {
  return ratio < 100 ? fmt::format("{:.{}f}", ratio, ratio < 10 ? 2 : 1)
                     : grouped(fmt::format("{:.0f}", ratio));
}

Trials with_standing(Trials trials, Standing standing) {
  std::erase_if(trials,
                [&](const Trial* trial) { return trial->ratio_to_best.value().standing != standing; });
  return trials;
}

std::string with_times(const Trials& trials) {
  return in_a_list(strings_of(trials, [](const Trial* trial) {
    return fmt::format("{} ({})", trial->label, describe_seconds(trial->seconds()));
  }));
}

std::string what_would_decide(const Trials& undecided) {
  int most = 0;
  for (const Trial* trial : undecided) {
    if (!trial->ratio_to_best->more_runs) return "the times vary too much to say how many would";
    most = std::max(most, *trial->ratio_to_best->more_runs);
  }
  return fmt::format("about {} would", plural(most, "more run"));
}

std::string who_won(const Experiment& experiment, const Trials& ranked) {
  if (ranked.empty()) return "No strategy finished.";
  const Trial& best = *ranked.front();
  const std::string time = describe_seconds(best.seconds());
  if (ranked.size() == 1) {
    const bool alone = std::ranges::count(experiment.trials, false, &Trial::is_sweep) == 1;
    return fmt::format("{}{} entered {} in {}.", alone ? "" : "Only one strategy finished: ", best.label,
                       plural(best.typical().costs.nodes, "node"), time);
  }
  const Trials tied = with_standing(ranked, Standing::kTied),
               open = with_standing(ranked, Standing::kUndecided);
  if (tied.empty() && open.empty()) return fmt::format("{} won, in {}.", best.label, time);
  std::string text = fmt::format("{} took the least time, {}", best.label, time);
  if (best.samples.size() == 1) return text + ", but one run cannot tell a lead from noise.";
  if (!tied.empty()) text += ", and is tied to within 10% with " + with_times(tied);
  if (open.empty()) return text + ".";
  return fmt::format("{}. These runs do not decide its race with {}; {}.", text, with_times(open),
                     what_would_decide(open));
}

std::string by_how_much(const Trials& slower) {
  const Trial &first = *slower.front(), &last = *slower.back();
  const std::string text =
      fmt::format("{} took {} times as long", first.label, ratio_text(*first.ratio_to_best));
  if (slower.size() == 1) return text + ".";
  return fmt::format("{}, and {}{} {} times.", text, slower.size() > 2 ? "the slowest, " : "",
                     last.label + (slower.size() > 2 ? "," : ""), ratio_text(*last.ratio_to_best));
}

// The part with the largest gap. Far more nodes make every part of the search longer, so they come first.
std::string main_loss(Trial trial, Trial best) {
  if (!trial.untimed || !best.untimed) trial.untimed = best.untimed = std::nullopt;
  TimeSplit gaps = trial.time_split();
  for (size_t part = 0; const double share : best.time_split()) {
    gaps[part] = gaps[part] * trial.seconds() - share * best.seconds();
    ++part;
  }
  const size_t part = std::ranges::max_element(gaps) - gaps.begin();
  if (part == kSetUpPart) return "set-up" + trial.typical().set_up_in_words();
  const u64 nodes = trial.typical().costs.nodes, fewest = best.typical().costs.nodes;
  if (nodes > fewest + fewest / 4)
    return fmt::format("the search, with {} against {}", plural(nodes, "node"),
                       grouped(std::to_string(fewest)));
  return (part == kSearchPart ? "the search" : kTimeParts[part].title) +
         (trial.threads == best.threads
              ? ""
              : fmt::format(", on {} against {}", plural(trial.threads, "thread"), best.threads));
}

std::string where_they_lost(const Trials& slower, const Trial& best) {
  std::vector<std::pair<std::string, std::vector<std::string>>> losers;  // By place.
  for (const Trial* trial : slower) {
    const std::string place = main_loss(*trial, best);
    const auto known = std::ranges::find_if(losers, [&](const auto& one) { return one.first == place; });
    (known == losers.end() ? losers.emplace_back(place, 0) : *known).second.push_back(trial->label);
  }
  std::vector<std::string> clauses;
  clauses.reserve(losers.size());
  for (const auto& [place, labels] : losers)
    clauses.push_back(in_a_list(labels) + (clauses.empty() ? " lost most in " : " in ") + place);
  return joined(clauses, "; ") + ".";
}

}  // namespace

std::string ratio_text(const Ratio& ratio) {
  if (!ratio.interval || ratio.standing == Standing::kBest) return times_text(ratio.estimate);
  return fmt::format("{} ({} to {})", times_text(ratio.estimate), times_text(ratio.interval->first),
                     times_text(ratio.interval->second));
}

std::vector<std::string> summary(const Experiment& experiment) {
  const Trials ranked = experiment.finishers(), slower = with_standing(ranked, Standing::kSlower);
  if (slower.empty()) return {who_won(experiment, ranked)};
  return {who_won(experiment, ranked), by_how_much(slower), where_they_lost(slower, *ranked.front())};
}

std::vector<std::string> remarks(const Experiment& experiment) {
  std::vector<std::string> lines;
  for (const Trial& trial : experiment.trials) {
    if (trial.unfinished) lines.push_back(trial.label + " was " + trial.progress_in_words() + ".");
  }
  if (const auto &without = experiment.nodes_without_memo, &with = experiment.nodes_with_memo;
      without && with) {
    lines.push_back(*without <= *with
                        ? "No position is reached twice here, so a memo saves nothing."
                        : fmt::format("The search enters {} without a memo, {} with one.",
                                      plural(without->decimal(), "node"), grouped(with->decimal())));
  }
  if (const auto lost = fraction_lost_to_load(experiment)) {
    lines.push_back(fmt::format(
        "Warning: the machine was busy. The runs spent {:.0f}% of their time waiting.", 100 * *lost));
  }
  return lines;
}

std::vector<std::string> verdict(const Experiment& experiment) {
  std::vector<std::string> lines = summary(experiment);
  std::ranges::copy(remarks(experiment), std::back_inserter(lines));
  return lines;
}

std::string answer_in_words(const Experiment& experiment) {
  return experiment.answer.empty() ? "" : "Every run that finished found " + experiment.answer + ".";
}

std::string method_in_words() {
  return fmt::format(
      "A time is the geometric mean of the runs, with set-up and search together. All of a race's intervals "
      "hold at once, with {:.0f}% confidence.",
      100 * (1 - kRisk));
}

}  // namespace pegs::command
