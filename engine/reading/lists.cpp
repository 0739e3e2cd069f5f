// Cuts rows in brackets into cells, as JSON, Python, C, Java and MATLAB write them. A list that holds no
// other is a row, and the rows must be in one list. Words round them are passed over, but never a cell.
#include "engine/reading/stages.h"

namespace pegs::reading {
namespace {

struct Item : Token {
  char after;            // The last mark before it.
  bool is_name = false;  // A key or its value.
};

struct List {
  Token bracket;      // Or its key.
  const char* board;  // Where the list round it opens. A key's list stands alone, unless the key counts rows.
  std::vector<Item> items = {};
  bool has_lists = false;
};

// The brackets, marks, strings and words of the lists. Those in "int grid[3][4] =" are no part of them.
Row split(const std::vector<CastLine>& lines) {
  Row tokens;
  for (const CastLine& line : lines) {
    std::string_view rest = line.role == Role::kList ? trimmed(line.text, " \t") : "";
    const std::string_view name = rest.substr(0, rest.find('='));
    if (name != rest && !has_any(name, "{(\"") && name.rfind('[', name.find_first_of(" ]")) != 0)
      rest.remove_prefix(name.size());
    while (!(rest = trimmed(rest, " \t")).empty()) {
      size_t end = std::max<size_t>(1, rest.find_first_of(" \t,;:=[]{}()"));
      if (rest[0] == '"' || rest[0] == '\'') end = std::min(rest.size(), rest.find(rest[0], 1)) + 1;
      if (rest.starts_with("/*")) end = std::min(rest.size(), rest.find("*/")) + 2;
      if (!rest.starts_with("/*")) tokens.push_back({&line, rest.substr(0, end)});
      rest.remove_prefix(std::min(end, rest.size()));
    }
  }
  return tokens;
}

std::vector<List> innermost_lists(const Row& tokens, const ReadOptions& options) {
  std::vector<List> open{List{}};  // The first stands for the whole text.
  std::vector<List> rows;
  const auto close = [&] {
    const List list = std::move(open.back());
    open.pop_back();
    const auto is_word = [&](const Item& it) { return it.after != ',' && !is_symbol(it.text, options); };
    if (!list.has_lists && list.bracket.text == "(" && std::ranges::all_of(list.items, is_word)) return;
    if (!open.empty()) open.back().has_lists = true;
    if (std::ranges::all_of(list.items, &Item::is_name)) return;
    if (!list.has_lists && !open.empty()) return rows.push_back(list);
    for (const Item& item : list.items) {
      if (!item.is_name && item.text != "-" && are_symbols(cells_of(trimmed(item.text), options), options))
        throw item.error("this cell is in no row's brackets; put a row's remark at its end, after //");
    }
  };
  for (char last = ' '; const Token& token : tokens) {
    std::vector<Item>& items = open.back().items;
    const bool is_value = last == ':' || last == '=';
    if (among(token.text, {"[", "{", "("})) {
      const Token& key = is_value && !items.empty() ? items.back() : token;
      const bool alone = is_value && !has_any(key.text, kDigits);
      open.push_back({alone ? key : token, (alone ? token : open.back().bracket).text.data()});
    } else if (among(token.text, {"]", "}", ")"})) {
      if (open.size() == 1) throw token.error("this bracket closes nothing");
      close();
    } else if (among(token.text, {":", "="})) {
      if (!items.empty()) items.back().is_name = true;
    } else if (!among(token.text, {",", ";"})) {
      items.push_back({token, last, is_value});
    }
    last = token.text[0];
  }
  if (open.size() > 1) throw open.back().bracket.error("this bracket is never closed");
  close();
  return rows;
}

}  // namespace

Grid cut_lists(const std::vector<CastLine>& lines, const ReadOptions& options) {
  const std::vector<List> lists = innermost_lists(split(lines), options);
  if (lists.empty()) return {};
  const auto is_row = [&](const Item& item) {
    const std::string_view text = trimmed(item.text, lists.size() == 1 ? "\"'" : kPunctuation);
    return text != item.text && characters_of(text).size() > 1 && !is_symbol(text, options);
  };
  const bool strings = 2 * std::ranges::count_if(lists[0].items, is_row) >= std::ssize(lists[0].items);
  for (const size_t odd :
       odd_ones(lists, [&](const List& list) { return strings ? list.bracket.text.data() : list.board; }))
    throw lists[odd].bracket.error("this list is not among the rows; give one board, and no other list");
  // One list alone is a matrix, whose rows end at a semicolon or with their line, unless all its cells do.
  const bool matrix = lists.size() == 1 &&
                      std::ranges::count(lists[0].items, ';', &Item::after) + 1 < std::ssize(lists[0].items);
  Grid grid{{}, !strings};
  for (const List& list : lists) {
    for (int column = 0; const Item& item : list.items) {
      const bool wraps = matrix && column > 0 && (item.after == ';' || item.line != (&item - 1)->line);
      if (wraps && !strings && item.after == ',')
        throw list.bracket.error("this list has no rows; put each row in brackets of its own");
      if (column == 0 || wraps || strings) grid.rows.emplace_back();
      const Cell cell{static_cast<int>(grid.rows.size()), wraps ? 0 : column};
      column = cell.column + 1;
      if (strings) grid.rows.back() = cut_characters({item.line, trimmed(item.text, "\"'"), {cell.row, 0}});
      if (const auto text = trimmed(item.text, " \"'"); !strings && !text.empty())
        grid.rows.back().push_back({item.line, text, cell});
    }
  }
  const size_t at = std::ranges::find_if(grid.rows, &Row::empty) - grid.rows.begin();
  if (at == grid.rows.size()) return grid;
  throw lists[std::min(at, lists.size() - 1)].bracket.error("a row has no cells; fill it with '#'");
}

}  // namespace pegs::reading
