#include "formats/text.h"

#include <absl/strings/str_split.h>
#include <iconv.h>
#include <unicode/ucsdet.h>

#include <map>
#include <regex>
#include <span>

namespace pegs {
namespace {

// ICU finds UTF-8 and UTF-16. It tells other encodings apart by their language, and a diagram has none.
std::string encoding_of(std::string_view bytes) {
  constexpr int kMerelyPossible = 10;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), std::min<size_t>(bytes.size(), INT32_MAX), &status);
  int count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const UCharsetMatch* match : std::span(matches, count)) {
    const std::string_view name = ucsdet_getName(match, &status);
    if (name.starts_with("UTF") && ucsdet_getConfidence(match, &status) > kMerelyPossible)
      return std::string(name);
  }
  return "WINDOWS-1252";
}

std::string_view plain_form(std::string_view letter, bool quoted) {
  const auto is_among = [&](std::string_view letters) { return letters.find(letter) != kNowhere; };
  if (is_among("\x1a\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f")) return "";
  if (is_among("\u00a0\u202f\u3000") || (letter >= "\u2000" && letter <= "\u200a")) return " ";
  return is_among("“”") && !quoted ? "\"" : is_among("‘’") ? "'" : letter;
}

}  // namespace

std::string decode(const std::string& bytes) {
  iconv_t converter = iconv_open("UTF-8", encoding_of(bytes).c_str());
  std::string text(3 * bytes.size(), '\0');
  char *from = const_cast<char*>(bytes.data()), *to = text.data();
  size_t unread = bytes.size(), unwritten = text.size();
  if (reinterpret_cast<ssize_t>(converter) != -1) {
    iconv(converter, &from, &unread, &to, &unwritten);
    iconv_close(converter);
  }
  text.resize(text.size() - unwritten);
  if (unread > 0 || text.find('\0') != kNowhere)
    throw InputError("the input is not text; save it as plain text or CSV, in UTF-8");
  return text;
}

std::vector<Line> decode_lines(std::string_view bytes) {
  if (bytes.size() > kMostInputBytes) throw InputError("the input is over the limit of 1 MiB");
  const std::string text = decode(std::string(bytes));
  std::vector<Line> lines{{1, {}}};
  bool quoted = false;
  for (std::string_view previous; const std::string_view letter : characters_of(text)) {
    quoted = letter != "\r" && letter != "\n" && quoted != (letter == "\"" && previous != "\\");
    if (letter != "\r" && letter != "\n" && letter != "\u2028") {
      lines.back().text += plain_form(letter, quoted);
    } else if (letter != "\n" || previous != "\r") {
      lines.push_back({lines.back().number + 1, {}});
    }
    previous = letter;
  }
  return lines;
}

Words words_of(std::string_view text, std::string_view between) {
  const absl::string_view whole(text.data(), text.size()), separators(between.data(), between.size());
  Words words;
  for (const absl::string_view word : absl::StrSplit(whole, absl::ByAnyChar(separators), absl::SkipEmpty()))
    words.emplace_back(word.data(), word.size());
  return words;
}

char delimiter_of(std::string_view row) {
  for (const char delimiter : {'\t', ';', '|', ','}) {
    if (fields_of(row, delimiter).size() > 1) return delimiter;
  }
  return ' ';
}

Words fields_of(std::string_view row, char delimiter) {
  Words fields;
  bool quoted = false, enclosed = false;
  for (size_t first = 0, at = 0; at <= row.size(); ++at) {
    const char letter = at < row.size() ? row[at] : delimiter;
    quoted ^= letter == '"';
    enclosed = letter == '(' || (enclosed && letter != ')');
    if (at < row.size() && (quoted || enclosed || letter != delimiter)) continue;
    if (delimiter != ' ' || at > first) fields.push_back(row.substr(first, at - first));
    first = at + 1;
  }
  return fields;
}

std::vector<Line> left_out_of(const std::vector<Line>& lines, const std::set<int>& read) {
  std::vector<Line> rest;
  for (const Line& line : lines) {
    if (!read.contains(line.number) && !has_only(line.text, " \t,;\"'[]{}()"))
      rest.push_back({line.number, std::string(trimmed(line.text, " \t"))});
  }
  return rest;
}

Words Pattern::groups(std::string_view text) const {
  thread_local std::map<const char*, std::regex> compiled;  // On first use, since most runs read no file.
  const std::regex& regex = compiled.try_emplace(source, source, std::regex::icase).first->second;
  std::cmatch match;
  std::regex_search(text.begin(), text.end(), match, regex, std::regex_constants::match_continuous);
  Words found(match.size());
  std::ranges::transform(match, found.begin(), [](auto it) { return std::string_view(it.first, it.second); });
  return found;
}

InputError error_at(const Line& line, const Message& cause, const char* at) {
  const size_t before = at == nullptr ? 0 : characters_of({line.text.data(), at}).size();
  return InputError{format_message("line {}, column {}: {}", line.number, before + 1, cause)};
}

}  // namespace pegs
