// A count as text, Markdown and CSV.
#include <fmt/format.h>

#include <algorithm>

#include "commands/count/reports.h"
#include "commands/report/table.h"

namespace pegs::command {
namespace {

std::string spaced(std::string_view name) { return replaced(name, "_", " "); }

template <class Owner, size_t kCount>
Table figure_table(std::vector<Table::Column> columns, const std::array<Figure<Owner>, kCount>& figures,
                   const std::vector<Table::Column>& last) {
  for (const auto& figure : figures) columns.push_back({spaced(figure.name)});
  columns.insert(columns.end(), last.begin(), last.end());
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

bool asks_chance(const CountReport& report) { return report.asked.options.question == Question::kChance; }

std::string chance_cell(double chance, bool for_people) {
  return !for_people ? fmt::format("{}", chance) : chance == 0 ? "0" : fmt::format("{:.6g}%", 100 * chance);
}

// "1 in 146"
std::string odds(double chance) {
  if (chance == 0) return "never";
  const double games = 1 / chance;
  return "1 in " +
         (games < 100 || games > 1e9 ? fmt::format("{:.3g}", games) : grouped(fmt::format("{:.0f}", games)));
}

Table start_table(const CountReport& report, bool for_people) {
  const Job& job = report.job;
  std::vector<Table::Column> last;
  if (asks_chance(report)) last = {{"chance"}, {"odds"}};
  Table table = figure_table({{"board", kWords}, {"start", kWords}, {"finish", kWords}, {"multiplicity"}},
                             kResultFigures, last);
  for (size_t index = 0; const Case& one : job.cases) {
    const CountResult& result = report.results[index++];
    auto row = figure_row({for_people ? "" : job.name, job.start(one.problem), job.finish(one.problem),
                           std::to_string(one.multiplicity())},
                          result, kResultFigures);
    if (result.chance) row.insert(row.end(), {chance_cell(*result.chance, for_people), odds(*result.chance)});
    table.add(row);
  }
  const bool any_total = report.total.games || report.total.solutions || report.total.sequences;
  if (for_people && any_total) table.add(figure_row({"", "total", "", ""}, report.total, kResultFigures));
  return table;
}

// Each start's solutions, by their last hole or by their moves.
Table solution_table(const CountReport& report, bool name_starts) {
  const bool by_moves = report.asked.options.question == Question::kMoves;
  Table table({{"start", kWords},
               by_moves ? Table::Column{"moves"} : Table::Column{"finish", kWords},
               {"solutions"}});
  for (size_t index = 0; const CountResult& result : report.results) {
    const Problem& problem = report.job.cases[index++].problem;
    const std::string start = name_starts ? report.job.start(problem) : "";
    for (const auto& [moves, count] : result.solutions_by_moves.value_or(std::map<int, Count>()))
      table.add({start, std::to_string(moves), count.decimal()});
    for (const auto& [hole, count] : result.solutions_by_finish.value_or(std::map<Hole, Count>()))
      table.add({start, report.job.notation.name(hole), count.decimal()});
  }
  return table;
}

Table level_table(const CountReport& report, bool name_starts, bool for_people) {
  Table table = figure_table({{"start", kWords}, {"jumps"}, {"pegs"}}, kLevelFigures,
                             std::vector<Table::Column>(asks_chance(report) ? 1 : 0, {"chance ended"}));
  for (size_t index = 0; const CountResult& result : report.results) {
    const std::string start = report.job.start(report.job.cases[index++].problem);
    if (!result.levels) continue;
    for (int jumps = 0; const LevelFigures& level : *result.levels) {
      auto row = figure_row(
          {name_starts ? start : "", std::to_string(jumps++), level.pegs ? std::to_string(*level.pegs) : ""},
          level, kLevelFigures);
      if (level.chance_ended) row.push_back(chance_cell(*level.chance_ended, for_people));
      table.add(row);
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
    if (name == "sequences") label += " of " + plural(report.asked.options.depth.value_or(0), "jump");
    table.add({label, figure->decimal()});
    if (name != "solutions" || !result.solutions_by_finish || problem->finish()) continue;
    for (const auto& [hole, count] : *result.solutions_by_finish)
      table.add({"  in " + notation.name_in_full(hole), count.decimal()});
  }
  if (result.chance) {
    table.add({"chance of winning at random, " + problem->goal_in_words(notation), odds(*result.chance)});
    table.add({"", chance_cell(*result.chance, true)});
  }
  if (result.solutions_by_moves && !result.solutions_by_moves->empty())
    table.add({"fewest moves", std::to_string(result.solutions_by_moves->begin()->first)});
  return table;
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
    if (result.confirmed_by) method += ", confirmed by " + *result.confirmed_by;
    if (std::ranges::count(methods, method) == 0) methods.push_back(method);
  }
  return fmt::format(
      "{}, {}, {}{}\n", joined(methods, " and "),
      plural(report.results.front().threads.value_or(1), "thread"), describe_seconds(report.seconds),
      report.process ? ", " + describe_bytes(static_cast<double>(report.process->peak_bytes)) : "");
}

}  // namespace

std::string CountReport::text(Format format) const {
  const CountReport& report = *this;
  if (job.cases.empty()) return "";
  const bool single = job.cases.size() == 1 && !report.unfinished;
  const bool csv = format == Format::kCsv;
  std::vector<std::string> details;
  if (asked.levels || (asks_chance(report) && single && format == Format::kText))
    details.push_back(level_table(report, csv || !single, !csv).render(format));
  if (asked.by_finish || report.asked.options.question == Question::kMoves)
    details.push_back(solution_table(report, csv || !single).render(format));
  if (format != Format::kText)
    return details.empty() ? start_table(report, !csv).render(format) : joined(details, "\n");
  std::vector<std::string> parts{job.heading() + '\n', job.drawing_of_starts(single),
                                 (single ? one_start(report) : start_table(report, true)).render()};
  if (single && (report.results.front().solutions || report.results.front().winning || asks_chance(report))) {
    if (const auto why = job.cases.front().problem->why_class_forbids(job.notation))
      parts.push_back(wrapped("There is no solution. " + *why));
  }
  parts.insert(parts.end(), details.begin(), details.end());
  std::erase(parts, "");
  parts.push_back(method_line(report));
  return joined(parts, "\n");
}

}  // namespace pegs::command
