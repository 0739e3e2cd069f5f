// Turns a file's bytes into lines of UTF-8, and lines into words or a tree of values.
#pragma once

#include <algorithm>
#include <set>
#include <string_view>

#include "formats/formats.h"

namespace pegs {

inline constexpr size_t kNowhere = std::string_view::npos;
inline constexpr std::string_view kDigits = "0123456789";
inline constexpr std::string_view kPunctuation = " \t,;|\"'";

// As `decode`, with any line ending. Spaces of every kind become plain ones, as do quotes outside a string,
// and invisible marks are dropped. Throws InputError for more than kMostInputBytes.
std::vector<Line> decode_lines(std::string_view bytes);

using Words = std::vector<std::string_view>;
Words words_of(std::string_view text, std::string_view between = kPunctuation);
inline std::string_view trimmed(std::string_view text) { return trimmed(text, kPunctuation); }

// The first of a tab, a semicolon, a bar and a comma that parts the fields of a table's row; or else a space.
char delimiter_of(std::string_view row);

// A delimiter between quotes or in parentheses parts nothing, and a run of spaces counts as one.
Words fields_of(std::string_view row, char delimiter);

using Symbols = std::initializer_list<std::string_view>;
inline bool among(std::string_view text, Symbols list) { return std::ranges::count(list, text) != 0; }
inline bool is_in(char letter, std::string_view letters) { return letters.find(letter) != kNowhere; }
inline bool has_any(std::string_view text, std::string_view of) { return text.find_first_of(of) != kNowhere; }
inline int count_any(std::string_view text, std::string_view of) {
  return static_cast<int>(std::ranges::count_if(text, [&](char it) { return is_in(it, of); }));
}
inline bool has_only(std::string_view text, std::string_view of) { return trimmed(text, of).empty(); }

// A regular expression in either letter case. Give every repeat a bound: std::regex recurses on each
// character.
struct Pattern {
  const char* source;

  // The groups of a match at the start of the text, or none.
  Words groups(std::string_view text) const;
  bool starts(std::string_view text) const { return !groups(text).empty(); }
};

// A field that starts like a comment: the title of a column of steps, or a spreadsheet's error.
inline constexpr Pattern kHashField{R"(#(n/a|[a-z/0]{3,5}[!?])?\s{0,9}[,;|\t])"};

// The lines that were not read, but for those that hold only brackets.
std::vector<Line> left_out_of(const std::vector<Line>& lines, const std::set<int>& read);

// "line 2, column 5: cause". `at` points into the line's text.
InputError error_at(const Line& line, const Message& cause, const char* at = nullptr);

// Text in brackets as a tree, for the readers of diagrams, jumps and positions alike. A value is a word, a
// string, or a list. An object is a list whose items have keys.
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
