#include "commands/report/json.h"

#include <cmath>

#include "formats/formats.h"

void pegs::to_json(command::Json& json, const Count& count) {
  const std::string digits = count.decimal();
  json = command::Json::binary({digits.begin(), digits.end()});
}

namespace pegs::command {
namespace {

constexpr std::array kLimitNames{"", "memory", "disk", "time", "nodes", "size"};

bool same_figure(const Json& expected, const Json& computed) {
  if (!expected.is_number_float() || !computed.is_number()) return expected == computed;
  return std::abs(computed.get<double>() - expected.get<double>()) <= 2e-9 * std::abs(expected.get<double>());
}

// NOLINTNEXTLINE(misc-no-recursion)
void add_differences(const Json& expected, const Json& computed, const std::string& path,
                     std::vector<Difference>& found) {
  const std::string prefix = path.empty() ? "" : path + ".";
  if (expected.is_array() && computed.is_array()) {
    for (size_t index = 0; index < std::max(expected.size(), computed.size()); ++index) {
      add_differences(index < expected.size() ? expected[index] : Json(),
                      index < computed.size() ? computed[index] : Json(), prefix + std::to_string(index),
                      found);
    }
  } else if (expected.is_object() && computed.is_object()) {
    for (const auto& [name, value] : expected.items())
      add_differences(value, computed.value(name, Json()), prefix + name, found);
    for (const auto& [name, value] : computed.items()) {
      if (!expected.contains(name)) found.push_back({prefix + name, Json(), value});
    }
  } else if (!same_figure(expected, computed)) {
    found.push_back({path, expected, computed});
  }
}

}  // namespace

std::optional<std::string> count_in(const Json& field) {
  if (!field.is_binary()) return std::nullopt;
  return std::string(field.get_binary().begin(), field.get_binary().end());
}

Json as_plain_json(const Json& fields) {  // NOLINT(misc-no-recursion)
  if (!fields.is_structured()) return fields.is_binary() ? Json(*count_in(fields)) : fields;
  Json plain(fields.type());
  for (const auto& item : fields.items())
    (fields.is_array() ? plain.emplace_back() : plain[item.key()]) = as_plain_json(item.value());
  return plain;
}

// Bytes that are not UTF-8, as a file's name may have, become U+FFFD.
std::string to_text(const Json& fields, bool one_line) {
  return as_plain_json(fields).dump(one_line ? -1 : 2, ' ', false, Json::error_handler_t::replace) + '\n';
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
               {"cause", limit.cause().spelled()}});
}

Error UnfinishedStarts::error(const std::string& finished) const {
  const auto names = strings_of(starts, [](const auto& holes) { return joined(holes, ","); });
  return {Error::Kind::kLimit,
          limit.what() + (". Unfinished: " + joined(names, " ")),
          {public_kind(limit), limit.cause().spelled(), finished}};
}

void UnfinishedStarts::add_to(Json& document) const {
  document.update({{"unfinished", starts}, {"error", error_fields(error())}});
}

void describe_problem(const Job& job, const Problem& problem, Json& into) {
  into["start"] = job.vacancies(problem);
  into["finish"] = job.finish(problem);
  if (const auto row = problem->row()) into["position"] = *row;
}

std::optional<Json> saved_result_in(const Input& input) {
  return input.with([](const std::string& bytes) -> std::optional<Json> {
    const auto shallow = [](int depth, Json::parse_event_t, Json&) {
      return depth < 8 ? true : throw InputError("the JSON is nested too deeply");
    };
    const std::string text = decode(bytes);
    if (text.find("\"schema\"") == std::string::npos) return std::nullopt;
    Json json = Json::parse(text, shallow, false);
    if (!json.is_object() || !json.contains("schema")) return std::nullopt;
    if (json["schema"] != kSchema)
      throw InputError("the JSON has a schema that this version of Pegs does not know");
    return json;
  });
}

std::string saved_start(const Json& result, int holes) {
  const auto vacancies = result.at("start").get<std::vector<std::string>>();
  return vacancies.empty() ? std::string(holes, 'x') : joined(vacancies, ",");
}

std::vector<Difference> differences(const Json& expected, const Json& computed, const std::string& path) {
  std::vector<Difference> found;
  add_differences(as_plain_json(expected), as_plain_json(computed), path, found);
  return found;
}

std::string figure_in_words(const Json& figure) {
  if (figure.is_null()) return "nothing";
  if (figure.is_structured()) return plural(figure.flatten().size(), "figure");
  return figure.is_string() ? printable(figure.get<std::string>()) : figure.dump();
}

}  // namespace pegs::command
