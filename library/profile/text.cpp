// A profile as text and Markdown: for each workload, tables with a row for each point.
#include "words/text.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "library/profile/ranking.h"
#include "library/profile/report.h"
#include "library/report/table.h"
#include "words/units.h"

namespace pegs::library {
namespace {

using TextRow = std::vector<std::string>;

std::string with_spread(const Trial& trial, double SearchCosts::*phase) {
  if (trial.is_sweep() && phase != &SearchCosts::search_seconds) return "";
  const Range range = trial.seconds(phase);
  if (trial.samples.size() == 1 || range.median < 1e-5) return describe_seconds(range.median);
  return fmt::format("{} ±{:.0f}%", describe_seconds(range.median),
                     range.median > 0 ? 50 * (range.most - range.least) / range.median : 0);
}

std::string percent(u64 part, u64 whole, int decimals = 1) {
  return whole == 0 ? ""
                    : fmt::format("{:.{}f}%", 100.0 * static_cast<double>(part) / static_cast<double>(whole),
                                  decimals);
}

std::string ratio_cell(const Trial& trial) {
  if (!trial.ratio_to_best) return "";
  const Ratio& ratio = *trial.ratio_to_best;
  if (ratio.estimate == 1 || !ratio.interval) return times_text(ratio.estimate);
  return fmt::format("{} ({}){}", times_text(ratio.estimate), interval_text(ratio),
                     ratio.is_tie() ? ", a tie" : "");
}

std::string estimate_cell(const Trial& trial) {
  const Unfinished cut_short = trial.unfinished.value_or(Unfinished());
  if (!cut_short.estimate) return "";
  return (cut_short.at_least ? "est. over " : "est. ") + describe_seconds(*cut_short.estimate);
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
           trial.name, trial.cache_bytes ? describe_bytes(static_cast<double>(*trial.cache_bytes)) : "",
           study.by_threads || trial.threads != experiment.trials.front().threads
               ? std::to_string(trial.threads)
               : ""});
      table.add(row);
    }
  }
  return table;
}

Table time_table(const Study& study) {
  return point_table(
      study, {{"set-up"}, {"search"}, {"tear-down"}, {"speed-up"}, {"efficiency"}, {"to the best", kWords}},
      [&](const Experiment&, const Trial& trial) -> TextRow {
        if (!trial.finished()) return {"", estimate_cell(trial), "", "", "", trial.left_out};
        return {with_spread(trial, &SearchCosts::set_up_seconds),
                with_spread(trial, &SearchCosts::search_seconds),
                with_spread(trial, &SearchCosts::tear_down_seconds),
                trial.speed_up ? fmt::format("{:.2f}", *trial.speed_up) : "",
                trial.efficiency ? fmt::format("{:.0f}%", 100 * *trial.efficiency) : "",
                trial.is_sweep() ? "not a contestant" : ratio_cell(trial)};
      });
}

Table split_table(const Study& study) {
  std::vector<Table::Column> columns;
  columns.reserve(kTimeParts.size());
  for (const TimePart& part : kTimeParts) columns.push_back({part.title});
  return point_table(study, columns, [](const Experiment&, const Trial& trial) {
    TextRow row;
    for (size_t part = 0; trial.time_split && part < kTimeParts.size(); ++part)
      row.push_back((*trial.time_split)[part] == 0 ? ""
                    : (*trial.time_split)[part] < 0.005
                        ? "<1%"
                        : fmt::format("{:.0f}%", 100 * (*trial.time_split)[part]));
    return row;
  });
}

Table work_table(const Study& study) {
  std::vector<Table::Column> columns{{"nodes"},       {"look-ups"},    {"hit rate"},      {"entries"},
                                     {"peak memory"}, {"page faults"}, {"pages", kWords}, {"on huge pages"}};
  for (const char* name : kHardware) columns.push_back({name});
  return point_table(study, columns, [](const Experiment&, const Trial& trial) -> TextRow {
    if (!trial.finished()) return {};
    const Sample& sample = trial.typical();
    const Lookups lookups = trial.all_lookups().value_or(Lookups());
    TextRow row{std::to_string(sample.costs.nodes),
                lookups.made == 0 ? "" : std::to_string(lookups.made),
                percent(lookups.hits, lookups.made),
                sample.costs.entries == 0 ? "" : std::to_string(sample.costs.entries),
                sample.peak_bytes ? describe_bytes(static_cast<double>(*sample.peak_bytes)) : "",
                std::to_string(sample.page_faults),
                trial.pages(),
                trial.untimed && trial.untimed->huge_page_bytes > 0
                    ? describe_bytes(static_cast<double>(trial.untimed->huge_page_bytes))
                    : ""};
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
    if (!trial.untimed || trial.untimed->entries == 0) return {};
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

// Along a curve, only the last experiment gets its verdict.
std::string conclusion(const Study& study, Format format) {
  const Experiment& last = study.experiments.back();
  std::vector<std::string> lines = verdict(last);
  if (study.experiments.size() > 1) lines.insert(lines.begin(), last.title() + ":");
  if (!last.answer.empty()) lines.push_back("Every run that finished found " + last.answer + ".");
  for (const Experiment& earlier : std::span(study.experiments).first(study.experiments.size() - 1)) {
    if (fraction_lost_to_load(earlier)) lines.push_back(earlier.title() + ": the machine was busy.");
  }
  std::ranges::transform(lines, lines.begin(), wrapped);
  return joined(lines, format == Format::kMarkdown ? "\n" : "");
}

}  // namespace

std::vector<std::pair<std::string, Table>> study_tables(const Study& study, bool by_level) {
  std::vector<std::pair<std::string, Table>> tables{{"Times", time_table(study)},
                                                    {"Parts of the time", split_table(study)},
                                                    {"Work and memory", work_table(study)},
                                                    {"Inside each table", reason_table(study)}};
  for (const Experiment& experiment : study.experiments) {
    if (by_level)
      tables.emplace_back("Hit rates" + (study.experiments.size() > 1 ? ": " + experiment.title() : ""),
                          level_table(experiment));
  }
  return tables;
}

Table starts_table(const std::vector<Study>& studies) {
  Table table({{"start", kWords},
               {"experiment", kWords},
               {"memo", kWords},
               {"set-up and search"},
               {"to the best", kWords}});
  for (const Study& study : studies) {
    for (const Experiment& experiment : study.experiments) {
      for (const Trial& trial : experiment.trials) {
        if (trial.is_sweep()) continue;
        table.add(
            {study.start, experiment.title(), trial.label,
             trial.finished() ? describe_seconds(trial.seconds_with_set_up().median) : estimate_cell(trial),
             trial.finished() ? ratio_cell(trial) : trial.left_out});
      }
    }
  }
  return table;
}

std::string opening_text(const ProfileReport& report, Format format) {
  if (format == Format::kCsv) return csv_heading(report.by_level);
  return format == Format::kText ? report.job.heading() + "\n\n" + report.drawing() + '\n' : "";
}

std::string study_text(const Study& study, Format format, bool by_level) {
  std::string text =
      (format == Format::kMarkdown ? "### " : "") + study.title() + "\n\n" + conclusion(study, format) + '\n';
  for (const auto& [title, table] : study_tables(study, by_level)) {
    if (const std::string rows = table.render(format); !rows.empty())
      text += fmt::format("{}:\n{}{}\n", title, format == Format::kMarkdown ? "\n" : "", rows);
  }
  return text;
}

std::string ProfileReport::text(Format format) const {
  if (format == Format::kCsv) return "";
  std::string text = job.several ? starts_table(studies).render(format) + '\n' : "";
  if (std::ranges::any_of(studies.front().experiments.front().trials,
                          [](const Trial& trial) { return trial.samples.size() > 1; }))
    text += wrapped("Times are medians, ± half the gap between the fastest and the slowest run. " +
                    std::string(kRatioNote));
  if (!has_hardware_counters(studies))
    text += "Hardware counters are not available: none could be read for a whole run.\n";
  return text + wrapped(machine.in_words());
}

}  // namespace pegs::library
