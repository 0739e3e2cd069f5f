#include "commands/play/reports.h"
#include "commands/report/json.h"
#include "commands/report/picture.h"

namespace pegs::command {
namespace {

Json position_json(const Job& job, size_t played) {
  const Problem& problem = job.positions[played];
  const std::vector<Jump> legal = problem->legal_jumps();
  const char* unsolved = legal.empty() ? "stuck" : "playing";
  Json json{{"position", problem->text()},
            {"state", problem->solved() ? "solved" : unsolved},
            {"moves", problem->moves_in(std::span(job.jumps).first(played))},
            {"legal", jump_names(job.notation, legal)}};
  if (problem->pegs()) json["pegs"] = *problem->pegs();
  return json;
}

}  // namespace

Json GameReport::fields() const {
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
  document["jumps"] = jump_names(notation, job.jumps);
  for (size_t played = 0; played < job.positions.size(); ++played)
    document["positions"].push_back(position_json(job, played));
  if (with_picture) document["svg"] = picture_of(notation, job.positions.front(), job.jumps);
  return document;
}

}  // namespace pegs::command
