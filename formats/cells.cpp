// Cuts rows into cells: by character, by a spreadsheet's delimiter, or by a program's brackets.
#include <numeric>

#include "formats/grid.h"

namespace pegs::reading {
namespace {

// By field, or with no delimiter by character. A blank gives no token, and still takes its place.
Row cut(const Token& part, std::optional<char> delimiter = std::nullopt) {
  const Words pieces = delimiter ? fields_of(part.text, *delimiter) : characters_of(part.text);
  Row row;
  for (Cell cell{part.cell.row, delimiter ? 0 : part.cell.column}; const std::string_view piece : pieces) {
    const std::string_view text = trimmed(piece, delimiter ? " \t|\"'" : " \t|");
    if (!text.empty()) row.push_back({part.line, text, cell});
    ++cell.column;
  }
  return row;
}

// A bar may be a frame, a tab an indent, and a comma in one row a slip. A delimiter parts most rows' cells.
std::optional<char> find_delimiter(const Row& parts, const ReadOptions& options) {
  const auto is_cell = [&](const Token& it) {
    return is_symbol(it.text, options) || characters_of(it.text).size() == 1;
  };
  for (const char delimiter : {'\t', ';', ',', '|'}) {
    size_t parted = 0, whole = 0;
    for (const Token& part : parts) {
      const Row fields = cut(part, delimiter);
      const size_t cells = std::ranges::count_if(fields, is_cell);
      parted += fields.size() > (delimiter == '|' ? 2 : 1) && 2 * cells >= fields.size();
      whole += fields.size() == 1 && cells == 0;
    }
    if (parted > 0 && parted >= whole) return delimiter;
  }
  const auto has_word = [](auto& it) { return Pattern{R"((.{0,999}\s)?(-1|None)\b)"}.starts(it.text); };
  return std::ranges::any_of(parts, has_word) ? std::optional(' ') : std::nullopt;
}

// Takes row numbers or letters off one side. Under a ruler, even 1 and 2 are labels.
void remove_labels(Row& parts, bool left, bool ruled, const ReadOptions& options) {
  Words labels;
  for (const Token& part : parts) {
    const Words words = words_of(part.text, " \t,;|\"':");
    labels.push_back(words.empty() ? part.text : left ? words.front() : words.back());
  }
  if (!ruled && are_symbols(labels, options)) return;
  const std::vector<size_t> odd = out_of_step(labels);
  if (odd.size() == 1 && parts.size() > 2) throw parts[odd[0]].error("this row's label is out of step");
  for (size_t at = 0; odd.empty() && at < parts.size(); ++at) {
    std::string_view& text = parts[at].text;
    text = left ? std::string_view(labels[at].end(), text.end())
                : std::string_view(text.begin(), labels[at].begin());
    if (left && has_any(text.substr(0, 1), ":\"")) text.remove_prefix(1);
    if (!left && text.ends_with('"')) text.remove_suffix(1);
    parts[at].cell.column = static_cast<int>(text.data() - parts[at].line->text.data());
  }
}

// Rows that were copied from a program's list of strings, without its brackets.
void remove_quotes(Row& parts) {
  const auto inside = [](const Token& part) {
    const std::string_view text = trimmed(part.text, " \t,;+\\");
    const bool quoted =
        text.size() > 2 && has_any(text.substr(0, 1), "\"'") && text.find(text[0], 1) == text.size() - 1;
    return quoted ? text.substr(1, text.size() - 2) : "";
  };
  if (std::ranges::any_of(parts, &std::string_view::empty, inside)) return;
  for (Token& part : parts) part.text = inside(part);
}

// Characters line up only after the same tabs. Words such as -1 never do, so every cell must be written.
void require_lined_up(const Grid& grid) {
  const auto tabs = [](const Row& row) {
    const std::string_view before(row[0].line->text.data(), row.back().text.data());
    return before.substr(0, before.rfind('\t') + 1);
  };
  const Row& most = *std::ranges::max_element(grid.rows, {}, [&](auto& row) { return tabs(row).size(); });
  if (!odd_ones(grid.rows, tabs).empty()) throw most[0].error("a tab's width is unknown; indent with spaces");
  if (const auto odd = odd_ones(grid.rows, last_column); grid.delimited && !odd.empty())
    throw grid.rows[odd[0]].back().error("this row does not have as many cells as the others");
}

// A list that holds no other is a row, and the rows must be in one list. Words round them are passed over.
struct List {
  const Value* own;
  const Value* board;  // The list round it. A key's list stands alone, unless the key counts rows.
};

// It is no remark in parentheses.
bool is_data(const Value& list, const ReadOptions& options) {
  const auto is_word = [&](auto& it) {
    return it.after != ',' && !it.is_list && !is_symbol(it.text, options);
  };
  return list.is_list && !(list.text == "(" && std::ranges::all_of(list.items, is_word));
}

void find_lists(const Value& outer, const ReadOptions& options, std::vector<List>& found) {
  for (const Value& item : outer.items) {
    const bool is_empty_row = item.items.empty() && item.after == ',' && !item.has_key();
    if (std::ranges::any_of(item.items, [&](auto& it) { return is_data(it, options); })) {
      find_lists(item, options, found);
    } else if (is_data(item, options) &&
               (is_empty_row || !std::ranges::all_of(item.items, &Value::has_key))) {
      found.push_back({&item, item.has_key() && !has_any(item.key, kDigits) ? &item : &outer});
    } else if (!item.has_key() && item.text != "-" &&
               are_symbols(cells_of(trimmed(item.text), options), options)) {
      throw item.error("this cell is in no row's brackets; put a row's remark at its end, after //");
    }
  }
}

// Lists that share a line may be the cells of one row, or the rows of two boards.
void require_own_lines(const std::vector<List>& lists) {
  const bool wrap = lists[0].own->line != lists.back().own->line;
  for (size_t at = 1; at < lists.size(); ++at) {
    const Value& list = *lists[at].own;
    if (list.line != lists[at - 1].own->line) continue;
    const bool is_item = list.after == ',' && lists[at].board->line != nullptr;
    if (is_item ? list.items.size() == 1 && wrap : list.items.size() == 1 || wrap)
      throw list.error("a row or a cell? Give each row a line of its own, and one pair of brackets");
  }
}

// A list with no other beside it may be a matrix, whose rows end at a semicolon or with their line.
void add_cells(const Value& list, bool alone, std::vector<Row>& rows) {
  const bool matrix =
      alone && std::ranges::count(list.items, ';', &Value::after) + 1 < std::ssize(list.items);
  rows.emplace_back();
  for (int column = 0; const Value& item : list.items) {
    if (matrix && column > 0 && (item.after == ';' || item.line != (&item - 1)->line)) {
      if (item.after == ',') throw list.error("put each row here in brackets of its own");
      rows.emplace_back();
      column = 0;
    }
    const Cell cell{static_cast<int>(rows.size()) - 1, column++};
    if (!has_only(item.text, " ")) rows.back().push_back({item.line, trimmed(item.text, " "), cell});
  }
}

}  // namespace

Grid cut_lists(std::vector<Line>& lines, const ReadOptions& options) {
  const Value whole = parse_values(lines, syntax_of(lines));
  std::vector<List> lists;
  find_lists(whole, options, lists);
  if (lists.empty()) return {};
  const std::vector<Value>& first = lists[0].own->items;
  const auto is_row = [&](const Value& item) {
    return item.is_string && cells_of(lists.size() == 1 ? item.text : trimmed(item.text), options).size() > 1;
  };
  const bool strings = 2 * std::ranges::count_if(first, is_row) >= std::ssize(first);
  for (const size_t odd : odd_ones(lists, [&](const List& it) { return strings ? it.own : it.board; }))
    throw lists[odd].own->error("this list is not among the rows; give one board only");
  require_own_lines(lists);
  Grid grid{{}, !strings};
  for (int row = 0; strings && row < std::ssize(first); ++row)
    grid.rows.push_back(cut({first[row].line, first[row].text, {row, 0}}));
  for (size_t at = 0; !strings && at < lists.size(); ++at)
    add_cells(*lists[at].own, lists.size() == 1, grid.rows);
  const size_t at = std::ranges::find_if(grid.rows, &Row::empty) - grid.rows.begin();
  if (at < grid.rows.size())
    throw lists[std::min(at, lists.size() - 1)].own->error("a row has no cells; fill it with '#'");
  return grid;
}

Grid cut_cells(const std::vector<ClassifiedLine>& lines, const ReadOptions& options) {
  Row parts;
  for (const ClassifiedLine& line : lines) {
    if (line.role == Role::kRow) parts.push_back({&line, line.text, {static_cast<int>(parts.size()), 0}});
  }
  remove_quotes(parts);
  remove_labels(parts, true, std::ranges::count(lines, Role::kRuler, &ClassifiedLine::role) > 0, options);
  remove_labels(parts, false, false, options);
  std::optional<char> delimiter = find_delimiter(parts, options);
  const auto indent = [](const Token& part) { return part.text.find_first_not_of(" \t"); };
  if (delimiter == '|' && !odd_ones(parts, indent).empty()) delimiter.reset();  // The boxes are a picture.
  Grid grid{{}, delimiter.has_value()};
  for (const Token& part : parts) {  // A label with no cells beside it still counts as a row.
    Row row = cut(part, delimiter);
    if (!row.empty()) grid.rows.push_back(std::move(row));
    const Words boxes = fields_of(part.text, '|');
    for (size_t at = 1; boxes.size() > 3 && at + 1 < boxes.size(); ++at)
      grid.box = std::gcd(grid.box, static_cast<int>(characters_of(boxes[at]).size()) + 1);
  }
  if (delimiter.value_or(' ') == ' ' && !grid.rows.empty()) require_lined_up(grid);
  return grid;
}

}  // namespace pegs::reading
