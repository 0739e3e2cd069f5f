// Cuts a diagram's rows into cells: by character, by a spreadsheet's delimiter, or as nested lists.
#pragma once

#include "engine/reading/roles.h"

namespace pegs {

struct Token {
  std::string symbol;
  int across;  // Its place from the left: in characters, or in cells where those are delimited.
  const Line* line;
  size_t at;  // In bytes.

  InputError error(std::string_view cause) const { return error_at(*line, at, cause); }
};

struct GridRow {
  std::vector<Token> tokens;  // Never empty.
  int number = 0;             // A label with no cells beside it is a row too.
  int blank_lines_before = 0;
};

struct Grid {
  std::vector<GridRow> rows;
  bool delimited = false;
};

// The tokens point into `lines`. Throws InputError.
Grid cut_cells(const std::vector<CastLine>& lines, const ReadOptions& options);

// For grid.cpp and lists.cpp. Each `part` lies within the line's text.
Grid cut_lists(const std::vector<CastLine>& lines, const ReadOptions& options);
std::vector<Token> cut_characters(const Line& line, std::string_view part, const ReadOptions& options);
void require_no_indent(const Grid& grid);

}  // namespace pegs
