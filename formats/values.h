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
  char after = ',';  // The last mark before it. In JSON it is always a comma.
  std::vector<Value> items = {};

  bool has_key() const { return key.data() != nullptr; }
  InputError error(const Message& cause) const { return error_at(*line, cause, text.data()); }
};

// JSON's lists and objects, or else those of Python, C, Java, JavaScript and MATLAB.
enum class Syntax { kJson, kSource };
Syntax syntax_of(const std::vector<Line>& lines);

// Gives a list of the outermost values, which point into the lines. Throws InputError.
Value parse_values(std::vector<Line>& lines, Syntax syntax);

}  // namespace pegs
