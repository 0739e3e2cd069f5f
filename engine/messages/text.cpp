// Messages, and operations on their text.
#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/messages/messages.h"

namespace pegs {
namespace {

size_t edit_distance(std::string_view first, std::string_view second) {
  std::vector<size_t> row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : first) {
    size_t diagonal = row[0]++;
    for (size_t at = 1; at < row.size(); ++at) {
      const size_t best =
          std::min({row[at] + 1, row[at - 1] + 1, diagonal + (letter == second[at - 1] ? 0 : 1)});
      diagonal = std::exchange(row[at], best);
    }
  }
  return row.back();
}

absl::string_view for_abseil(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

std::string as_flag(const std::string& name, const std::string& value) {
  const std::string flag = "--" + replaced(name == "work_folder" ? "work_dir" : name, "_", "-");
  return value.empty() ? flag : flag + ' ' + value;
}

Message::Message(std::string_view text) : parts_(text.empty() ? 0 : 1, {std::string(text)}) {}

std::string Message::spelled(const Spelling& spelling) const {
  std::string whole;
  for (const auto& [text, name] : parts_) whole += name.empty() ? text : spelling(name, text);
  return whole;
}

Message& Message::operator+=(const Message& more) {
  parts_.insert(parts_.end(), more.parts_.begin(), more.parts_.end());
  return *this;
}

Message operator+(const Message& first, const Message& second) { return Message(first) += second; }

Message option(std::string_view name, std::string_view value) {
  Message message;
  message.parts_ = {{std::string(value), std::string(name)}};
  return message;
}

Message filled_in(std::string_view pattern, std::initializer_list<Message> arguments) {
  Message message;
  for (const Message& argument : arguments) {
    const size_t place = pattern.find("{}");
    message += pattern.substr(0, place) + argument;
    pattern.remove_prefix(place + 2);
  }
  return message + pattern;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool c1_control =
        byte == 0xc2 && at + 1 < text.size() && static_cast<unsigned char>(text[at + 1]) < 0xa0;
    if (c1_control) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[++at]));
    } else {
      shown += byte < ' ' || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, text[at]);
    }
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  size_t length = std::min<size_t>(text.size(), 80);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;  // Keep UTF-8 whole.
  return "'" + printable(text.substr(0, length)) + (length < text.size() ? "...'" : "'");
}

std::optional<std::string> closest(std::string_view typed, const std::vector<std::string>& names) {
  if (names.empty() || typed.size() > 64) return std::nullopt;
  const auto distance = [lower = lower_case(typed)](const std::string& name) {
    return edit_distance(lower, name);
  };
  std::string best = std::ranges::min(names, {}, distance);
  if (distance(best) > std::min<size_t>(2, best.size() / 2)) return std::nullopt;
  return best;
}

std::string suggest_or_list(std::string_view typed, const std::vector<std::string>& names) {
  const auto best = closest(typed, names);
  return best ? "did you mean '" + *best + "'?" : "choose from " + joined(names);
}

std::string lower_case(std::string_view text) { return absl::AsciiStrToLower(for_abseil(text)); }

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  return absl::StrJoin(items, for_abseil(separator));
}

std::string replaced(std::string_view text, std::string_view part, std::string_view with) {
  return absl::StrReplaceAll(for_abseil(text), {{for_abseil(part), for_abseil(with)}});
}

std::vector<std::string> split(std::string_view text, char separator) {
  return absl::StrSplit(for_abseil(text), separator);
}

std::string_view trimmed(std::string_view text, std::string_view padding) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(padding)));
  return text.substr(0, text.find_last_not_of(padding) + 1);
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
