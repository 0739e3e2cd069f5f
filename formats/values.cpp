// Reads text in brackets as a tree of values.
#include <nlohmann/json.hpp>

#include <utility>

#include "formats/text.h"

namespace pegs {
namespace {

constexpr size_t kDeepest = 32;

// The brackets, marks, strings and words of a line. Those in "int grid[3][4] =" are no part of the list.
Words tokens_of(std::string_view rest, Syntax syntax) {
  const std::string_view name = rest.substr(0, rest.find('='));
  if (name != rest && !has_any(name, "{(\"") && name.rfind('[', name.find_first_of(" ]")) != 0)
    rest.remove_prefix(name.size() + 1);
  Words tokens;
  while (!(rest = trimmed(rest, " \t\r")).empty()) {
    const bool is_comment = rest.starts_with("/*");
    size_t end = 1;
    if (is_comment) {
      end = std::min(rest.size(), rest.find("*/")) + 2;
    } else if (rest[0] == '"' || rest[0] == '\'') {
      while (end < rest.size() && rest[end] != rest[0])
        end += syntax == Syntax::kJson && rest[end] == '\\' ? 2 : 1;
      ++end;
    } else {
      end = std::max(end, rest.find_first_of(" \t\r,;:=[]{}()"));
    }
    if (!is_comment) tokens.push_back(rest.substr(0, end));
    rest.remove_prefix(std::min(end, rest.size()));
  }
  return tokens;
}

// A string loses its quotes. One of JSON is written over its escapes, which are never shorter.
std::string_view text_of(std::string_view token, Line& line, Syntax syntax) {
  if (syntax == Syntax::kSource) return trimmed(token, "\"'");
  if (token[0] != '"') return token;
  if (!has_any(token, "\\")) return token.substr(1, token.size() - 2);
  const auto plain = nlohmann::json::parse(token).get<std::string>();
  char* place = &line.text[&token.back() - plain.size() - line.text.data()];
  return {place, plain.copy(place, plain.size())};
}

}  // namespace

Syntax syntax_of(const std::vector<Line>& lines) {
  std::string text = "[";
  for (char last = ' '; const Line& line : lines) {  // With a value on each line, they make one list.
    const std::string_view body = trimmed(line.text, " \t");
    if (has_any(body.substr(0, 1), "[{") && is_in(last, "]}")) text += ',';
    if (!body.empty()) last = body.back();
    text += line.text + '\n';
  }
  return nlohmann::json::accept(text + ']') ? Syntax::kJson : Syntax::kSource;
}

Value parse_values(std::vector<Line>& lines, Syntax syntax) {
  const bool is_json = syntax == Syntax::kJson;
  std::vector<Value> open{{.is_list = true}};  // The first stands for the whole text.
  std::string_view key;                        // For the next value.
  const auto add = [&](Value value) {
    if (open.size() > kDeepest) throw value.error("the brackets are nested too deeply");
    value.key = std::exchange(key, {});
    (value.is_list ? open : open.back().items).push_back(std::move(value));
  };
  for (char last = ' '; Line & line : lines) {
    for (const std::string_view token : tokens_of(trimmed(line.text, " \t"), syntax)) {
      std::vector<Value>& items = open.back().items;
      const char mark = token[0];
      if (is_in(mark, "]})")) {
        if (open.size() == 1) throw error_at(line, "this bracket closes nothing", token.data());
        open.end()[-2].items.push_back(std::move(open.back()));
        open.pop_back();
      } else if (!is_in(mark, ",;:=")) {
        const std::string_view text = text_of(token, line, syntax);
        add({&line, text, {}, is_in(mark, "[{("), text.size() < token.size(), is_json ? ',' : last});
      } else if (mark == ',' && is_in(last, ",[{")) {
        add({&line, token.substr(0, 0)});  // A blank takes its place, as in a spreadsheet.
      } else if (is_in(mark, ":=") && !items.empty() && !items.back().is_list) {
        key = items.back().text;
        items.pop_back();
      }
      last = mark;
    }
    if (!is_json) key = {};
  }
  if (open.size() > 1) throw open.back().error("this bracket is never closed");
  return std::move(open[0]);
}

}  // namespace pegs
