// The commands "game", for a board and each position of the jumps played on it, and "puzzle".
#include <random>

#include "commands/commands.h"
#include "commands/report/json.h"
#include "formats/formats.h"
#include "solve/solver.h"

namespace pegs::command {
namespace {

Json position_json(const Job& job, size_t played) {
  const Problem& problem = job.positions[played];
  const std::vector<Jump> legal = problem->legal_jumps();
  const char* unsolved = legal.empty() ? "stuck" : "playing";
  Json json{{"position", problem->text()},
            {"state", problem->solved() ? "solved" : unsolved},
            {"moves", problem->moves_in(std::span(job.jumps).first(played))},
            {"legal", job.notation.names(legal)}};
  if (problem->pegs()) json["pegs"] = *problem->pegs();
  return json;
}

}  // namespace

Json game_fields(const Job& job, const Arguments& arguments, RequestContext& /*context*/) {
  const Notation& notation = job.notation;
  Json document = json_document(job);
  describe_problem(job, job.positions.front(), document);
  document["kind"] = job.only_problem("a game")->kind();
  document["id"] = job.positions.front()->id();
  document["ruled_out"] = job.positions.front()->why_class_forbids(notation).has_value();
  for (const Hole hole : notation.board().holes()) {
    const Cell cell = notation.board().cell(hole);
    document["holes"].push_back({{"name", notation.name(hole)}, {"row", cell.row}, {"column", cell.column}});
  }
  document["jumps"] = notation.names(job.jumps);
  for (size_t played = 0; played < job.positions.size(); ++played)
    document["positions"].push_back(position_json(job, played));
  if (arguments.picture) document["svg"] = picture_of(notation, job.positions.front(), job.jumps);
  return document;
}

Json puzzle_fields(const Job& job, const Arguments& arguments, RequestContext& context) {
  PegProblem problem = job.only_pegs("a new puzzle");
  const int pegs = arguments.pegs.value();
  Run run(context.resources(arguments.resources));
  const auto start = new_puzzle(problem, pegs, arguments.seed.value_or(std::random_device()()), run);
  if (!start)
    throw InputError("no position of " + plural(pegs, "peg") + " that can be solved was found; try fewer");
  problem.start = *start;
  Json document = json_document(job);
  describe_problem(job, problem, document);
  return document;
}

}  // namespace pegs::command
