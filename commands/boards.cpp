// The command "boards".
#include "commands/commands.h"
#include "commands/report/json.h"
#include "commands/report/table.h"
#include "engine/puzzle.h"

namespace pegs::command {

Status run_boards(const Arguments& arguments, RequestContext& context) {
  Json document = json_document();
  Table table({{"name", kWords},
               {"usual size", kWords},
               {"holes"},
               {"lattice", kWords},
               {"start", kWords},
               {"description", kWords}});
  for (const NamedBoard& named : named_boards()) {
    const Job job = load_job({.board = std::string(named.name)}, context);
    const Board& board = job.notation.board();
    const std::vector<std::string> start = job.vacancies(job.positions.front());
    document["boards"].push_back({{"name", named.name},
                                  {"parameters", named.parameters},
                                  {"usual_size", named.usual},
                                  {"holes", board.size()},
                                  {"lattice", lattice_name(board.lattice())},
                                  {"start", start},
                                  {"description", named.summary}});
    table.add({std::string(named.name).append(named.parameters.empty() ? "" : ":").append(named.parameters),
               std::string(named.usual), std::to_string(board.size()),
               std::string(lattice_name(board.lattice())), start.front(), std::string(named.summary)});
  }
  return context.show_fields(document, table.render(arguments.format));
}

}  // namespace pegs::command
