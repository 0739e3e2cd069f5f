// A profile as text and Markdown: for each study the times, the verdict, and then the figures behind them.
#include <fmt/format.h>

#include <cmath>

#include "bench/profile/experiment.h"
#include "bench/profile/report.h"

namespace pegs::command {
namespace {

using TextRow = std::vector<std::string>;

// The columns that say which point it is, and then the given ones. A row with no cell of its own is left out.
Table point_table(std::span<const Study> studies, std::vector<Table::Column> columns,
                  absl::FunctionRef<TextRow(const Experiment&, const Trial&)> cells) {
  columns.insert(columns.begin(),
                 {{"experiment", kWords}, {"depth"}, {"symmetry", kWords}, {"memo", kWords}});
  const bool only_starts_differ = std::ranges::count(studies, studies.front().start, &Study::start) == 1;
  if (only_starts_differ) columns.front().title = "start";
  Table table(columns);
  for (const Study& study : studies) {
    const std::string which = studies.size() == 1 ? "" : only_starts_differ ? study.start : study.title();
    for (const Experiment& experiment : study.experiments) {
      const char* symmetry = experiment.symmetry ? "on" : "off";
      for (const Trial* trial : experiment.as_shown()) {
        TextRow row = cells(experiment, *trial);
        if (std::ranges::all_of(row, &std::string::empty)) continue;
        row.insert(row.begin(), {which, study.by_depth ? std::to_string(experiment.depth.value()) : "",
                                 study.by_symmetry ? symmetry : "", trial->label});
        table.add(row);
      }
    }
  }
  return table;
}

std::string text_bar(double fraction) {
  constexpr std::array kEighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const long eighths = std::max(1L, std::lround(fraction * 16 * 8));
  std::string bar;
  for (long whole = 0; whole < eighths / 8; ++whole) bar += "█";
  return bar + kEighths[eighths % 8];
}

// The bars of one table have one scale.
Table time_table(std::span<const Study> studies, bool with_bars) {
  const double longest = longest_seconds(studies);
  const auto cells = [&](const Experiment& experiment, const Trial& trial) -> TextRow {
    if (!trial.finished()) {
      const Unfinished stop = trial.unfinished.value_or(Unfinished());
      const std::string guess =
          !stop.estimate ? "" : (stop.at_least ? "est. over " : "est. ") + describe_seconds(*stop.estimate);
      return {guess, "", "", "", "", trial.left_out};
    }
    const std::optional<Ratio>& ratio = trial.ratio_to_best;
    return {describe_seconds(trial.seconds()),
            with_bars ? text_bar(trial.seconds() / longest) : "",
            ratio ? ratio_text(*ratio) : "",
            std::to_string(trial.samples.size()),
            experiment.prefetches(trial) ? "yes"
            : ratio                      ? "no"
                                         : "",
            std::string(ratio ? standing_name(ratio->standing) : "not a contestant")};
  };
  return point_table(studies,
                     {{"time"},
                      {"", kWords},
                      {"times as long", kWords},
                      {"runs"},
                      {"prefetches", kWords},
                      {"standing", kWords}},
                     cells);
}

Table figure_table(const Study& study, Section section) {
  std::vector<Table::Column> columns;
  for (const Metric& metric : all_metrics()) {
    if (metric.section == section) columns.push_back({metric.title});
  }
  return point_table({&study, 1}, columns, [&](const Experiment& experiment, const Trial& trial) {
    TextRow row;
    for (const Metric& metric : metrics_of(study.start, experiment, trial)) {
      if (metric.section == section) row.push_back(metric.readable);
    }
    return row;
  });
}

Table level_table(const Experiment& experiment) {
  std::vector<Table::Column> columns{{"after jumps"}};
  std::vector<std::vector<Lookups>> lookups;
  size_t depths = 0;
  for (const Trial& trial : experiment.trials) {
    columns.push_back({trial.label});
    depths = std::max(depths, lookups.emplace_back(trial.untimed.value_or(SearchCosts()).by_depth).size());
  }
  Table table(columns);
  for (size_t depth = 1; depth < depths; ++depth) {
    TextRow row{std::to_string(depth)};
    for (const std::vector<Lookups>& own : lookups) {
      const auto [made, hits] = depth < own.size() ? own[depth] : Lookups();
      row.push_back(
          made == 0 ? ""
                    : fmt::format("{:.1f}%", 100 * static_cast<double>(hits) / static_cast<double>(made)));
    }
    table.add(row);
  }
  return table;
}

std::string paragraphs(const std::vector<std::string>& lines, Format format) {
  std::string text;
  for (const std::string& line : lines) {
    if (!line.empty()) text += wrapped(line) + (format == Format::kMarkdown ? "\n" : "");
  }
  return text.empty() || format == Format::kMarkdown ? text : text + '\n';
}

}  // namespace

std::vector<std::pair<std::string, Table>> study_tables(const Study& study, bool by_level) {
  std::vector<std::pair<std::string, Table>> tables{
      {"Work", figure_table(study, Section::kWork)},
      {"Parts of the time", figure_table(study, Section::kSplit)},
      {"Memory", figure_table(study, Section::kMemory)},
      {"Inside each table", figure_table(study, Section::kInside)}};
  for (const Experiment& experiment : study.experiments) {
    if (by_level)
      tables.emplace_back("Hit rates" + (study.experiments.size() > 1 ? ": " + experiment.title() : ""),
                          level_table(experiment));
  }
  return tables;
}

std::string opening_text(const ProfileReport& report, Format format) {
  if (format == Format::kCsv) return csv_heading(report.by_level);
  return format == Format::kText ? report.job.heading() + "\n\n" : "";
}

// Along a curve, only the last experiment gets its verdict. With several starts, the bars wait for the last
// table, whose scale is known.
std::string study_text(const Study& study, Format format, bool by_level) {
  const bool markdown = format == Format::kMarkdown;
  const Experiment& last = study.experiments.back();
  std::vector<std::string> first = summary(last), then = remarks(last);
  if (study.experiments.size() > 1) first.insert(first.begin(), last.title() + ":");
  then.push_back(answer_in_words(last));
  for (const Experiment& earlier : std::span(study.experiments).first(study.experiments.size() - 1)) {
    if (fraction_lost_to_load(earlier)) then.push_back(earlier.title() + ": the machine was busy.");
  }
  std::string text = (markdown ? "### " : "") + study.title() + "\n\n" +
                     time_table({&study, 1}, !study.names_start).render(format) + '\n' +
                     paragraphs(first, format);
  auto tables = study_tables(study, by_level);
  if (!markdown && !by_level) tables.erase(tables.begin() + 1, tables.end());
  for (const auto& [title, table] : tables) {
    const std::string rows = table.render(format);
    if (rows.empty()) continue;
    if (tables.size() > 1) text += title + (markdown ? ":\n\n" : ":\n");
    text += rows + '\n';
  }
  return text + paragraphs(then, format);
}

std::string ProfileReport::text(Format format) const {
  if (format == Format::kCsv) return "";
  std::string text = job.several ? time_table(studies, true).render(format) + '\n' : "";
  if (format == Format::kText) text += drawing() + '\n';
  if (trace)
    text += fmt::format("The trace has {} and {}.\n", plural(trace->look_ups, "look-up"),
                        plural(trace->stores, "store"));
  return text + wrapped(method_in_words() + " " + machine.in_words());
}

}  // namespace pegs::command
