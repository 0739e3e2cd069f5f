// Messages that name options.
#include "engine/messages/messages.h"

namespace pegs {

std::string as_flag(const std::string& name, const std::string& value) {
  const std::string flag = "--" + replaced(name == "work_folder" ? "work_dir" : name, "_", "-");
  return value.empty() ? flag : flag + ' ' + value;
}

std::string Message::spelled(const Spelling& spelling) const {
  std::string whole;
  for (const auto& [text, name] : parts_) whole += name.empty() ? text : spelling(name, text);
  return whole;
}

Message& Message::operator+=(const Message& more) {
  parts_.insert(parts_.end(), more.parts_.begin(), more.parts_.end());
  return *this;
}

Message option(std::string_view name, std::string_view value) {
  Message message(value);
  message.parts_.front().option = name;
  return message;
}

Message format_message(std::string_view pattern, std::initializer_list<Message> arguments) {
  Message message;
  for (const Message& argument : arguments) {
    const size_t place = pattern.find("{}");
    message += pattern.substr(0, place) + argument;
    pattern.remove_prefix(place + 2);
  }
  return message + pattern;
}

}  // namespace pegs
