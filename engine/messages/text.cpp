#include "engine/messages/text.h"

namespace pegs {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) text.append(&item == items.data() ? "" : separator).append(item);
  return text;
}

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> letters;
  for (size_t first = 0, end = 1; first < text.size(); first = end++) {
    while (end < text.size() && (text[end] & 0xc0) == 0x80) ++end;
    letters.push_back(text.substr(first, end - first));
  }
  return letters;
}

std::string wrapped(std::string_view paragraph) {
  constexpr size_t kWidth = 79;
  std::string text;
  while (paragraph.size() > kWidth) {
    const size_t space = paragraph.rfind(' ', kWidth);
    if (space == std::string_view::npos) break;
    text.append(paragraph.substr(0, space)).push_back('\n');
    paragraph.remove_prefix(space + 1);
  }
  return text.append(paragraph) + '\n';
}

}  // namespace pegs
