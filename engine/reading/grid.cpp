#include "engine/reading/grid.h"

#include "engine/reading/symbols.h"

namespace pegs {
namespace {

// A board has at most 128 holes, so a diagram with more characters than this is mostly something else.
constexpr size_t kMostCharacters = 160'000;

struct Row {
  const CastLine* line;
  std::string_view text;  // Without its labels.
};

// An empty field gives no token, and still takes its place.
std::vector<Token> cut_fields(const Row& row, char delimiter, const ReadOptions& options) {
  std::vector<Token> tokens;
  int across = 0;
  bool quoted = false;
  for (size_t first = 0, at = 0; at <= row.text.size(); ++at) {
    quoted ^= at < row.text.size() && row.text[at] == '"';
    if (at < row.text.size() && (quoted || row.text[at] != delimiter)) continue;
    const std::string_view field = trimmed(row.text.substr(first, at - first), " \t\"'");
    if (!field.empty())
      tokens.push_back({std::string(as_symbol(field, options)), across, row.line,
                        static_cast<size_t>(field.data() - row.line->text.data())});
    first = at + 1;
    ++across;
  }
  return tokens;
}

// A bar may be a frame, a tab an indent, and a comma in one row a slip: a delimiter parts the cells of most
// rows.
std::optional<char> find_delimiter(const std::vector<Row>& rows, const ReadOptions& options) {
  const auto is_cell = [&](const Token& token) {
    return is_symbol(token.symbol, options) || characters_of(token.symbol).size() == 1;
  };
  for (const char delimiter : {'\t', ';', ',', '|'}) {
    size_t parted = 0;
    size_t whole = 0;
    for (const Row& row : rows) {
      const std::vector<Token> fields = cut_fields(row, delimiter, options);
      const size_t cells = std::ranges::count_if(fields, is_cell);
      parted += fields.size() > (delimiter == '|' ? 2 : 1) && 2 * cells >= fields.size();
      whole += fields.size() == 1 && cells == 0;
    }
    if (parted > 0 && parted >= whole) return delimiter;
  }
  return std::nullopt;
}

// Takes row numbers or letters off one side. Under a ruler, even 1 and 2 are labels.
void remove_labels(std::vector<Row>& rows, bool left, bool ruled, const ReadOptions& options) {
  Words labels;
  for (const Row& row : rows) {
    const Words words = words_of(row.text, " \t,;|\"':");
    if (words.empty()) return;
    labels.push_back(left ? words.front() : words.back());
  }
  const std::vector<size_t> odd = out_of_step(labels);
  if (odd.size() == 1 && rows.size() > 2 && ruled)
    throw error_at(*rows[odd[0]].line, 0, "this row lacks the label that the other rows lead up to");
  if (!odd.empty() ||
      (!ruled && std::ranges::all_of(labels, [&](auto label) { return is_symbol(label, options); })))
    return;
  for (size_t at = 0; at < rows.size(); ++at) {
    std::string_view& text = rows[at].text;
    const size_t first = labels[at].data() - text.data();
    text = left ? text.substr(first + labels[at].size()) : text.substr(0, first);
    if (left && text.starts_with(':')) text.remove_prefix(1);
  }
}

// Rows cut by character line up only if any tabs before them are the same in each.
void require_even_tabs(const Grid& grid) {
  Words tabs;
  for (const GridRow& row : grid.rows) {
    const std::string_view text = row.tokens[0].line->text;
    tabs.push_back(text.substr(0, text.rfind('\t', row.tokens.back().at) + 1));
  }
  if (const auto odd = odd_ones(tabs); !odd.empty()) {
    const size_t blamed = tabs[odd[0]].empty()
                              ? std::ranges::find_if_not(tabs, &std::string_view::empty) - tabs.begin()
                              : odd[0];
    throw error_at(*grid.rows[blamed].tokens[0].line, 0,
                   "the rows are indented with tabs, whose width is unknown; indent with spaces");
  }
}

// With words such as -1 among the cells, characters do not line up, and every cell must be written.
void count_words_as_cells(Grid& grid) {
  std::vector<size_t> lengths;
  for (const GridRow& row : grid.rows) {
    lengths.push_back(row.tokens.size());
    for (const Token& token : row.tokens) grid.delimited |= among(token.symbol, {"-1", "None"});
  }
  if (!grid.delimited) return;
  if (const auto odd = odd_ones(lengths); !odd.empty())
    throw grid.rows[odd[0]].tokens.back().error("this row does not have as many cells as the others");
  for (GridRow& row : grid.rows) {
    for (int across = 0; Token & token : row.tokens) token.across = across++;
  }
}

}  // namespace

std::vector<Token> cut_characters(const Line& line, std::string_view part, const ReadOptions& options) {
  std::vector<Token> tokens;
  for (int across = 0; const std::string_view word : words_of(part, " \t|")) {
    const size_t first = word.data() - line.text.data();
    across += static_cast<int>(first - (tokens.empty() ? part.data() - line.text.data()
                                                       : line.text.find_last_not_of(" \t|", first - 1) + 1));
    for (const std::string_view cell : among(word, {"-1", "None"}) ? Words{word} : characters_of(word))
      tokens.push_back({std::string(as_symbol(cell, options)), across++, &line,
                        static_cast<size_t>(cell.data() - line.text.data())});
  }
  return tokens;
}

// Delimited cells are placed by counting, so a short row that is indented would be moved to the left. A
// triangle comes to no harm by that.
void require_no_indent(const Grid& grid) {
  std::vector<const GridRow*> rows;
  std::vector<size_t> triangle;
  std::vector<size_t> inverted;
  for (const GridRow& row : grid.rows) {
    triangle.push_back(row.tokens.size() - triangle.size());
    inverted.push_back(row.tokens.size() + inverted.size());
    if (row.tokens[0].across == 0 &&
        has_only(row.tokens[0].line->text.substr(0, row.tokens[0].at), " \"'[{("))
      rows.push_back(&row);
  }
  if (rows.empty() ||
      (grid.rows.size() > 2 && ((triangle[0] == 1 && odd_ones(triangle).empty()) ||
                                (inverted[0] == inverted.size() && odd_ones(inverted).empty()))))
    return;
  const GridRow& leftmost = *std::ranges::min(rows, {}, [](const GridRow* row) { return row->tokens[0].at; });
  for (const GridRow* row : rows) {
    const Token& first = row->tokens[0];
    const size_t end = leftmost.tokens[0].at + leftmost.tokens[0].symbol.size();
    const bool shorter = row->tokens.back().across < leftmost.tokens.back().across;
    if (first.at >= end && (shorter || (first.at > end && !has_any(first.line->text, "[{("))))
      throw first.error(
          "an indent could stand for cells off the board, or for nothing; remove it, and write '#' for any "
          "such cell");
  }
}

Grid cut_cells(const std::vector<CastLine>& lines, const ReadOptions& options) {
  std::vector<Row> rows;
  size_t characters = 0;
  for (const CastLine& line : lines) {
    if (line.role == Role::kRow) rows.push_back({&line, line.text});
    if (line.role == Role::kRow || line.role == Role::kList)
      characters += line.text.size() - std::ranges::count(line.text, ' ') + 1;
  }
  if (characters > kMostCharacters)
    throw InputError("the diagram is far too large; a board has at most 128 holes");
  if (rows.empty()) return cut_lists(lines, options);

  remove_labels(rows, true, std::ranges::count(lines, Role::kRuler, &CastLine::role) > 0, options);
  remove_labels(rows, false, false, options);
  const std::optional<char> delimiter = find_delimiter(rows, options);
  Grid grid{{}, delimiter.has_value()};
  for (int number = 0; const Row& row : rows) {
    std::vector<Token> tokens =
        delimiter ? cut_fields(row, *delimiter, options) : cut_characters(*row.line, row.text, options);
    if (!delimiter) {  // Labels differ in width.
      for (Token& token : tokens) token.across += static_cast<int>(row.text.data() - row.line->text.data());
    }
    const CastLine* previous = number == 0 ? row.line : rows[number - 1].line;
    const auto blank_lines = std::ranges::count(previous, row.line, Role::kBlank, &CastLine::role);
    if (!tokens.empty()) grid.rows.push_back({std::move(tokens), number, static_cast<int>(blank_lines)});
    ++number;
  }
  if (delimiter) {
    require_no_indent(grid);
  } else {
    require_even_tabs(grid);
    count_words_as_cells(grid);
  }
  return grid;
}

}  // namespace pegs
