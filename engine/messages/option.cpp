#include "engine/messages/option.h"

#include <algorithm>

namespace pegs {
namespace {

constexpr char kOpen = '\x01';
constexpr char kBetween = '\x02';
constexpr char kClose = '\x03';

// The text up to the mark, which is then taken off the front of `rest` together with it.
std::string take_until(char mark, std::string_view& rest) {
  std::string taken(rest.substr(0, rest.find(mark)));
  rest.remove_prefix(std::min(rest.size(), taken.size() + 1));
  return taken;
}

}  // namespace

std::string option(std::string_view name, std::string_view value) {
  return (kOpen + std::string(name) + kBetween).append(value) + kClose;
}

std::string spelled(std::string_view message, const Spelling& spelling) {
  std::string text = take_until(kOpen, message);
  while (!message.empty()) {
    const std::string name = take_until(kBetween, message);
    text += spelling(name, take_until(kClose, message));
    text += take_until(kOpen, message);
  }
  return text;
}

std::string as_flag(const std::string& name, const std::string& value) {
  std::string flag = "--" + (name == "work_folder" ? "work_dir" : name);
  std::ranges::replace(flag, '_', '-');
  return value.empty() ? flag : flag + ' ' + value;
}

}  // namespace pegs
