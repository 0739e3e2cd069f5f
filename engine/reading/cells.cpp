#include "engine/reading/cells.h"

#include <algorithm>

namespace pegs {
namespace {

constexpr std::u32string_view kQuotes = U"\"'‘’“”";
constexpr std::u32string_view kOpening = U"[{(";
constexpr std::u32string_view kClosing = U"]})";

bool among(char32_t letter, std::u32string_view letters) {
  return letters.find(letter) != std::u32string_view::npos;
}

// A cell's text without its padding and quotes, and a spreadsheet's 1.0 or 1E+00 as 1.
std::string bare(std::u32string_view text) {
  const auto padding = [](char32_t letter) {
    return letter == ' ' || letter == '\t' || among(letter, kQuotes);
  };
  while (!text.empty() && padding(text.front())) text.remove_prefix(1);
  while (!text.empty() && padding(text.back())) text.remove_suffix(1);
  if (text.ends_with(U"E+00") || text.ends_with(U"e+00")) text.remove_suffix(4);
  const size_t point = text.find_first_of(U".,");
  if (point != std::u32string_view::npos && point > 0 && among(text[point - 1], U"012") &&
      text.find_first_not_of('0', point + 1) == std::u32string_view::npos &&
      text.find_first_not_of(U"-012") == point) {
    text = text.substr(0, point);
  }
  return to_utf8(text);
}

// The items of one list that holds no other.
struct Item {
  std::u32string text;
  int line;
  size_t column;
  bool quoted;
};

class ListReader {
 public:
  void read(const Line& line) {
    for (size_t at = 0; at < line.text.size(); ++at) {
      const char32_t letter = line.text[at];
      if (among(letter, kOpening)) {
        items_.emplace();
        opened_.push_back(error_at(line.number, at + 1, "this bracket is never closed"));
      } else if (among(letter, kClosing)) {
        close(line.number, at + 1);
      } else if (!among(letter, U" \t,;") && !opened_.empty()) {
        at = read_item(line, at);
      }
    }
  }

  std::vector<std::vector<Item>> finish() {
    if (!opened_.empty()) throw InputError(opened_.back());
    return std::move(lists_);
  }

 private:
  void close(int line, size_t column) {
    if (opened_.empty()) throw error_at(line, column, "this bracket closes nothing");
    opened_.pop_back();
    if (items_ && !items_->empty()) lists_.push_back(*std::move(items_));
    items_.reset();
  }

  // Returns the place of the item's last character.
  size_t read_item(const Line& line, size_t first) {
    const bool quoted = among(line.text[first], kQuotes);
    const size_t found = line.text.find_first_of(quoted ? kQuotes : U" \t,;[]{}()", first + 1);
    const size_t end = std::min(line.text.size(), found);
    const size_t from = quoted ? first + 1 : first;
    if (items_) items_->push_back({line.text.substr(from, end - from), line.number, from + 1, quoted});
    return quoted ? end : end - 1;
  }

  std::vector<InputError> opened_;
  std::optional<std::vector<Item>> items_;
  std::vector<std::vector<Item>> lists_;
};

void add_row(Grid& grid, Tokens tokens, int line) {
  if (tokens.empty()) throw error_at(line, 1, "this row has no cells; mark those off the board with '#'");
  grid.rows.push_back({std::move(tokens)});
}

}  // namespace

Tokens cut_characters(const Line& line) {
  Tokens tokens;
  const std::u32string_view text = line.text;
  for (size_t at = 0; at < text.size(); ++at) {
    if (among(text[at], U" \t|")) continue;
    const std::u32string_view word = text.substr(at, text.substr(at, 5).find_first_of(U" \t|"));
    const bool whole = (at == 0 || among(text[at - 1], U" \t|")) && (word == U"-1" || word == U"None");
    const size_t length = whole ? word.size() : 1;
    tokens.push_back({to_utf8(text.substr(at, length)), static_cast<int>(at), line.number, at + 1});
    at += length - 1;
  }
  return tokens;
}

Tokens cut_fields(const Line& line, char32_t delimiter) {
  Tokens tokens;
  int across = 0;
  bool in_quotes = false;
  for (size_t first = 0, at = 0; at <= line.text.size(); ++at) {
    if (at < line.text.size() && line.text[at] == '"') in_quotes = !in_quotes;
    if (at < line.text.size() && (in_quotes || line.text[at] != delimiter)) continue;
    std::string symbol = bare(std::u32string_view(line.text).substr(first, at - first));
    if (!symbol.empty()) tokens.push_back({std::move(symbol), across, line.number, first + 1});
    first = at + 1;
    ++across;
  }
  return tokens;
}

std::optional<char32_t> find_delimiter(std::span<const Line> rows) {
  for (const char32_t delimiter : std::u32string_view(U"\t;,|")) {
    // A bar may be a frame, and a tab an indent: a delimiter stands between two cells.
    const auto separates = [&](const Line& row) {
      const Tokens cells = cut_fields(row, delimiter);
      return cells.size() > (delimiter == '|' ? 2 : 1);
    };
    if (std::ranges::any_of(rows, separates)) return delimiter;
  }
  return std::nullopt;
}

std::optional<Grid> cut_lists(std::span<const Line> lines) {
  const auto has_bracket = [](const Line& line) {
    return line.text.find_first_of(U"[{(") != std::u32string::npos;
  };
  if (std::ranges::none_of(lines, has_bracket)) return std::nullopt;
  ListReader reader;
  for (const Line& line : lines) reader.read(line);
  const std::vector<std::vector<Item>> lists = reader.finish();
  if (lists.empty()) return std::nullopt;
  Grid grid;
  if (lists.size() == 1 && std::ranges::all_of(lists[0], &Item::quoted) &&
      std::ranges::any_of(lists[0], [](const Item& item) { return item.text.size() > 1; })) {
    for (const Item& item : lists[0]) {  // Each string is a row.
      Tokens tokens = cut_characters({item.line, item.text});
      for (Token& token : tokens) token.column += item.column - 1;
      add_row(grid, std::move(tokens), item.line);
    }
    return grid;
  }
  if (lists.size() == 1 && lists[0].size() > 2 && lists[0].front().line != lists[0].back().line) {
    throw error_at(lists[0][0].line, lists[0][0].column,
                   "this list has no rows; put each row in brackets of its own");
  }
  grid.delimited = true;
  for (const std::vector<Item>& list : lists) {
    Tokens tokens;
    for (int across = 0; const Item& item : list) {
      if (std::string symbol = bare(item.text); !symbol.empty())
        tokens.push_back({std::move(symbol), across, item.line, item.column});
      ++across;
    }
    add_row(grid, std::move(tokens), list[0].line);
  }
  return grid;
}

}  // namespace pegs
