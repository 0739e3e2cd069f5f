// Why a strategy did as it did: the figures, and the verdict that reads them.
#include <fmt/format.h>

#include "library/profile/report.h"
#include "words/text.h"
#include "words/units.h"

namespace pegs::library {
namespace {

std::optional<double> ratio(std::optional<u64> top, std::optional<u64> bottom = 1) {
  if (!top || bottom.value_or(0) == 0) return std::nullopt;
  return static_cast<double>(*top) / static_cast<double>(*bottom);
}

std::optional<u64> only_if(bool has, u64 figure) { return has ? std::optional(figure) : std::nullopt; }

std::string subject(const Trial& trial) {
  return trial.memo == "none" ? "no memo at all (" + trial.label + ")" : trial.label;
}

std::string winner(std::vector<const Trial*>& trials, Range (Trial::*measure)() const) {
  std::ranges::stable_sort(trials, {}, [&](const Trial* trial) { return (trial->*measure)().median; });
  const Range best = (trials[0]->*measure)();
  const Range next = (trials[1]->*measure)();
  const std::string text = fmt::format("{} won, at {}", subject(*trials[0]), describe_seconds(best.median));
  if (trials[0]->samples.size() == 1)
    return text + fmt::format(", but one run cannot tell its lead over {} from noise.", trials[1]->label);
  if (best.most >= next.least)
    return text + fmt::format(", but its lead over {} is within the noise.", trials[1]->label);
  return text + fmt::format(", {:.2f} times as fast as {}.", next.median / best.median, trials[1]->label);
}

// "hash entered 1,543 positions, at 24 bytes an entry, ..."
std::string account_of(const Experiment& experiment, const Trial& trial) {
  static const std::map<std::string_view, std::string_view> kPhrases{{"bytes_each", "{} bytes an entry"},
                                                                     {"load_factor", "a load of {}"},
                                                                     {"mean_probes", "{} probes a hit"},
                                                                     {"growths", "{} growth"},
                                                                     {"evictions", "{} eviction"}};
  std::vector<std::string> phrases;
  for (const Reason& reason : reasons(experiment, trial)) {
    if (reason.value.value_or(0) == 0 || !kPhrases.contains(reason.name)) continue;
    phrases.push_back(fmt::format(fmt::runtime(kPhrases.at(reason.name)), grouped(reason.readable())) +
                      (reason.kind == Reason::Kind::kCount && reason.value != 1 ? "s" : ""));
  }
  const Sample& sample = trial.typical();
  return fmt::format("{} entered {} with {}{}{}", trial.label, plural(sample.costs.nodes, "position"),
                     joined(phrases), phrases.empty() ? "" : " and ",
                     plural(sample.page_faults, "page fault"));
}

std::string explanation(const Experiment& experiment, const Trial& best, const Trial& next) {
  const double more = ratio(next.typical().costs.nodes, best.typical().costs.nodes).value_or(1);
  const char* cause = best.threads != next.threads ? "They differ in their threads"
                      : more > 1.2                 ? "The winner had less to search"
                      : more < 1 / 1.2 ? "The winner searched more, at less cost for each position"
                                       : "They searched alike, so any lead is in the cost of a look-up";
  return fmt::format("{}: {}; {}.", cause, account_of(experiment, best), account_of(experiment, next));
}

}  // namespace

std::string Reason::exact() const {
  return !value                         ? ""
         : kind == Reason::Kind::kCount ? fmt::format("{:.0f}", *value)
                                        : fmt::format("{:.6g}", *value);
}

std::string Reason::readable() const {
  if (!value || kind == Reason::Kind::kCount) return exact();
  if (kind == Reason::Kind::kShare)
    return *value < 0.1 ? fmt::format("{:.2g}%", 100 * *value) : fmt::format("{:.0f}%", 100 * *value);
  return fmt::format("{:.{}f}", *value, *value < 10 ? 2 : 0);
}

std::vector<Reason> reasons(const Experiment& experiment, const Trial& trial) {
  const SearchCosts costs = trial.untimed.value_or(SearchCosts());
  const MemoFigures& memo = costs.memo;
  u64 probes = 0;
  for (u64 length = 1; const u64 entries : memo.probe_lengths) probes += entries * length++;
  const bool counts = trial.untimed && experiment.counts();
  const bool shared = counts && trial.threads > 1 && !trial.cache_bytes;
  return {{"bytes_each", "bytes each", Reason::Kind::kNumber, ratio(costs.bytes, costs.entries)},
          {"load_factor", "load", Reason::Kind::kShare, ratio(costs.entries, memo.slots)},
          {"mean_probes", "probes", Reason::Kind::kNumber, ratio(only_if(probes > 0, probes), costs.entries)},
          {"most_probes", "most probes", Reason::Kind::kCount,
           ratio(only_if(probes > 0, memo.probe_lengths.size()))},
          {"growths", "growths", Reason::Kind::kCount, ratio(memo.growths)},
          {"evictions", "evictions", Reason::Kind::kCount, ratio(memo.evictions)},
          {"done_twice", "done twice", Reason::Kind::kCount,
           ratio(only_if(shared, costs.stores - std::min(costs.stores, costs.entries)))},
          {"given_up", "given up", Reason::Kind::kCount,
           ratio(only_if(counts && costs.nodes > costs.stores, costs.nodes - costs.stores))},
          {"tasks", "tasks", Reason::Kind::kCount, ratio(only_if(costs.tasks > 0, costs.tasks))},
          {"largest_task", "largest task", Reason::Kind::kShare,
           ratio(only_if(costs.tasks > 0, costs.largest_task), costs.nodes)}};
}

std::string verdict(const Experiment& experiment) {
  std::vector<const Trial*> finished = experiment.finishers();
  if (finished.empty()) return "No strategy finished.";
  if (finished.size() == 1) {
    const bool alone = std::ranges::count(experiment.trials, false, &Trial::is_sweep) == 1;
    return fmt::format("{}In {}, {}.", alone ? "" : "Only " + finished[0]->label + " finished. ",
                       describe_seconds(finished[0]->search_seconds().median),
                       account_of(experiment, *finished[0]));
  }
  // Memos are compared on the most threads, unless there is only one memo.
  const int most = std::ranges::max(finished, {}, &Trial::threads)->threads;
  if (std::ranges::count(finished, most, &Trial::threads) > 1)
    std::erase_if(finished, [&](const Trial* trial) { return trial->threads < most; });
  const std::string with_set_up = winner(finished, &Trial::seconds_with_set_up);
  const std::string search = winner(finished, &Trial::search_seconds);
  return fmt::format("Search alone: {} {} With set-up: {}", search,
                     explanation(experiment, *finished[0], *finished[1]), with_set_up);
}

bool has_hardware_counters(const std::vector<Study>& studies) {
  for (const Study& study : studies) {
    for (const Experiment& experiment : study.experiments) {
      for (const Trial* trial : experiment.finishers()) {
        if (!trial->typical().hardware.empty()) return true;
      }
    }
  }
  return false;
}

}  // namespace pegs::library
