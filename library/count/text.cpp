// A count as text, Markdown and CSV.
#include "words/text.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/drawing.h"
#include "library/count/report.h"
#include "library/report/table.h"
#include "words/units.h"

namespace pegs::library {
namespace {

std::string spaced(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '_', ' ');
  return words;
}

template <class Owner, size_t kCount>
Table figure_table(std::vector<Table::Column> columns, const std::array<Figure<Owner>, kCount>& figures) {
  for (const auto& figure : figures) columns.push_back({spaced(figure.name)});
  return Table(std::move(columns));
}

template <class Owner, size_t kCount>
std::vector<std::string> figure_row(std::vector<std::string> row, const Owner& owner,
                                    const std::array<Figure<Owner>, kCount>& figures) {
  for (const auto& [name, member] : figures) {
    const auto& figure = owner.*member;
    row.push_back(figure ? figure->decimal() : "");
  }
  return row;
}

Table start_table(const CountReport& report, bool for_people) {
  const Job& job = report.job;
  Table table = figure_table({{"board", kWords}, {"start", kWords}, {"finish", kWords}, {"multiplicity"}},
                             kResultFigures);
  for (size_t index = 0; const Case& one : job.cases) {
    table.add(figure_row({for_people ? "" : job.name, joined(job.vacancies(one.problem), ","),
                          job.finish(one.problem), std::to_string(one.multiplicity())},
                         report.results[index++], kResultFigures));
  }
  const bool any_total = report.total.games || report.total.solutions || report.total.sequences;
  if (for_people && any_total) table.add(figure_row({"", "total", "", ""}, report.total, kResultFigures));
  return table;
}

Table level_table(const CountReport& report, bool name_starts) {
  Table table = figure_table({{"start", kWords}, {"jumps"}, {"pegs"}}, kLevelFigures);
  for (size_t index = 0; const CountResult& result : report.results) {
    const std::string start = joined(report.job.vacancies(report.job.cases[index++].problem), ",");
    if (!result.levels) continue;
    for (int jumps = 0; const Level& level : *result.levels) {
      table.add(figure_row(
          {name_starts ? start : "", std::to_string(jumps++), level.pegs ? std::to_string(*level.pegs) : ""},
          level, kLevelFigures));
    }
  }
  return table;
}

Table one_start(const CountReport& report) {
  const Notation& notation = report.job.notation;
  const Problem& problem = report.job.cases.front().problem;
  const CountResult& result = report.results.front();
  Table table({{"", kWords}, {""}});
  for (const auto& [name, member] : kResultFigures) {
    const auto& figure = result.*member;
    if (!figure) continue;
    std::string label = spaced(name);
    if (name == "winning") label += " positions";
    if (name == "winning" || name == "solutions") label += ", " + problem->goal_in_words(notation);
    if (name == "sequences") label += " of " + plural(report.options.depth.value_or(0), "jump");
    table.add({label, figure->decimal()});
    if (name != "solutions" || !result.solutions_by_finish || report.job.finish(problem) != "any") continue;
    for (const auto& [hole, count] : *result.solutions_by_finish)
      table.add({"  in " + notation.name_in_full(hole), count.decimal()});
  }
  return table;
}

std::string drawing_of_starts(const Job& job) {
  if (job.cases.size() == 1) return job.drawing(job.cases.front().problem);
  return draw(job.notation, job.notation.board().full()) + job.left_out_note();
}

std::string method_line(const CountReport& report) {
  std::vector<std::string> methods;
  for (const CountResult& result : report.results) {
    std::string method = result.method;
    if (result.memo) method += " with memo " + *result.memo;
    if (result.kernel) method += " (" + *result.kernel + ")";
    if (result.resumed_from_level)
      method += fmt::format(" resumed from level {}", *result.resumed_from_level);
    if (!report.ranks.empty()) method += " on " + plural(report.ranks.size(), "rank");
    if (std::ranges::count(methods, method) == 0) methods.push_back(method);
  }
  return fmt::format(
      "{}, {}, {}{}\n", joined(methods, " and "),
      plural(report.results.front().threads.value_or(1), "thread"), describe_seconds(report.seconds),
      report.process ? ", " + describe_bytes(static_cast<double>(report.process->peak_bytes)) : "");
}

}  // namespace

std::string count_csv(const CountReport& report, bool levels) {
  return (levels ? level_table(report, true) : start_table(report, false)).render(Format::kCsv);
}

std::string count_text(const CountReport& report, bool levels, Format format) {
  const Job& job = report.job;
  const bool single = job.cases.size() == 1;
  if (format == Format::kMarkdown)
    return (levels ? level_table(report, !single) : start_table(report, true)).render(format);
  std::vector<std::string> parts{job.heading() + '\n', drawing_of_starts(job),
                                 (single ? one_start(report) : start_table(report, true)).render()};
  if (single && (report.results.front().solutions || report.results.front().winning)) {
    if (const auto why = job.cases.front().problem->why_class_forbids(job.notation))
      parts.push_back(wrapped("There is no solution. " + *why));
  }
  if (levels) parts.push_back(level_table(report, !single).render());
  parts.push_back(method_line(report));
  return joined(parts, "\n");
}

}  // namespace pegs::library
