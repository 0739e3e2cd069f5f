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

// Ends the last open list. It is a remark in parentheses, some fields, a row, or a list of lists.
void close(std::vector<List>& open, std::vector<List>& rows, const ReadOptions& options) {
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
}

std::vector<List> innermost_lists(const Row& tokens, const ReadOptions& options) {
  std::vector<List> open{List{}}, rows;  // The first that is open stands for the whole text.
  for (char last = ' '; const Token& token : tokens) {
    std::vector<Item>& items = open.back().items;
    const bool is_value = last == ':' || last == '=';
    if (among(token.text, {"[", "{", "("})) {
      const Token& key = is_value && !items.empty() ? items.back() : token;
      const bool alone = is_value && !has_any(key.text, kDigits);
      open.push_back({alone ? key : token, (alone ? token : open.back().bracket).text.data()});
    } else if (among(token.text, {"]", "}", ")"})) {
      if (open.size() == 1) throw token.error("this bracket closes nothing");
      close(open, rows, options);
    } else if (!among(token.text, {",", ";", ":", "="})) {
      items.push_back({token, last, is_value});
    } else if (has_any(token.text, ":=") && !items.empty()) {
      items.back().is_name = true;
    }
    last = token.text[0];
  }
  if (open.size() > 1) throw open.back().bracket.error("this bracket is never closed");
  close(open, rows, options);
  return rows;
}

// A list with no other beside it may be a matrix, whose rows end at a semicolon or with their line.
void add_cells(const List& list, bool alone, std::vector<Row>& rows) {
  const bool matrix = alone && std::ranges::count(list.items, ';', &Item::after) + 1 < std::ssize(list.items);
  for (Cell cell; const Item& item : list.items) {
    const bool wraps = matrix && cell.column > 0 && (item.after == ';' || item.line != (&item - 1)->line);
    if (wraps && item.after == ',') throw list.bracket.error("put each row here in brackets of its own");
    if (cell.column == 0 || wraps) cell = {static_cast<int>(rows.size()), 0};
    rows.resize(cell.row + 1);
    if (!has_only(item.text, " \"'")) rows.back().push_back({item.line, trimmed(item.text, " \"'"), cell});
    ++cell.column;
  }
}

}  // namespace

Grid cut_lists(const std::vector<CastLine>& lines, const ReadOptions& options) {
  const std::vector<List> lists = innermost_lists(split(lines), options);
  if (lists.empty()) return {};
  const auto is_row = [&](const Item& item) {
    const std::string_view text = trimmed(item.text, lists.size() == 1 ? "\"'" : kPunctuation);
    return text != item.text && cells_of(text, options).size() > 1;
  };
  const bool strings = 2 * std::ranges::count_if(lists[0].items, is_row) >= std::ssize(lists[0].items);
  const auto odd = odd_ones(lists, [&](auto& it) { return strings ? it.bracket.text.data() : it.board; });
  if (!odd.empty()) throw lists[odd[0]].bracket.error("this list is not among the rows; give one board only");
  std::vector<Row> rows;
  for (int row = 0; const Item& item : strings ? lists[0].items : std::vector<Item>())
    rows.push_back(cut_characters({item.line, trimmed(item.text, "\"'"), {row++, 0}}));
  for (size_t at = 0; !strings && at < lists.size(); ++at) add_cells(lists[at], lists.size() == 1, rows);
  const size_t at = std::ranges::find_if(rows, &Row::empty) - rows.begin();
  if (at == rows.size()) return {rows, !strings};
  throw lists[std::min(at, lists.size() - 1)].bracket.error("a row has no cells; fill it with '#'");
}

}  // namespace pegs::reading
