#include "engine/reading/rows.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "engine/notation.h"
#include "engine/reading/symbols.h"
#include "words/quoting.h"
#include "words/text.h"

namespace pegs {
namespace {

constexpr std::u32string_view kPunctuation = U" \t,;|\"'";
constexpr std::u32string_view kPunctuationAndBrackets = U" \t,;|\"'[]{}()";

bool is_letter(char32_t code) {
  return ((code | 0x20) >= 'a' && (code | 0x20) <= 'z') || (code >= 0xc0 && code < 0x2000) ||
         (code >= 0x3040 && code < 0xd800);
}

// The runs of characters between spaces and delimiters.
std::vector<std::u32string_view> words_of(std::u32string_view text,
                                          std::u32string_view between = kPunctuation) {
  std::vector<std::u32string_view> words;
  for (size_t first = text.find_first_not_of(between); first < text.size();) {
    const size_t end = std::min(text.size(), text.find_first_of(between, first));
    words.push_back(text.substr(first, end - first));
    first = text.find_first_not_of(between, end);
  }
  return words;
}

// Whether the labels count up or down by one: 1 2 3, 7 6 5 or a b c.
bool is_run(const std::vector<std::string>& labels) {
  const auto counts = [&](int first, int step, bool letters) {
    for (const std::string& label : labels) {
      if (first < 0 || lower_case(label) != (letters ? column_name(first) : std::to_string(first)))
        return false;
      first += step;
    }
    return true;
  };
  const int last = static_cast<int>(labels.size()) - 1;
  return counts(0, 1, true) || counts(0, 1, false) || counts(1, 1, false) || counts(last, -1, false) ||
         counts(last + 1, -1, false);
}

// What a spreadsheet or a program writes where a number should be.
bool is_broken_cell(std::u32string_view word) {
  constexpr std::array<std::string_view, 10> kBroken{"nan",     "inf",     "infinity", "#n/a",  "#ref!",
                                                     "#div/0!", "#value!", "#name?",   "#num!", "#null!"};
  return std::ranges::count(kBroken, lower_case(to_utf8(word))) > 0;
}

// A line drawn with these characters.
bool is_stroke(std::u32string_view word, std::u32string_view characters) {
  return word.size() >= 3 && word.find_first_not_of(characters) == std::u32string_view::npos;
}

// The text after the mark, if the line starts as a comment does. '#' and ';' may also start a row.
std::optional<std::u32string_view> after_comment_mark(std::u32string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(U" \t\"")));
  if (text.starts_with(U"//")) return text.substr(2);
  if (text.starts_with('#') || text.starts_with('%') || text.starts_with(U"; ")) return text.substr(1);
  return std::nullopt;
}

class LineSorter {
 public:
  explicit LineSorter(const ReadOptions& options) : options_(options) {}

  bool has_stranger(const std::vector<std::string>& labels) const {
    return std::ranges::any_of(labels, [&](const std::string& label) { return !is_symbol(label, options_); });
  }

  bool is_ruler(const Line& line) const {
    std::vector<std::string> labels;
    const auto words = words_of(line.text);
    labels.reserve(words.size());
    for (const std::u32string_view word : words) labels.push_back(to_utf8(word));
    if (words.size() == 1) {
      labels.clear();
      for (const char32_t& letter : words[0]) labels.push_back(to_utf8({&letter, 1}));
    }
    return is_run(labels) && has_stranger(labels);
  }

  // A mistyped row must never pass for prose, or it would be dropped and another board read.
  bool is_prose(const Line& line) const {
    const auto words = words_of(line.text, kPunctuationAndBrackets);
    if (std::ranges::any_of(words, is_broken_cell)) return false;
    if (is_comment(line)) return true;
    const auto [cells, letters, others] = tally(words);
    if (2 * cells > words.size() || (words.size() == 1 && others >= letters)) return false;
    return letters >= 3 && 3 * letters >= cells + others;
  }

  // Code fences, and the lines of a frame or of a Markdown table.
  static bool is_decoration(const Line& line, bool framed) {
    if (line.text.find(U"```") != std::u32string::npos || line.text.starts_with(U"sep=")) return true;
    if (line.text.find_first_not_of(U" \t=_~") == std::u32string::npos)
      return line.text.find(U"===") != std::u32string::npos;
    if (!framed || line.text.find(U"---") == std::u32string::npos) return false;
    const bool has_bar = line.text.find('|') != std::u32string::npos;
    return line.text.find_first_not_of(has_bar ? U" -|:" : U" -+") == std::u32string::npos &&
           (!has_bar || std::ranges::count(line.text, U'|') > 2);
  }

 private:
  struct Tally {
    size_t cells = 0;    // Words that are symbols.
    size_t letters = 0;  // In the other words: the letters that are no symbol,
    size_t others = 0;   // and the rest.
  };

  Tally tally(const std::vector<std::u32string_view>& words) const {
    Tally found;
    for (const std::u32string_view word : words) {
      if (is_symbol(to_utf8(word), options_)) {
        ++found.cells;
        continue;
      }
      for (const char32_t& letter : word)
        ++(is_letter(letter) && !is_symbol(to_utf8({&letter, 1}), options_) ? found.letters : found.others);
    }
    return found;
  }

  // One stray letter may be a slip in a row, unless it is in a lone word after the mark: "# Box".
  bool is_comment(const Line& line) const {
    const auto text = after_comment_mark(line.text);
    if (!text) return false;
    const auto words = words_of(*text, kPunctuationAndBrackets);
    const Tally found = tally(words);
    if (found.letters >= 2) return true;
    if (!text->starts_with(' ') || words.size() != 1 || words[0].size() == 1) return false;
    return found.letters > 0 || is_stroke(words[0], U"-=_~");
  }

  const ReadOptions& options_;
};

// Dashes right under a title could also be a row of empty holes, unless the other rows do without them.
// Any that close the diagram go with them.
void drop_underline(std::vector<Line>& rows) {
  const auto is_rule = [](const Line& line) {
    const auto words = words_of(line.text);
    return words.size() == 1 && is_stroke(words[0], U"-");
  };
  if (!is_rule(rows.front())) return;
  if (rows.size() > 1 && is_rule(rows.back())) rows.pop_back();
  std::set<char32_t> symbols;
  for (const Line& row : std::span(rows).subspan(1)) symbols.insert(row.text.begin(), row.text.end());
  std::erase_if(symbols, [](char32_t symbol) {
    return symbol == '#' || kPunctuation.find(symbol) != std::u32string_view::npos;
  });
  if (symbols.size() < 2 || symbols.contains('-')) {
    throw error_at(rows.front().number, 1,
                   "these dashes could underline the title or be a row; remove them, or put a blank line "
                   "before them if they are a row");
  }
  rows.erase(rows.begin(), std::find_if_not(rows.begin() + 1, rows.end(), is_blank));
}

void erase_labels(Rows& rows, const LineSorter& sorter, bool left) {
  std::vector<std::string> labels;
  std::vector<std::span<char32_t>> places;
  for (Line& line : rows.lines) {
    if (is_blank(line)) continue;
    const auto words = words_of(line.text, U" \t,;|\"':");
    if (words.empty()) return;
    const std::u32string_view word = left ? words.front() : words.back();
    const size_t first = word.data() - line.text.data();
    labels.push_back(to_utf8(word));
    places.emplace_back(line.text.data() + first,
                        word.size() + (line.text[first + word.size()] == ':' ? 1 : 0));
  }
  if (!is_run(labels) || !(sorter.has_stranger(labels) || (rows.has_ruler && left))) return;
  for (const std::span<char32_t> place : places) std::ranges::fill(place, U' ');
}

}  // namespace

bool is_blank(const Line& line) { return line.text.find_first_not_of(kPunctuation) == std::u32string::npos; }

Rows find_rows(const std::vector<Line>& lines, const ReadOptions& options) {
  const LineSorter sorter(options);
  const bool framed = std::ranges::any_of(
      lines, [](const Line& line) { return line.text.find('|') != std::u32string::npos; });
  Rows rows;
  std::vector<Line>& kept = rows.lines;
  const Line* title = nullptr;
  const Line* interruption = nullptr;
  for (const Line& line : lines) {
    if (LineSorter::is_decoration(line, framed)) continue;
    if (is_blank(line)) {
      if (!kept.empty()) kept.push_back(line);
    } else if (const bool ruler = sorter.is_ruler(line);
               ruler || (sorter.is_prose(line) && line.text.find(U"[[") == std::u32string::npos &&
                         !line.text.ends_with('[') && !line.text.ends_with('{'))) {
      rows.has_ruler = rows.has_ruler || ruler;
      if (after_comment_mark(line.text)) continue;
      if (kept.empty() && !ruler) title = &line;
      if (!kept.empty() && interruption == nullptr) interruption = &line;
    } else if (interruption != nullptr) {
      throw error_at(interruption->number, 1,
                     in_quotes(to_utf8(interruption->text)) +
                         " stands between rows; give one diagram, and start a comment with '#'");
    } else {
      kept.push_back(line);
    }
  }
  while (!kept.empty() && is_blank(kept.back())) kept.pop_back();
  if (!kept.empty() && title != nullptr && kept.front().number == title->number + 1) drop_underline(kept);
  return rows;
}

void erase_row_labels(Rows& rows, const ReadOptions& options) {
  for (const bool left : {true, false}) erase_labels(rows, LineSorter(options), left);
}

}  // namespace pegs
