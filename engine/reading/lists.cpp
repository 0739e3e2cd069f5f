// Rows in brackets, as JSON, Python, C, Java or MATLAB write them. A list that holds no other is a row, and
// all the rows must be in one list. The names round them are passed over, but a cell never is.
#include "engine/reading/grid.h"
#include "engine/reading/symbols.h"

namespace pegs {
namespace {

struct Item {
  const Line* line;
  std::string_view text;
  bool quoted = false;
  bool named = false;       // A key or its value.
  bool starts_row = false;  // After a semicolon.

  size_t at() const { return text.data() - line->text.data(); }
};

struct List {
  Item bracket;
  const char*
      board;  // Where the list round it opens. The value of a key stands alone, unless the key counts rows.
  std::vector<Item> items = {};
  bool has_lists = false;
};

class ListReader {
 public:
  explicit ListReader(const ReadOptions& options) : options_(options) {}

  void read(const Line& line) {
    const std::string_view text = line.text;
    for (size_t at = end_of_declaration(text); at < text.size(); ++at) {
      const Item mark{&line, text.substr(at, 1)};
      std::vector<Item>& items = open_.back().items;
      if (has_any(mark.text, "[{(")) {
        const bool alone = named_ && (items.empty() || !has_any(items.back().text, kDigits));
        open_.back().has_lists = true;
        open_.push_back({mark, alone ? mark.text.data() : open_.back().bracket.text.data()});
      } else if (has_any(mark.text, "]})")) {
        if (open_.size() == 1) throw error_at(line, at, "this bracket closes nothing");
        close();
      } else if (has_any(mark.text, ":=") && !items.empty()) {
        items.back().named = true;
      } else if (text.substr(at).starts_with("/*")) {
        at = std::min(text.size(), text.find("*/", at)) + 1;
        continue;
      } else if (!has_any(mark.text, " \t,;:=")) {
        at = read_item(line, at);
      }
      if (has_any(mark.text, " \t")) continue;
      named_ = has_any(mark.text, ":=");
      after_semicolon_ = mark.text == ";";
    }
  }

  std::vector<List> finish() {
    if (open_.size() > 1)
      throw error_at(*open_.back().bracket.line, open_.back().bracket.at(), "this bracket is never closed");
    close();
    return std::move(rows_);
  }

 private:
  // The brackets in "int grid[3][4] =" are no list.
  static size_t end_of_declaration(std::string_view text) {
    const std::string_view name = text.substr(0, text.find('='));
    const auto count = [&](char letter) { return std::ranges::count(name, letter); };
    return name == text || has_any(name, "{(\"") || trimmed(name).starts_with('[') || count('[') != count(']')
               ? 0
               : name.size();
  }

  // Returns the place of the item's last character.
  size_t read_item(const Line& line, size_t first) {
    const std::string_view text = line.text;
    const bool quoted = has_any(text.substr(first, 1), "\"'");
    const size_t end = std::min(
        text.size(), text.find_first_of(quoted ? text.substr(first, 1) : " \t,;:=[]{}()", first + 1));
    open_.back().items.push_back(
        {&line, text.substr(first + quoted, end - first - quoted), quoted, named_, after_semicolon_});
    return quoted ? end : end - 1;
  }

  void close() {
    List list = std::move(open_.back());
    open_.pop_back();
    if (std::ranges::all_of(list.items, &Item::named)) return;
    if (!list.has_lists && !open_.empty()) return rows_.push_back(std::move(list));
    for (const Item& item : list.items) {
      const auto is_cell = [&](std::string_view text) {
        return is_symbol(as_symbol(text, options_), options_);
      };
      if (!item.named && (is_cell(item.text) || std::ranges::all_of(characters_of(item.text), is_cell)))
        throw error_at(*item.line, item.at(),
                       "this cell is in no row's brackets; put a row's remark at its end, after //");
    }
  }

  const ReadOptions& options_;
  std::vector<List> open_{List{}};  // The first stands for the whole text.
  std::vector<List> rows_;
  bool named_ = false;
  bool after_semicolon_ = false;
};

// A matrix is one list, whose rows end at a semicolon, or at the end of a line if there are no commas.
std::vector<List> rows_of_matrix(const List& matrix) {
  std::vector<List> rows;
  for (const Item& item : matrix.items) {
    const Item* previous = rows.empty() ? nullptr : &rows.back().items.back();
    const bool new_line = previous != nullptr && previous->line != item.line;
    if (new_line && !item.starts_row && has_any(previous->line->text, ","))
      throw error_at(*matrix.bracket.line, matrix.bracket.at(),
                     "this list has no rows; put each row in brackets of its own");
    if (previous == nullptr || new_line || item.starts_row)
      rows.push_back({item, matrix.bracket.text.data()});
    rows.back().items.push_back(item);
  }
  return rows;
}

}  // namespace

Grid cut_lists(const std::vector<CastLine>& lines, const ReadOptions& options) {
  ListReader reader(options);
  for (const CastLine& line : lines) {
    if (line.role == Role::kList) reader.read(line);
  }
  std::vector<List> lists = reader.finish();
  if (lists.empty()) return {};
  const auto is_row = [&](const Item& item) {
    return item.quoted && characters_of(item.text).size() > 1 &&
           !is_symbol(as_symbol(trimmed(item.text), options), options);
  };
  const bool strings = 2 * std::ranges::count_if(lists[0].items, is_row) >= std::ssize(lists[0].items);
  std::vector<const char*> boards(lists.size());
  std::ranges::transform(lists, boards.begin(),
                         [&](const List& list) { return strings ? list.bracket.text.data() : list.board; });
  if (const auto odd = odd_ones(boards); !odd.empty())
    throw error_at(*lists[odd[0]].bracket.line, lists[odd[0]].bracket.at(),
                   "this list is not among the other rows; give one board at a time, and no other list");

  Grid grid{{}, !strings};
  const auto add_row = [&](std::vector<Token> tokens, const Item& first, int gap) {
    if (tokens.empty())
      throw error_at(*first.line, first.at(), "this row has no cells; mark those off the board with '#'");
    grid.rows.push_back({std::move(tokens), static_cast<int>(grid.rows.size()), gap});
  };
  if (strings) {
    for (const Item& item : lists[0].items) add_row(cut_characters(*item.line, item.text, options), item, 0);
    return grid;
  }
  for (const List& list : lists.size() == 1 ? rows_of_matrix(lists[0]) : lists) {
    std::vector<Token> tokens;
    for (int across = 0; const Item& item : list.items) {
      if (const std::string_view cell = trimmed(item.text, " "); !cell.empty())
        tokens.push_back({std::string(as_symbol(cell, options)), across, item.line, item.at()});
      ++across;
    }
    // With no list round them, only their lines show that the rows belong together.
    const bool loose = list.board == nullptr && !grid.rows.empty();
    add_row(
        std::move(tokens), list.bracket,
        loose ? std::max(0, list.bracket.line->number - grid.rows.back().tokens.back().line->number - 1) : 0);
  }
  require_no_indent(grid);
  return grid;
}

}  // namespace pegs
