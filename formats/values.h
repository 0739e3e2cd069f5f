// Text in brackets as a tree, for the readers of diagrams, jumps and positions alike.
#pragma once

#include "formats/text.h"

namespace pegs {

// A word, a string, or a list. An object is a list whose items have keys.
struct Value {
  const Line* line = nullptr;
  std::string_view text = {};  // Within the line: a string without its quotes, or a list's opening bracket.
  std::string_view key = {};
  bool is_list = false, is_string = false;
  char after = ',';  // The last mark before it.
  std::vector<Value> items = {};

  bool has_key() const { return key.data() != nullptr; }
  InputError error(const Message& cause) const { return error_at(*line, cause, text.data()); }
};

// Both give a list of the outermost values, which point into the lines, and throw InputError.

// If the lines are JSON lists and objects. Each string is then written over its escapes.
std::optional<Value> parse_json(std::vector<Line>& lines);

// As Python, C, Java, JavaScript and MATLAB write them.
Value parse_source(const std::vector<Line>& lines);

}  // namespace pegs
