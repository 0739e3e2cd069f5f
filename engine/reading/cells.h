// The ways of cutting lines into cells: by character, by a spreadsheet's delimiter, or as nested lists.
#pragma once

#include <optional>
#include <span>

#include "engine/reading/grid.h"

namespace pegs {

using Tokens = std::vector<Token>;

// Each character is a cell, but for words such as `-1` and `None`.
Tokens cut_characters(const Line& line);

// An empty cell gives no token, and still takes its place.
Tokens cut_fields(const Line& line, char32_t delimiter);

// The delimiter that stands between the cells of these rows, if any does.
std::optional<char32_t> find_delimiter(std::span<const Line> rows);

// The rows of a list of lists or of strings, in JSON, Python or C. Empty if the lines hold no list.
std::optional<Grid> cut_lists(std::span<const Line> lines);

}  // namespace pegs
