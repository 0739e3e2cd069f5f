#include "commands/report/saved_result.h"

#include "commands/report/json.h"
#include "engine/messages/text.h"

namespace pegs::command {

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

}  // namespace pegs::command
