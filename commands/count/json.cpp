// A count as JSON.
#include "commands/count/reports.h"

namespace pegs::command {
namespace {

template <class Owner, size_t kCount>
void add_figures(const Owner& owner, const std::array<Figure<Owner>, kCount>& figures, Json& into) {
  for (const auto& [name, member] : figures) {
    if (const auto& figure = owner.*member) into[std::string(name)] = *figure;
  }
}

Json result_json(const Job& job, const Case& one, const CountResult& result) {
  Json json;
  describe_problem(job, one.problem, json);
  json["multiplicity"] = one.multiplicity();
  json.update(figures_json(job, result));
  json["method"] = result.method;
  if (result.confirmed_by) json["confirmed_by"] = *result.confirmed_by;
  if (result.memo) json["memo"] = *result.memo;
  if (result.kernel) json["instruction_set"] = *result.kernel;
  if (result.starts_in_sweep) json["starts_in_sweep"] = *result.starts_in_sweep;
  if (result.resumed_from_level) json["resumed_from_level"] = *result.resumed_from_level;
  json["threads"] = result.threads.value_or(1);
  return json;
}

}  // namespace

Json figures_json(const Job& job, const CountResult& result) {
  Json json = Json::object();
  add_figures(result, kResultFigures, json);
  if (result.solutions_by_finish) {
    Json& by_finish = json["solutions_by_finish"] = Json::object();
    for (const auto& [hole, count] : *result.solutions_by_finish) by_finish[job.notation.name(hole)] = count;
  }
  if (result.solutions_by_moves) {
    Json& by_moves = json["solutions_by_moves"] = Json::object();
    for (const auto& [moves, count] : *result.solutions_by_moves) by_moves[std::to_string(moves)] = count;
    if (!by_moves.empty()) json["fewest_moves"] = result.solutions_by_moves->begin()->first;
  }
  if (result.chance) json["chance"] = *result.chance;
  if (result.levels) {
    Json& levels = json["levels"] = Json::array();
    for (const LevelFigures& level : *result.levels) {
      Json& entry = levels.emplace_back();
      if (level.pegs) entry["pegs"] = *level.pegs;
      add_figures(level, kLevelFigures, entry);
      if (level.chance_ended) entry["chance_ended"] = *level.chance_ended;
    }
  }
  return json;
}

Json CountReport::fields() const {
  Json document = json_record(job);
  if (asked.options.depth) document["depth"] = *asked.options.depth;
  document["results"] = Json::array();
  for (size_t index = 0; const Case& one : job.cases)
    document["results"].push_back(result_json(job, one, results[index++]));
  for (size_t index = 0; const Case& one : job.cases) {
    const std::optional<Count>& solutions = results[index++].solutions;
    if (!solutions) continue;
    for (const Hole hole : one.alike.holes())
      document["solutions_by_start"][job.notation.name(hole)] = *solutions;
  }
  if (unfinished) unfinished->add_to(document);
  if (!unfinished) add_figures(total, kResultFigures, document["total"] = Json::object());
  document["seconds"] = seconds;
  if (process) {
    document["processor_seconds"] = process->processor_seconds;
    document["peak_memory_bytes"] = process->peak_bytes;
  }
  for (const CountResult& result : results) {
    if (result.resumed_from_level) document["resumed_from_level"] = *result.resumed_from_level;
  }
  for (const RankCosts& rank : ranks) {
    document["ranks"].push_back({{"peak_memory_bytes", rank.peak_bytes},
                                 {"bytes_sent", rank.bytes_sent},
                                 {"waiting_seconds", rank.waiting_seconds}});
  }
  return document;
}

}  // namespace pegs::command
