#include "commands/report/json.h"

#include "commands/report/version.h"
#include "engine/messages/quoting.h"
#include "engine/messages/text.h"
#include "formats/drawing.h"

namespace pegs::command {
namespace {

constexpr std::array kLimitNames{"", "memory", "disk", "time", "nodes", "size"};

}  // namespace

std::string hole_key(const Notation& notation, Hole hole) {
  return notation.first_number() ? number_key(hole.index + *notation.first_number()) : notation.name(hole);
}

Json json_document() { return {{"schema", kSchema}, {"version", version()}, {"commit", commit()}}; }

Json json_document(const Job& job) {
  const Board& board = job.notation.board();
  Json document = json_document();
  document["board"] = {
      {"name", job.name}, {"holes", board.size()}, {"lattice", lattice_name(board.lattice())}};
  if (!job.left_out.empty()) document["board"]["left_out"] = left_out_json(job.left_out);
  return document;
}

Json json_record(const Job& job) {
  const Board& board = job.notation.board();
  Json document = json_document(job);
  document["board"]["diagram"] = write_diagram(board, board.full());
  if (const auto first = job.notation.first_number()) document["board"]["numbers"] = *first;
  return document;
}

Json left_out_json(std::span<const Line> lines) {
  Json json;
  for (const auto& [number, text] : lines) json.push_back({{"line", number}, {"text", printable(text)}});
  return json;
}

Json error_fields(const Error& error) {
  constexpr std::array kKinds{"input", "limit", "interrupted", "fault"};
  Json fields{{"kind", kKinds[static_cast<size_t>(error.kind())]}, {"message", error.what()}};
  if (error.limit() != Error::Limit::kNone)
    fields.update({{"limit", kLimitNames[static_cast<size_t>(error.limit())]}, {"cause", error.cause()}});
  return fields;
}

void describe_limit(const LimitReached& limit, Json& into) {
  into.update({{"reason", limit.what()},
               {"limit", kLimitNames[static_cast<size_t>(public_kind(limit))]},
               {"cause", limit.cause()}});
}

Error UnfinishedStarts::error(const std::string& finished) const {
  std::vector<std::string> names;
  names.reserve(starts.size());
  for (const std::vector<std::string>& holes : starts) names.push_back(joined(holes, ","));
  return {Error::Kind::kLimit,
          limit.what() + (". Unfinished: " + joined(names, " ")),
          {public_kind(limit), limit.cause(), finished}};
}

void UnfinishedStarts::add_to(Json& document) const {
  document.update({{"unfinished", starts}, {"error", error_fields(error())}});
}

void describe_problem(const Job& job, const Problem& problem, Json& into) {
  into["start"] = job.vacancies(problem);
  into["finish"] = job.finish(problem);
  if (const auto row = problem->row()) into["position"] = *row;
}

std::vector<std::string> jump_names(const Notation& notation, std::span<const Jump> jumps) {
  std::vector<std::string> names;
  names.reserve(jumps.size());
  for (const Jump& jump : jumps) names.push_back(notation.name(jump));
  return names;
}

std::string as_valid_utf8(std::string_view text) { return Json::parse(to_text(Json(text), true)); }

}  // namespace pegs::command
