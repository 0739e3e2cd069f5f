#include "formats/values.h"

#include <nlohmann/json.hpp>

#include <sstream>
#include <utility>

namespace pegs {
namespace {

struct Tree {
  static constexpr size_t kDeepest = 32;
  std::vector<Value> open{{.is_list = true}};  // The first stands for the whole text.
  std::string_view key;                        // For the next value.

  void add(Value value) {
    if (open.size() > kDeepest) throw value.error("the brackets are nested too deeply");
    value.key = std::exchange(key, {});
    (value.is_list ? open : open.back().items).push_back(std::move(value));
  }

  void close() {
    open.end()[-2].items.push_back(std::move(open.back()));
    open.pop_back();
  }
};

// The brackets, marks, strings and words of a line. Those in "int grid[3][4] =" are no part of the list.
Words tokens_of(std::string_view rest) {
  const std::string_view name = rest.substr(0, rest.find('='));
  if (name != rest && !has_any(name, "{(\"") && name.rfind('[', name.find_first_of(" ]")) != 0)
    rest.remove_prefix(name.size() + 1);
  Words tokens;
  while (!(rest = trimmed(rest, " \t")).empty()) {
    size_t end = std::max<size_t>(1, rest.find_first_of(" \t,;:=[]{}()"));
    if (rest[0] == '"' || rest[0] == '\'') end = std::min(rest.size(), rest.find(rest[0], 1)) + 1;
    if (rest.starts_with("/*")) end = std::min(rest.size(), rest.find("*/")) + 2;
    if (!rest.starts_with("/*")) tokens.push_back(rest.substr(0, end));
    rest.remove_prefix(std::min(end, rest.size()));
  }
  return tokens;
}

}  // namespace

// The parser gives no places, so a value's is found from how much of the stream it has taken. That is one
// character beyond a string or a number.
std::optional<Value> parse_json(std::vector<Line>& lines) {
  using Event = nlohmann::json::parse_event_t;
  std::string text = "[";
  for (char last = ' '; const Line& line : lines) {  // With a value on each line, they make one list.
    const std::string_view body = trimmed(line.text, " \t");
    if (has_any(body.substr(0, 1), "[{") && has_any({&last, 1}, "]}")) text.end()[-2] = ',';
    if (!body.empty()) last = body.back();
    text += line.text + " \n";
  }
  std::istringstream stream(text + ']');
  std::vector<Line> decoded = lines;
  Tree tree;
  size_t line = 0, line_start = 1;
  const auto take = [&](int depth, Event event, const nlohmann::json& json) {
    const bool opens = event == Event::object_start || event == Event::array_start;
    const bool closes = event == Event::object_end || event == Event::array_end;
    if (depth > 0 && closes) tree.close();
    if (depth == 0 || closes) return depth == 0;
    const size_t end = static_cast<size_t>(stream.tellg()) - (json.is_string() || json.is_number() ? 1 : 0);
    const size_t first = opens || json.is_string() ? end - 1 : text.find_last_of(" \t\n,:[", end - 1) + 1;
    const std::string word = json.is_string() ? json.get<std::string>() : text.substr(first, end - first);
    while (end > line_start + lines[line].text.size()) line_start += lines[line++].text.size() + 2;
    char* place = decoded[line].text.data() + (end - line_start - word.size());
    const std::string_view view(place, std::ranges::copy(word, place).out);
    event == Event::key ? void(tree.key = view)
                        : tree.add({&decoded[line], view, {}, opens, json.is_string()});
    return event != Event::value;
  };
  if (nlohmann::json::parse(stream, take, false).is_discarded()) return std::nullopt;
  lines.swap(decoded);
  return std::move(tree.open[0]);
}

Value parse_source(const std::vector<Line>& lines) {
  Tree tree;
  for (char last = ' '; const Line& line : lines) {
    for (const std::string_view token : tokens_of(trimmed(line.text, " \t"))) {
      std::vector<Value>& items = tree.open.back().items;
      if (among(token, {"]", "}", ")"})) {
        if (tree.open.size() == 1) throw error_at(line, "this bracket closes nothing", token.data());
        tree.close();
      } else if (!among(token, {",", ";", ":", "="})) {
        const std::string_view text = trimmed(token, "\"'");
        tree.add({&line, text, {}, among(token, {"[", "{", "("}), text != token, last});
      } else if (token == "," && has_any({&last, 1}, ",[{")) {
        tree.add({&line, token.substr(0, 0)});  // A blank takes its place, as in a spreadsheet.
      } else if (has_any(token, ":=") && !items.empty() && !items.back().is_list) {
        tree.key = items.back().text;
        items.pop_back();
      }
      last = token[0];
    }
    tree.key = {};
  }
  if (tree.open.size() > 1) throw tree.open.back().error("this bracket is never closed");
  return std::move(tree.open[0]);
}

}  // namespace pegs
