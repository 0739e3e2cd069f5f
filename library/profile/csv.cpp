// A profile as CSV: a row for each point, or for each level of each point.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "library/profile/report.h"
#include "library/report/table.h"

namespace pegs::library {
namespace {

using NamedCells = std::vector<std::pair<std::string, std::string>>;

template <class Value>
std::string cell_of(const std::optional<Value>& value) {
  return value ? fmt::format("{}", *value) : "";
}

void add_measures(const Trial& trial, NamedCells& cells) {
  const auto add = [&](const std::string& name, const std::string& text) {
    cells.emplace_back(name, trial.finished() ? text : "");
  };
  for (const auto& [name, phase] : {std::pair{"set_up", &SearchCosts::set_up_seconds},
                                    {"search", &SearchCosts::search_seconds},
                                    {"tear_down", &SearchCosts::tear_down_seconds}}) {
    const Range range = trial.finished() ? trial.seconds(phase) : Range();
    for (const auto& [part, seconds] :
         {std::pair{"seconds", range.median}, {"least", range.least}, {"most", range.most}})
      add(fmt::format("{}_{}", name, part), fmt::format("{:.9f}", seconds));
  }
  const Sample sample = trial.finished() ? trial.typical() : Sample();
  for (const auto& [name, figure] : {std::pair{"nodes", sample.costs.nodes},
                                     {"entries", sample.costs.entries},
                                     {"bytes", sample.costs.bytes},
                                     {"peak_memory_bytes", sample.peak_bytes},
                                     {"page_faults", sample.page_faults}})
    add(name, std::to_string(figure));
  const std::optional<Lookups> lookups = trial.all_lookups();
  add("lookups", lookups ? std::to_string(lookups->made) : "");
  add("hits", lookups ? std::to_string(lookups->hits) : "");
  for (const char* name : kHardware)
    add(name, sample.hardware.contains(name) ? std::to_string(sample.hardware.at(name)) : "");
}

// Programs may count the columns, so a new one goes at the end.
NamedCells cells_of(const Experiment& experiment, const Trial& trial) {
  NamedCells cells{{"workload", std::string(workload_name(experiment.workload))},
                   {"memo", trial.memo},
                   {"threads", std::to_string(trial.threads)},
                   {"cache_bytes", cell_of(trial.cache_bytes)},
                   {"left_out", trial.left_out}};
  add_measures(trial, cells);
  cells.insert(cells.end(), {{"depth", cell_of(experiment.depth)},
                             {"symmetry", experiment.symmetry ? "on" : "off"},
                             {"speed_up", cell_of(trial.speed_up)},
                             {"efficiency", cell_of(trial.efficiency)}});
  for (const Reason& reason : reasons(experiment, trial)) cells.emplace_back(reason.name, reason.exact());
  cells.emplace_back(
      "probe_lengths",
      trial.untimed ? fmt::format("{}", fmt::join(trial.untimed->memo.probe_lengths, " ")) : "");
  const Unfinished cut_short = trial.unfinished.value_or(Unfinished());
  cells.insert(cells.end(),
               {{"stopped_at_nodes", trial.unfinished ? std::to_string(cut_short.nodes) : ""},
                {"stopped_at_seconds", trial.unfinished ? fmt::format("{:.9f}", cut_short.seconds) : ""},
                {"nodes_needed", cut_short.nodes_needed},
                {"estimated_seconds", cut_short.at_least ? "" : cell_of(cut_short.estimate)},
                {"estimated_least_seconds", cut_short.at_least ? cell_of(cut_short.estimate) : ""}});
  return cells;
}

void add_rows(const Experiment& experiment, const Trial& trial, bool by_level, Table& table) {
  std::vector<std::string> row;
  for (auto& [name, text] : cells_of(experiment, trial)) row.push_back(std::move(text));
  if (!by_level || !trial.all_lookups()) return table.add(row);
  for (size_t jumps = 1; jumps < trial.untimed->by_depth.size(); ++jumps) {
    const Lookups level = trial.untimed->by_depth[jumps];
    std::vector<std::string> longer = row;
    longer.insert(longer.end(),
                  {std::to_string(jumps), std::to_string(level.made), std::to_string(level.hits)});
    table.add(longer);
  }
}

}  // namespace

std::string profile_csv(const std::vector<Study>& studies, bool by_level) {
  std::vector<Table::Column> columns;
  for (const auto& [name, text] : cells_of({}, {.left_out = "a heading"})) columns.push_back({name});
  if (by_level) columns.insert(columns.end(), {{"jumps"}, {"level_lookups"}, {"level_hits"}});
  Table table(columns);
  for (const Study& study : studies) {
    for (const Experiment& experiment : study.experiments) {
      for (const Trial& trial : experiment.trials) add_rows(experiment, trial, by_level, table);
    }
  }
  return table.render(Format::kCsv);
}

}  // namespace pegs::library
