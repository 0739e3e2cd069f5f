#include "engine/reading/grid.h"

#include <algorithm>
#include <array>

#include "engine/notation.h"
#include "engine/reading/cells.h"
#include "engine/reading/symbols.h"
#include "engine/suggest.h"

namespace pegs {
namespace {

constexpr std::u32string_view kPunctuation = U" \t,;|\"'";

// A board has at most 128 holes, so a diagram with more cells or rows than this is mostly something else.
constexpr size_t kMostCells = 40'000;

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
    const auto words = words_of(line.text, U" \t,;|\"'[]{}()");
    size_t cells = 0;
    size_t letters = 0;
    size_t others = 0;
    for (const std::u32string_view word : words) {
      if (is_broken_cell(word)) return false;
      if (is_symbol(to_utf8(word), options_)) {
        ++cells;
        continue;
      }
      for (const char32_t& letter : word)
        ++(is_letter(letter) && !is_symbol(to_utf8({&letter, 1}), options_) ? letters : others);
    }
    if (letters >= 2 && has_comment_mark(line)) return true;
    if (2 * cells > words.size() || (words.size() == 1 && others >= letters)) return false;
    return letters >= 3 && 3 * letters >= cells + others;
  }

  static bool has_comment_mark(const Line& line) {
    const std::u32string_view text = std::u32string_view(line.text).substr(
        std::min(line.text.size(), line.text.find_first_not_of(U" \t\"")));
    return text.starts_with('#') || text.starts_with(U"//") || text.starts_with('%') ||
           text.starts_with(U"; ");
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
  const ReadOptions& options_;
};

bool is_blank(const Line& line) { return line.text.find_first_not_of(kPunctuation) == std::u32string::npos; }

// The lines from the diagram's first row to its last, without comments and rulers. Blank lines stay.
std::vector<Line> diagram_lines(const std::vector<Line>& lines, const LineSorter& sorter, bool& has_ruler) {
  const bool framed = std::ranges::any_of(
      lines, [](const Line& line) { return line.text.find('|') != std::u32string::npos; });
  std::vector<Line> kept;
  const Line* interruption = nullptr;
  for (const Line& line : lines) {
    if (LineSorter::is_decoration(line, framed)) continue;
    if (is_blank(line)) {
      if (!kept.empty()) kept.push_back(line);
    } else if (const bool ruler = sorter.is_ruler(line);
               ruler || (sorter.is_prose(line) && line.text.find(U"[[") == std::u32string::npos &&
                         !line.text.ends_with('[') && !line.text.ends_with('{'))) {
      has_ruler = has_ruler || ruler;
      if (!kept.empty() && interruption == nullptr && !LineSorter::has_comment_mark(line))
        interruption = &line;
    } else if (interruption != nullptr) {
      throw error_at(interruption->number, 1,
                     in_quotes(to_utf8(interruption->text)) +
                         " stands between rows; give one diagram, and start a comment with '#'");
    } else {
      kept.push_back(line);
    }
  }
  while (!kept.empty() && is_blank(kept.back())) kept.pop_back();
  return kept;
}

// Blanks out row numbers or letters, on the left or on the right.
void erase_row_labels(std::vector<Line>& lines, const LineSorter& sorter, bool has_ruler, bool left) {
  std::vector<std::string> labels;
  std::vector<std::span<char32_t>> places;
  for (Line& line : lines) {
    if (is_blank(line)) continue;
    const auto words = words_of(line.text, U" \t,;|\"':");
    if (words.empty()) return;
    const std::u32string_view word = left ? words.front() : words.back();
    const size_t first = word.data() - line.text.data();
    labels.push_back(to_utf8(word));
    places.emplace_back(line.text.data() + first,
                        word.size() + (line.text[first + word.size()] == ':' ? 1 : 0));
  }
  if (!is_run(labels) || !(sorter.has_stranger(labels) || (has_ruler && left))) return;
  for (const std::span<char32_t> place : places) std::ranges::fill(place, U' ');
}

// Rows cut by character line up only if any tabs before them are the same in each.
void require_even_tabs(const std::vector<Line>& lines) {
  const auto tabs = [](const Line& line) {
    return line.text.substr(0, line.text.rfind('\t', line.text.find_last_not_of(U" \t")) + 1);
  };
  for (const Line& line : lines) {
    if (!is_blank(line) && tabs(line) != tabs(lines.front())) {
      throw error_at(line.number, 1,
                     "the rows are indented with tabs, whose width is unknown; indent with spaces");
    }
  }
}

// With words such as -1 among the cells, characters do not line up, and every cell must be written.
void count_words_as_cells(Grid& grid) {
  const auto has_word = [](const GridRow& row) {
    return std::ranges::any_of(
        row.tokens, [](const Token& token) { return token.symbol == "-1" || token.symbol == "None"; });
  };
  if (std::ranges::none_of(grid.rows, has_word)) return;
  grid.delimited = true;
  for (GridRow& row : grid.rows) {
    if (row.tokens.size() != grid.rows[0].tokens.size()) {
      throw error_at(row.tokens[0].line, row.tokens.back().column,
                     "this row does not have as many cells as the first");
    }
    for (int across = 0; Token & token : row.tokens) token.across = across++;
  }
}

}  // namespace

Grid read_grid(const std::vector<Line>& all_lines, const ReadOptions& options) {
  const LineSorter sorter(options);
  bool has_ruler = false;
  std::vector<Line> lines = diagram_lines(all_lines, sorter, has_ruler);
  size_t characters = 0;
  for (const Line& line : lines) characters += line.text.size() - std::ranges::count(line.text, U' ') + 1;
  if (characters > 4 * kMostCells)
    throw InputError("the diagram is far too large; a board has at most 128 holes");
  if (std::optional<Grid> listed = cut_lists(lines)) return *std::move(listed);

  erase_row_labels(lines, sorter, has_ruler, true);
  erase_row_labels(lines, sorter, has_ruler, false);
  const std::optional<char32_t> delimiter = find_delimiter(lines);
  if (!delimiter && !lines.empty()) require_even_tabs(lines);
  Grid grid{{}, delimiter.has_value()};
  int blank_lines = 0;
  for (const Line& line : lines) {
    Tokens tokens = delimiter ? cut_fields(line, *delimiter) : cut_characters(line);
    if (tokens.empty() || is_blank(line)) {
      ++blank_lines;
    } else {
      grid.rows.push_back({std::move(tokens), grid.rows.empty() ? 0 : blank_lines});
      blank_lines = 0;
    }
  }
  if (grid.rows.empty())
    throw InputError("there is no diagram here; write a row of x (a peg) and . (an empty hole) on each line");
  if (!delimiter) count_words_as_cells(grid);
  return grid;
}

}  // namespace pegs
