// Why a strategy did as it did: the figures of the run that is not timed.
#include <fmt/format.h>

#include "library/profile/report.h"

namespace pegs::library {
namespace {

std::optional<double> ratio(std::optional<u64> top, std::optional<u64> bottom = 1) {
  if (!top || bottom.value_or(0) == 0) return std::nullopt;
  return static_cast<double>(*top) / static_cast<double>(*bottom);
}

std::optional<u64> only_if(bool has, u64 figure) { return has ? std::optional(figure) : std::nullopt; }

}  // namespace

std::string Reason::exact() const {
  return !value                         ? ""
         : kind == Reason::Kind::kCount ? fmt::format("{:.0f}", *value)
                                        : fmt::format("{:.6g}", *value);
}

std::string Reason::readable() const {
  if (!value || kind == Reason::Kind::kCount) return exact();
  if (kind == Reason::Kind::kFraction)
    return *value < 0.1 ? fmt::format("{:.2g}%", 100 * *value) : fmt::format("{:.0f}%", 100 * *value);
  return fmt::format("{:.{}f}", *value, *value < 10 ? 2 : 0);
}

std::vector<Reason> reasons(const Experiment& experiment, const Trial& trial) {
  const SearchCosts costs = trial.untimed.value_or(SearchCosts());
  const MemoFigures& memo = costs.memo;
  u64 probes = 0;
  for (u64 length = 1; const u64 entries : memo.probe_lengths) probes += entries * length++;
  const bool counts = trial.untimed && experiment.counts();
  const bool shared = counts && trial.threads > 1 && !trial.cache_bytes && costs.entries > 0;
  return {{"bytes_each", "bytes each", Reason::Kind::kNumber,
           ratio(only_if(costs.bytes > 0, costs.bytes), costs.entries)},
          {"load_factor", "load", Reason::Kind::kFraction, ratio(costs.entries, memo.slots)},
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
          {"largest_task", "largest task", Reason::Kind::kFraction,
           ratio(only_if(costs.tasks > 0, costs.largest_task), costs.nodes)}};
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
