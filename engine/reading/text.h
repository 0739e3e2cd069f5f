// Turns a file's bytes into lines of characters, however an editor or a spreadsheet saved them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/errors.h"

namespace pegs {

inline constexpr size_t kMostInputBytes = size_t{1} << 20;

struct Line {
  int number;
  std::u32string text;
};

// Takes UTF-8, UTF-16 and Windows-1252, with any line ending. Every kind of space becomes a plain one, and
// invisible marks are dropped. Throws InputError for more than kMostInputBytes.
std::vector<Line> decode_lines(std::string_view bytes);

std::string to_utf8(std::u32string_view text);

InputError error_at(int line, size_t column, const std::string& cause);

}  // namespace pegs
