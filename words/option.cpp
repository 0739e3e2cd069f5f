#include "words/option.h"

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

std::string with_options(std::string_view text) {
  std::string marked;
  for (size_t at = 0; (at = text.find("--")) != std::string_view::npos;) {
    marked += text.substr(0, at);
    const size_t end = std::min(text.find_first_of(" ,;", at), text.size());
    const std::string_view name = text.substr(at + 2, end - at - 2);
    text.remove_prefix(end);
    size_t length = text.starts_with(" '") || text.starts_with(" {") ? 3 : 0;
    for (const std::string_view lattice : {" square", " triangular"})
      length = text.starts_with(lattice) ? lattice.size() - 1 : length;
    marked += option(name, length == 0 ? "" : text.substr(1, length));
    text.remove_prefix(length == 0 ? 0 : length + 1);
  }
  return marked.append(text);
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
