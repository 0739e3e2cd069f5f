// The phases of reading a diagram, in order. All of them throw InputError.
//
// A reading keeps the picture. Two cells share a row or a column of the board only if they do in the text, by
// character or by field, and every mark that could be a cell is one. What cannot be read so is refused.
#pragma once

#include <map>

#include "formats/text.h"

namespace pegs::reading {

enum class Role {
  kBlank,
  kParting,  // A blank line that may part two boards.
  kRow,
  kList,     // Rows in brackets, and the declaration or the JSON round them.
  kRuler,    // a b c d
  kRule,     // ===== or +---+
  kComment,  // After #, //, % or ;
  kWrapper,  // A fence, a spreadsheet's sep=; or a size that matches the rows.
  kTitle,
  kReport,  // Beside the drawing in one of Pegs' own reports, or beside a game ID.
};

struct ClassifiedLine : Line {  // Its text ends before any comment.
  Role role;
};

enum class Meaning { kPeg, kEmpty, kOff };

// The symbols that need no flag. The telling ones are cells even among words. The plain ones are, if the rows
// have no other symbol for an empty hole.
inline const Symbols kTellingPegs{"x", "X", "●"}, kOtherPegs{"*", "+", "P", "1", "true", "True", "TRUE"};
inline const Symbols kTellingEmpties{"o", "O", "○"}, kPlainEmpties{".", "-", "0", "H"};
inline const Symbols kOtherEmpties{"•", "·", "false", "False", "FALSE"}, kOnlyOff{"#", "-1", "None", "null"};

struct Token {
  const Line* line;
  std::string_view text;  // Within the line.
  Cell cell;              // Until the rows are aligned, the column counts characters or fields.
  Meaning meaning = Meaning::kOff;

  InputError error(const Message& cause) const { return error_at(*line, cause, text.data()); }
};

using Row = std::vector<Token>;  // Never empty.
struct Grid {
  std::vector<Row> rows;
  bool delimited = false;
  int box = 0;  // The distance between its bars, where they make boxes.
};

// The numbers of the lines that are the diagram's own. The rest are a report's.
struct Range {
  int first = 1, last = kMostInputBytes + 1;
};

std::vector<ClassifiedLine> assign_roles(const std::vector<Line>& lines, const ReadOptions& options,
                                         Range own);
Grid cut_cells(const std::vector<ClassifiedLine>& lines, const ReadOptions& options);
Grid cut_lists(std::vector<Line>& lines, const ReadOptions& options);
void assign_meanings(Grid& grid, const ReadOptions& options);
PegPuzzle read_shape(Grid& grid, const std::vector<ClassifiedLine>& lines, const ReadOptions& options);

// What the phases share.
std::string_view as_symbol(std::string_view text);  // 1 for a spreadsheet's 1.0, and x for its look-alikes.
inline Message naming(std::string_view meaning, std::string_view symbol) {
  return option(meaning, in_quotes(symbol));
}
inline Message empty_or_off(std::string_view symbol) {
  return naming("empty", symbol) + " or " + naming("off", symbol);
}
bool is_symbol(std::string_view text, const ReadOptions& options);
inline bool are_symbols(const Words& cells, const ReadOptions& options) {
  return std::ranges::all_of(cells, [&](std::string_view cell) { return is_symbol(cell, options); });
}
inline Words cells_of(std::string_view word, const ReadOptions& options) {
  return is_symbol(word, options) ? Words{word} : characters_of(word);
}
std::vector<size_t> out_of_step(const Words& labels);  // With 1 2 3, 0 1 2, 3 2 1, 2 1 0 or a b c.
inline int first_column(const Row& row) { return row[0].cell.column; }
inline int last_column(const Row& row) { return row.back().cell.column; }
ptrdiff_t corners_with(const Grid& grid, std::string_view symbol);
PegPuzzle puzzle_of(const std::vector<Row>& holes, Lattice lattice);

// Drops the items before the first and after the last that are wanted.
void trim(auto& items, auto wanted) {
  items.erase(items.begin(), std::ranges::find_if(items, wanted));
  items.erase(std::find_if(items.rbegin(), items.rend(), wanted).base(), items.end());
}

// The key that most of the items have, or at a tie the first.
auto commonest(const auto& items, auto key) {
  std::map<std::decay_t<decltype(key(items[0]))>, int> votes;
  for (const auto& item : items) ++votes[key(item)];
  return key(*std::ranges::max_element(items, {}, [&](const auto& item) { return votes[key(item)]; }));
}

// The places of the other items. They are the ones to blame, even in the first row.
std::vector<size_t> odd_ones(const auto& items, auto key) {
  std::vector<size_t> odd;
  if (items.empty()) return odd;
  const auto usual = commonest(items, key);
  for (size_t at = 0; at < items.size(); ++at) {
    if (key(items[at]) != usual) odd.push_back(at);
  }
  return odd;
}

inline bool is_flush(const Grid& grid) { return odd_ones(grid.rows, first_column).empty(); }

}  // namespace pegs::reading
