// Tells words from cells. No line can be judged alone: "Level 10" is a title above rows of x, and may be a
// row with a word beside it above rows of 0 and 1. So the lines that are surely rows set the standard for the
// rest.
#pragma once

#include <set>

#include "engine/reading/diagram.h"
#include "engine/reading/text.h"

namespace pegs {

class Likeness {
 public:
  Likeness(const std::vector<Line>& lines, const ReadOptions& options);

  // The line up to its marked comment. '#' and ';' may also belong to a row.
  std::string_view before_comment(const Line& line) const;

  bool is_cells(std::string_view text) const;  // Whether it has cells and nothing else.
  bool is_prose(std::string_view text) const;  // Whether it has too many letters for a mistyped row.
  bool holds_row(const Line& line) const;      // Whether anything in it is like one of the rows.

  bool rows_use(std::string_view symbol) const { return symbols_.contains(symbol); }
  bool rows_use_two_symbols() const { return std::ssize(symbols_) - rows_use("#") - rows_use("|") >= 2; }

 private:
  Words symbols_in(std::string_view word) const;
  size_t cells_in(std::string_view word) const;
  size_t letters_in(std::string_view text) const;
  bool is_remark(std::string_view text, const Line& line, bool ends_line) const;
  bool has_lone_cell(std::string_view text, const Line& line) const;
  bool is_beside_rows(const Line& line) const;

  const ReadOptions& options_;
  std::set<std::string_view> symbols_;  // Those of the sure rows, with "1" for every digit.
  std::set<int> rows_;                  // Their line numbers.
  bool packed_ = false;
  int spacing_ = 2;  // The least distance between two of them, if below this.
};

// The one or two numbers of a line such as "7", "3 4" or "3x4". Empty for any other text.
std::vector<u64> numbers_in(std::string_view text);

}  // namespace pegs
