// The command "boards".
#include <fmt/format.h>

#include "commands/commands.h"
#include "commands/report/json.h"
#include "commands/report/table.h"
#include "engine/named_boards.h"

namespace pegs::command {
namespace {

struct BoardsReport : Report {
  std::vector<std::pair<NamedBoard, Job>> boards;

  Json fields() const override {
    Json document = json_document();
    for (const auto& [named, job] : boards) {
      document["boards"].push_back({{"name", named.name},
                                    {"parameters", named.parameters},
                                    {"usual_size", named.usual},
                                    {"holes", job.notation.board().size()},
                                    {"lattice", lattice_name(job.notation.board().lattice())},
                                    {"start", job.vacancies(job.positions.front())},
                                    {"description", named.summary}});
    }
    return document;
  }

  std::string text(Format format) const override {
    Table table({{"name", kWords},
                 {"usual size", kWords},
                 {"holes"},
                 {"lattice", kWords},
                 {"start", kWords},
                 {"description", kWords}});
    for (const auto& [named, job] : boards) {
      const Board& board = job.notation.board();
      table.add({fmt::format("{}{}{}", named.name, named.parameters.empty() ? "" : ":", named.parameters),
                 std::string(named.usual), std::to_string(board.size()),
                 std::string(lattice_name(board.lattice())), job.vacancies(job.positions.front()).front(),
                 std::string(named.summary)});
    }
    return table.render(format);
  }
};

}  // namespace

Status run_boards(const Arguments& /*arguments*/, RequestContext& context) {
  BoardsReport report;
  for (const NamedBoard& named : named_boards())
    report.boards.emplace_back(named, load_job({.board = std::string(named.name)}, context));
  return context.show(report);
}

}  // namespace pegs::command
