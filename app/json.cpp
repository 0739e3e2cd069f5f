#include "app/json.h"

#include "app/version.h"
#include "engine/suggest.h"

namespace pegs::app {

Json json_document() { return {{"schema", kSchema}, {"version", version()}, {"commit", commit()}}; }

Json json_document(const Job& job) {
  const Board& board = job.notation.board();
  Json document = json_document();
  document["board"] = {
      {"name", job.name}, {"holes", board.size()}, {"lattice", lattice_name(board.lattice())}};
  for (const auto& [number, text] : job.left_out)
    document["board"]["left_out"].push_back({{"line", number}, {"text", printable(text)}});
  return document;
}

void describe_problem(const Job& job, const Problem& problem, Json& into) {
  into["start"] = job.vacancies(problem);
  into["finish"] = job.finish(problem);
  if (const auto* frogs = std::get_if<FrogProblem>(&problem)) into["position"] = frogs->text(frogs->start);
}

std::string to_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) +
         '\n';  // A file's name may not be UTF-8.
}

}  // namespace pegs::app
