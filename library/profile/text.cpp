// A profile as text and Markdown: for each workload, tables with a row for each point.
#include "words/text.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "library/profile/report.h"
#include "library/report/table.h"
#include "words/units.h"

namespace pegs::library {
namespace {

using TextRow = std::vector<std::string>;

std::string with_spread(const Trial& trial, double SearchCosts::*phase) {
  if (trial.is_sweep() && phase != &SearchCosts::search_seconds) return "";
  const Range range = trial.seconds(phase);
  if (trial.samples.size() == 1) return describe_seconds(range.median);
  return fmt::format("{} ±{:.0f}%", describe_seconds(range.median),
                     range.median > 0 ? 50 * (range.most - range.least) / range.median : 0);
}

std::string percent(u64 part, u64 whole, int decimals = 1) {
  return whole == 0 ? ""
                    : fmt::format("{:.{}f}%", 100.0 * static_cast<double>(part) / static_cast<double>(whole),
                                  decimals);
}

// Four characters for each factor of ten.
std::string bar(const Trial& trial, double shortest) {
  const auto length = [&](Range range) {
    return 1 + std::lround(4 * std::log10(std::max(1.0, range.median / shortest)));
  };
  std::string text;
  for (long place = 0; place < length(trial.seconds_with_set_up()); ++place)
    text += place < length(trial.search_seconds()) ? "█" : "░";
  return text;
}

// The columns that say which point it is, and then the given ones. `cells` may give none, to leave a row out.
Table point_table(const Study& study, std::vector<Table::Column> columns,
                  absl::FunctionRef<TextRow(const Experiment&, const Trial&)> cells) {
  columns.insert(columns.begin(),
                 {{"depth"}, {"symmetry", kWords}, {"memo", kWords}, {"cache"}, {"threads"}});
  Table table(columns);
  for (const Experiment& experiment : study.experiments) {
    for (const Trial& trial : experiment.trials) {
      TextRow row = cells(experiment, trial);
      if (row.empty()) continue;
      row.insert(
          row.begin(),
          {study.by_depth ? std::to_string(experiment.depth.value()) : "",
           !study.by_symmetry    ? ""
           : experiment.symmetry ? "on"
                                 : "off",
           trial.memo, trial.cache_bytes ? describe_bytes(static_cast<double>(*trial.cache_bytes)) : "",
           study.by_threads ? std::to_string(trial.threads) : ""});
      table.add(row);
    }
  }
  return table;
}

Table time_table(const Study& study) {
  double shortest = 1e9;
  for (const Experiment& experiment : study.experiments) {
    for (const Trial& trial : experiment.trials) {
      if (trial.finished()) shortest = std::min(shortest, std::max(1e-9, trial.search_seconds().median));
    }
  }
  return point_table(study,
                     {{"set-up"},
                      {"search"},
                      {"tear-down"},
                      {"speed-up"},
                      {"efficiency"},
                      {"█ search, ░ with set-up; log scale", kWords}},
                     [&](const Experiment&, const Trial& trial) -> TextRow {
                       if (!trial.finished()) {
                         const Unfinished cut_short = trial.unfinished.value_or(Unfinished());
                         const std::string estimate = !cut_short.estimate
                                                          ? ""
                                                          : (cut_short.at_least ? "est. over " : "est. ") +
                                                                describe_seconds(*cut_short.estimate);
                         return {"", estimate, "", "", "", trial.left_out};
                       }
                       return {with_spread(trial, &SearchCosts::set_up_seconds),
                               with_spread(trial, &SearchCosts::search_seconds),
                               with_spread(trial, &SearchCosts::tear_down_seconds),
                               trial.speed_up ? fmt::format("{:.2f}", *trial.speed_up) : "",
                               trial.efficiency ? fmt::format("{:.0f}%", 100 * *trial.efficiency) : "",
                               bar(trial, shortest)};
                     });
}

Table work_table(const Study& study) {
  std::vector<Table::Column> columns{{"nodes"},   {"look-ups"},    {"hit rate"},
                                     {"entries"}, {"peak memory"}, {"page faults"}};
  for (const char* name : kHardware) columns.push_back({name});
  return point_table(study, columns, [](const Experiment&, const Trial& trial) -> TextRow {
    if (!trial.finished()) return {};
    const Sample& sample = trial.typical();
    const Lookups lookups = trial.all_lookups().value_or(Lookups());
    TextRow row{std::to_string(sample.costs.nodes),
                lookups.made == 0 ? "" : std::to_string(lookups.made),
                percent(lookups.hits, lookups.made),
                sample.costs.entries == 0 ? "" : std::to_string(sample.costs.entries),
                describe_bytes(static_cast<double>(sample.peak_bytes)),
                std::to_string(sample.page_faults)};
    for (const char* name : kHardware)
      row.push_back(sample.hardware.contains(name) ? std::to_string(sample.hardware.at(name)) : "");
    return row;
  });
}

std::string probe_spread(std::vector<u64> lengths) {
  const u64 all = std::accumulate(lengths.begin(), lengths.end(), u64{0});
  if (all == 0) return "";
  lengths.resize(2);
  return fmt::format("{} {} {}", percent(lengths[0], all, 0), percent(lengths[1], all, 0),
                     percent(all - lengths[0] - lengths[1], all, 0));
}

Table reason_table(const Study& study) {
  std::vector<Table::Column> columns;
  for (const Reason& reason : reasons({}, {})) columns.push_back({reason.title});
  columns.push_back({"1, 2, more probes"});
  return point_table(study, columns, [](const Experiment& experiment, const Trial& trial) -> TextRow {
    if (!trial.untimed) return {};
    TextRow row;
    for (const Reason& reason : reasons(experiment, trial)) row.push_back(reason.readable());
    row.push_back(probe_spread(trial.untimed->memo.probe_lengths));
    return row;
  });
}

Table level_table(const Experiment& experiment) {
  std::vector<Table::Column> columns{{"hit rate after jumps"}};
  std::vector<std::vector<Lookups>> lookups;
  size_t depths = 0;
  for (const Trial& trial : experiment.trials) {
    columns.push_back({trial.label});
    depths = std::max(depths, lookups.emplace_back(trial.untimed.value_or(SearchCosts()).by_depth).size());
  }
  Table table(columns);
  for (size_t depth = 1; depth < depths; ++depth) {
    TextRow row{std::to_string(depth)};
    for (const std::vector<Lookups>& own : lookups)
      row.push_back(depth < own.size() ? percent(own[depth].hits, own[depth].made) : "");
    table.add(row);
  }
  return table;
}

std::string conclusion(const Study& study, const Experiment& experiment) {
  const std::string heading = study.experiments.size() > 1 ? experiment.title() + ". " : "";
  std::string text;
  for (const Trial& trial : experiment.trials) {
    if (trial.unfinished)
      text += wrapped(heading + trial.label + " was stopped after " + trial.headway_in_words() + ".");
  }
  if (&experiment != &study.experiments.back()) return text;
  text += wrapped(heading + verdict(experiment));
  return experiment.answer.empty()
             ? text
             : text + wrapped("Every run that finished found " + experiment.answer + ".");
}

}  // namespace

std::string profile_text(const std::vector<Study>& studies, Format format, bool by_level) {
  std::vector<std::string> parts;
  for (const Study& study : studies) {
    parts.push_back((format == Format::kMarkdown ? "### " : "") + study.title() + '\n');
    for (const Table& table : {time_table(study), work_table(study), reason_table(study)})
      parts.push_back(table.render(format));
    for (const Experiment& experiment : study.experiments) {
      if (by_level && study.experiments.size() > 1) parts.push_back(experiment.title() + '\n');
      if (by_level) parts.push_back(level_table(experiment).render(format));
      parts.push_back(conclusion(study, experiment));
    }
  }
  std::erase(parts, "");
  const bool repeated = std::ranges::any_of(studies.front().experiments.front().trials,
                                            [](const Trial& trial) { return trial.samples.size() > 1; });
  const std::string notes =
      std::string(repeated ? "Times are medians, ± half the gap between the fastest and the slowest run.\n"
                           : "") +
      (has_hardware_counters(studies)
           ? ""
           : "Hardware counters are not available: this system does not let programs read them.\n");
  if (!notes.empty()) parts.push_back(notes);
  return joined(parts, "\n");
}

}  // namespace pegs::library
