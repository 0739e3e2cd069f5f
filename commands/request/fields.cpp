#include "commands/request/fields.h"

void pegs::to_json(command::Json& json, const Count& count) {
  const std::string digits = count.decimal();
  json = command::Json::binary({digits.begin(), digits.end()});
}

namespace pegs::command {
namespace {

constexpr char kNumberMark = '\x01';  // No name has it.

}  // namespace

std::optional<std::string> count_in(const Json& field) {
  if (!field.is_binary()) return std::nullopt;
  return std::string(field.get_binary().begin(), field.get_binary().end());
}

std::string number_key(int number) { return kNumberMark + std::to_string(number); }

std::optional<int> number_in_key(std::string_view key) {
  return key.starts_with(kNumberMark) ? std::optional(std::stoi(std::string(key.substr(1)))) : std::nullopt;
}

Json as_plain_json(const Json& fields) {  // NOLINT(misc-no-recursion)
  if (!fields.is_structured()) return fields.is_binary() ? Json(*count_in(fields)) : fields;
  Json plain(fields.type());
  for (const auto& item : fields.items()) {
    Json& own = fields.is_array() ? plain.emplace_back()
                                  : plain[item.key().substr(number_in_key(item.key()) ? 1 : 0)];
    own = as_plain_json(item.value());
  }
  return plain;
}

std::string to_text(const Json& fields, bool one_line) {
  return as_plain_json(fields).dump(one_line ? -1 : 2, ' ', false, Json::error_handler_t::replace) +
         '\n';  // A file's name may not be UTF-8.
}

}  // namespace pegs::command
