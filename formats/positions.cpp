// Finds the fields of a table that hold a position, and reads them from each row.
#include <fmt/format.h>

#include <span>

#include "formats/grid.h"

namespace pegs {
namespace {

// There may be millions, so it is not a copy.
struct TextLine {
  int number = 0;
  std::string_view text;

  InputError error(const Message& cause) const {
    return InputError{format_message("line {}: {}", number, cause)};
  }
};

// All but blank lines, rules and comments. A comment above them all is kept, since NumPy writes a header so.
std::vector<TextLine> lines_of(std::string_view rest, TextLine& comment) {
  std::vector<TextLine> lines;
  const char ending = has_any(rest, "\n") ? '\n' : '\r';
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view whole = rest.substr(0, rest.find(ending));
    const std::string_view text = trimmed(whole.substr(whole.starts_with("\ufeff") ? 3 : 0), "\r\x1a"),
                           body = trimmed(text);
    rest.remove_prefix(std::min(rest.size(), whole.size() + 1));
    const bool is_rule = body.size() < text.size() && has_only(text, " |-:");
    if ((body.starts_with('#') && !kHashField.starts(body)) || body.starts_with("//")) {
      if (lines.empty()) comment = {number, trimmed(body, "#/")};
    } else if (!body.empty() && !is_rule && body != "sep=" && !body.starts_with("```")) {
      lines.push_back({number, text.substr(0, text.find(" #"))});
    }
  }
  return lines;
}

std::optional<bool> peg_in(std::string_view field) {
  field = reading::as_symbol(field);
  if (among(field, {"1", "x", "X", "True", "TRUE", "true"})) return true;
  if (among(field, {"0", ".", "False", "FALSE", "false"})) return false;
  return std::nullopt;
}

// Even in other symbols, mistyped or of another length: it is long, and nearly all of it is two characters.
bool is_like_position(std::string_view field, size_t holes) {
  Words rest = characters_of(field);
  const size_t length = rest.size();
  if (peg_in(field) || has_only(field, "xX.")) return !peg_in(field) && length > 1;
  for (int symbols = 0; symbols < 2 && !rest.empty(); ++symbols)
    std::erase(rest, reading::commonest(rest, std::identity()));
  return length >= std::max<size_t>(3, holes / 2) && 4 * rest.size() < length;
}

InputError no_position(std::string_view text, TextLine row) {
  return row.error(in_quotes(text) + " is not a position; write x for a peg and . for an empty hole");
}

void add_fields(const Value& json, Words& fields) {
  const auto named = std::ranges::find(json.items, "position", &Value::key);
  if (named != json.items.end()) return add_fields(*named, fields);
  if (!json.is_list) fields.push_back(json.text);
  for (const Value& item : json.items) add_fields(item, fields);
}

// Which fields of a row hold its position.
class Layout {
 public:
  explicit Layout(const Board& board) : board_(board), holes_(board.size()) {}

  // Returns whether the first of these lines is like a row.
  bool find(std::span<const TextLine> rows, TextLine header) {
    const char above = delimiter_of(header.text);
    delimiter_ = above != ' ' && rows[0].text.find(above) != kNowhere ? above : delimiter_of(rows[0].text);
    const Words titles = plain_fields(header.text), first = fields(rows[0]);
    const auto is_like = [&](std::string_view it) { return is_like_position(it, holes_); };
    const auto is_own = [&](std::string_view it) {
      return has_only(it, kDigits) ? it.size() == holes_ && is_like(it) : is_like(it);
    };
    if (rows[0].text.starts_with('[') && std::ranges::count_if(first, is_own) > 1)
      throw rows[0].error("this list has several positions; give each a line");
    size_t own = std::ranges::find(titles, "position", lower_case) - titles.begin();
    if (own == titles.size() || titles.size() != first.size())
      own = std::ranges::find_if(first, is_own) - first.begin();
    if (own < first.size()) {
      columns_ = {own};
    } else if (2 * std::ranges::count_if(first, [](auto it) { return peg_in(it).has_value(); }) >
               board_.size()) {
      width_ = first.size();
      if (!find_by_name(titles, header)) find_by_place(titles, rows);
    } else if (std::ranges::any_of(words_of(rows[0].text), is_like)) {
      throw rows[0].error(
          fmt::format("a position needs a field of its own, with {}", plural(holes_, "hole")));
    }
    return !columns_.empty();
  }

  // Most files have the position first, and their lines need not be split.
  Position position_in(TextLine row) {
    if (width_ == 0 && columns_[0] == 0 && has_any(row.text.substr(0, 1), "xX.01"))
      return from_word(row.text.substr(0, row.text.find_first_of(",;|\t ")), row);
    const Words all = fields(row);
    if (all.size() <= columns_[0] || (width_ > 0 && all.size() != width_))
      throw row.error(fmt::format("this row has {}, unlike the first", plural(all.size(), "column")));
    if (width_ == 0) return from_word(all[columns_[0]], row);
    Position position;
    for (Hole hole; const size_t column : columns_) {
      const std::optional<bool> peg = peg_in(all[column]);
      if (!peg) throw row.error(in_quotes(all[column]) + " is neither a peg, 1, nor an empty hole, 0");
      if (*peg) position.add(hole);
      ++hole.index;
    }
    return position;
  }

 private:
  static constexpr size_t kSampledRows = 100;

  Words plain_fields(std::string_view text) const {
    Words all = text.empty() ? Words() : fields_of(trimmed(text, "[]"), delimiter_);
    for (std::string_view& field : all) field = trimmed(field, " \t\"'");
    return all;
  }

  // Those of a line of JSON last until the next is read.
  Words fields(TextLine row) {
    if (!has_any(row.text.substr(0, 1), "[{")) return plain_fields(row.text);
    json_ = {{row.number, std::string(row.text)}};
    Words all;
    if (syntax_of(json_) == Syntax::kJson) add_fields(parse_values(json_, Syntax::kJson), all);
    return all.empty() ? plain_fields(row.text) : all;
  }

  // By the holes' names, or their numbers from 0 or from 1, after any prefix: hole_a1, or h0. A header may
  // lack a title for the index.
  bool find_by_name(const Words& titles, TextLine header) {
    for (const std::optional<int> first : {std::optional<int>(), std::optional(0), std::optional(1)}) {
      std::multimap<std::string, size_t> places;
      for (size_t column = titles.size() + 1 == width_ ? 1 : 0; const std::string_view title : titles) {
        const size_t prefix = first ? title.find_last_not_of(kDigits) : title.find_last_of("_ .");
        if (title != "Unnamed: 0" && column < width_)
          places.emplace(lower_case(title.substr(prefix + 1)), column);
        ++column;
      }
      const std::vector<std::string> names = Notation(board_, first).names(board_.full());
      const auto is_title = [&](const std::string& name) { return places.count(name) == 1; };
      const auto lacking = std::ranges::find_if_not(names, is_title);
      if (lacking != names.end() && !first && 2 * std::ranges::count_if(names, is_title) > board_.size())
        throw header.error("the header names holes, but has no column for " + *lacking + ", or several");
      if (lacking != names.end()) continue;
      if (first == 0 && places.contains(std::to_string(holes_)))
        throw header.error("the header numbers more columns than the board has holes; name the holes");
      for (const std::string& name : names) columns_.push_back(places.find(name)->second);
      return true;
    }
    return false;
  }

  // The holes are the columns that hold only cells in the first rows, bar an index.
  void find_by_place(const Words& titles, std::span<const TextLine> rows) {
    const bool has_index =
        !titles.empty() &&
        (titles.size() + 1 == width_ || among(lower_case(titles[0]), {"", "index", "id", "unnamed: 0"}));
    for (size_t column = has_index ? 1 : 0; column < width_; ++column) columns_.push_back(column);
    for (size_t at = 0; at < std::min(rows.size(), kSampledRows) && columns_.size() > holes_; ++at) {
      const Words own = fields(rows[at]);
      if (own.size() == width_) std::erase_if(columns_, [&](size_t column) { return !peg_in(own[column]); });
    }
    if (columns_.size() != holes_ || columns_.back() - columns_[0] >= holes_)
      throw rows[0].error(fmt::format(
          "the row has {} of 0 or 1, and the board needs {} side by side or under the holes' names",
          plural(columns_.size(), "column"), holes_));
  }

  Position from_word(std::string_view word, TextLine row) const {
    u128 pegs = 0;
    for (int hole = 0; const char symbol : word) {
      const bool peg = symbol == 'x' || symbol == 'X' || symbol == '1';
      if (!peg && symbol != '.' && symbol != '0') throw no_position(word, row);
      if (peg && hole < board_.size()) pegs |= bit<u128>(hole);
      ++hole;
    }
    if (word.size() != holes_)
      throw row.error(fmt::format("the position has {}, and the table's board has {}",
                                  plural(word.size(), "hole"), holes_));
    return Position(pegs);
  }

  const Board& board_;
  size_t holes_;
  char delimiter_ = ' ';
  std::vector<size_t> columns_;  // One for the whole position, or one for each hole.
  size_t width_ = 0;             // Of every row, with a column for each hole.
  std::vector<Line> json_;
};

bool is_own_header(TextLine line) {
  return lower_case(trimmed(line.text, " \t\"'|").substr(0, 8)) == "position";
}

}  // namespace

std::vector<Line> read_positions(const std::string& bytes, const Board& board,
                                 const std::function<void(Position)>& take) {
  const std::string text = decode(bytes);
  TextLine comment, header;
  const std::vector<TextLine> lines = lines_of(text, comment);
  std::vector<Line> left_out;
  Layout layout(board);
  std::span<const TextLine> rows = lines;
  for (; !rows.empty() && !layout.find(rows, header.number > 0 ? header : comment); rows = rows.subspan(1)) {
    if (header.number > 0) left_out.push_back({header.number, std::string(header.text)});
    header = rows[0];
  }
  if (rows.empty() && header.number > 0 && !is_own_header(header) && delimiter_of(header.text) != ',')
    throw no_position(header.text, header);
  for (const TextLine row : rows) {  // Files may have been joined, each with its header.
    if (row.text != header.text && !is_own_header(row)) take(layout.position_in(row));
  }
  return left_out;
}

}  // namespace pegs
