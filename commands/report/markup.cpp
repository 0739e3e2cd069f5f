#include "commands/report/markup.h"

#include <map>

#include "commands/report/json.h"

namespace pegs::command {

std::string as_markup(std::string_view text) {
  static const std::map<char, std::string> kEscapes{{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}};
  std::string escaped;
  for (const char letter : as_valid_utf8(text))
    escaped += kEscapes.contains(letter) ? kEscapes.at(letter) : std::string(1, letter);
  return escaped;
}

}  // namespace pegs::command
