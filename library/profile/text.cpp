// A profile as text, Markdown and CSV.
#include "words/text.h"

#include <fmt/format.h>

#include <cmath>

#include "library/profile/experiment.h"
#include "library/report/table.h"
#include "words/units.h"

namespace pegs::library {
namespace {

constexpr std::array kHardware{"cycles", "instructions", "cache_misses", "branch_misses"};

std::string with_spread(Range range) {
  return fmt::format("{} ±{:.0f}%", describe_seconds(range.median),
                     range.median > 0 ? 50 * (range.most - range.least) / range.median : 0);
}

std::string hit_rate(Lookups lookups) {
  return lookups.made == 0 ? ""
                           : fmt::format("{:.1f}%", 100.0 * static_cast<double>(lookups.hits) /
                                                        static_cast<double>(lookups.made));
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

Table time_table(const Experiment& experiment) {
  double shortest = 1e9;
  for (const Trial& trial : experiment.trials) {
    if (trial.left_out.empty()) shortest = std::min(shortest, std::max(1e-9, trial.search_seconds().median));
  }
  Table table({{"memo", kWords},
               {"set-up"},
               {"search"},
               {"tear-down"},
               {"█ search, ░ with set-up; log scale", kWords}});
  for (const Trial& trial : experiment.trials) {
    if (!trial.left_out.empty()) {
      table.add({trial.label, "", "", "", trial.left_out});
      continue;
    }
    table.add({trial.label, with_spread(trial.seconds(&SearchCosts::set_up_seconds)),
               with_spread(trial.search_seconds()),
               with_spread(trial.seconds(&SearchCosts::tear_down_seconds)), bar(trial, shortest)});
  }
  return table;
}

void add_hardware(std::vector<Table::Column>& columns) {
  for (const char* name : kHardware) columns.push_back({name});
}

void add_hardware(std::vector<std::string>& row, const Sample& sample) {
  for (const char* name : kHardware)
    row.push_back(sample.hardware.contains(name) ? std::to_string(sample.hardware.at(name)) : "");
}

Table work_table(const Experiment& experiment) {
  std::vector<Table::Column> columns{{"memo", kWords}, {"nodes"},      {"look-ups"},    {"hit rate"},
                                     {"entries"},      {"bytes each"}, {"peak memory"}, {"page faults"}};
  add_hardware(columns);
  Table table(columns);
  for (const Trial& trial : experiment.trials) {
    if (!trial.left_out.empty()) continue;
    const Sample& sample = trial.typical();
    const SearchCosts& costs = sample.costs;
    std::vector<std::string> row{trial.label,
                                 std::to_string(costs.nodes),
                                 trial.lookups.empty() ? "" : std::to_string(trial.all_lookups().made),
                                 hit_rate(trial.all_lookups()),
                                 std::to_string(costs.entries),
                                 costs.entries == 0 ? "" : std::to_string(costs.bytes / costs.entries),
                                 describe_bytes(static_cast<double>(sample.peak_bytes)),
                                 std::to_string(sample.page_faults)};
    add_hardware(row, sample);
    table.add(row);
  }
  return table;
}

Table level_table(const Experiment& experiment) {
  std::vector<Table::Column> columns{{"hit rate after jumps"}};
  size_t depths = 0;
  for (const Trial& trial : experiment.trials) {
    columns.push_back({trial.label});
    depths = std::max(depths, trial.lookups.size());
  }
  Table table(columns);
  for (size_t depth = 1; depth < depths; ++depth) {
    std::vector<std::string> row{std::to_string(depth)};
    for (const Trial& trial : experiment.trials)
      row.push_back(depth < trial.lookups.size() ? hit_rate(trial.lookups[depth]) : "");
    table.add(row);
  }
  return table;
}

std::vector<std::string> csv_row(const Experiment& experiment, const Trial& trial) {
  std::vector<std::string> row{
      std::string(workload_name(experiment.workload)), trial.memo, std::to_string(trial.threads),
      memo_named(trial.memo).info.bounded ? std::to_string(trial.cache_bytes) : "", trial.left_out};
  if (!trial.left_out.empty()) return row;
  for (const auto phase :
       {&SearchCosts::set_up_seconds, &SearchCosts::search_seconds, &SearchCosts::tear_down_seconds}) {
    const Range range = trial.seconds(phase);
    for (const double seconds : {range.median, range.least, range.most})
      row.push_back(fmt::format("{:.9f}", seconds));
  }
  const Sample& sample = trial.typical();
  for (const u64 figure :
       {sample.costs.nodes, sample.costs.entries, sample.costs.bytes, sample.peak_bytes, sample.page_faults})
    row.push_back(std::to_string(figure));
  for (const u64 figure : {trial.all_lookups().made, trial.all_lookups().hits})
    row.push_back(trial.lookups.empty() ? "" : std::to_string(figure));
  add_hardware(row, sample);
  return row;
}

std::string csv(const std::vector<Experiment>& experiments) {
  std::vector<Table::Column> columns{{"workload"}, {"memo"}, {"threads"}, {"cache bytes"}, {"left out"}};
  for (const std::string phase : {"set-up", "search", "tear-down"})
    columns.insert(columns.end(), {{phase + " seconds"}, {phase + " least"}, {phase + " most"}});
  columns.insert(
      columns.end(),
      {{"nodes"}, {"entries"}, {"bytes"}, {"peak memory bytes"}, {"page faults"}, {"lookups"}, {"hits"}});
  add_hardware(columns);
  Table table(columns);
  for (const Experiment& experiment : experiments) {
    for (const Trial& trial : experiment.trials) table.add(csv_row(experiment, trial));
  }
  return table.render(Format::kCsv);
}

}  // namespace

std::string profile_text(const std::vector<Experiment>& experiments, Format format, bool by_level) {
  if (format == Format::kCsv) return csv(experiments);
  std::vector<std::string> parts;
  for (const Experiment& experiment : experiments) {
    const bool finished = !experiment.answer.empty();
    const std::string threads =
        experiment.counts() && experiment.trials.front().threads == experiment.trials.back().threads
            ? ", " + plural(experiment.trials.front().threads, "thread")
            : "";
    parts.push_back((format == Format::kMarkdown ? "### " : "") + experiment.title() + threads + '\n');
    parts.push_back(time_table(experiment).render(format));
    if (finished) parts.push_back(work_table(experiment).render(format));
    if (finished && by_level) parts.push_back(level_table(experiment).render(format));
    parts.push_back(wrapped(verdict(experiment)) +
                    (finished ? wrapped("Every run that finished found " + experiment.answer + ".") : ""));
  }
  parts.emplace_back("Times are medians, ± half the gap between the fastest and the slowest run.\n");
  return joined(parts, "\n");
}

}  // namespace pegs::library
