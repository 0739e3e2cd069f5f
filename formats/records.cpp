// Finds the jumps in lists, objects and tables. Only their keys say which values are holes.
#include <fmt/format.h>

#include "formats/entries.h"

namespace pegs::jump_lists {
namespace {

using Values = std::vector<const Value*>;

Values members(const Value& object, auto is_wanted) {
  Values found;
  for (const Value& item : object.items) {
    if (is_wanted(item.key)) found.push_back(&item);
  }
  return found;
}

Values keyed(const Value& object, Pattern pattern) {
  return members(object, [&](std::string_view key) { return pattern.starts(key); });
}

Values with_part(const Value& object, Part part) {
  return members(object, [&](std::string_view key) { return part_named(key) == part; });
}

// Items that are one hole each, or its row and its column, make one entry together.
std::vector<Entry> entries_of(Values items, const Naming& naming) {
  if (items.size() == 2 && Pattern{R"((.{0,30}[\W_])?c(ol|olumn)?\W?$|.{0,30}col)"}.starts(items[0]->key))
    std::swap(items[0], items[1]);
  std::vector<Entry> entries;
  for (const Value* item : items) std::ranges::move(entries_in(*item, naming), std::back_inserter(entries));
  Entry whole{items.empty() ? nullptr : items[0]->line};
  for (const Entry& it : entries) {
    if (it.fault || it.mentions.empty() || it.mentions.size() > naming.width_at(it.mentions[0]))
      return entries;
    std::ranges::copy(it.mentions, std::back_inserter(whole.mentions));
  }
  return entries.empty() ? entries : std::vector{whole};
}

Entry jump_of(const Value& object, const Naming& naming) {
  Entry jump{object.line, {}, true};
  for (const Part part : {Part::kFrom, Part::kOver, Part::kTo}) {
    std::vector<Entry> entries = entries_of(with_part(object, part), naming);
    if (entries.empty() || entries[0].mentions.empty()) {
      if (part == Part::kOver) continue;
      throw object.error("this jump needs a hole for 'from' and one for 'to'");
    }
    std::vector<Mention>& hole = entries[0].mentions;
    if (hole[0].is_number() && !naming.takes_numbers()) throw bare_number(hole[0], naming.notation);
    if (entries.size() > 1 || hole.size() > naming.width_at(hole[0]))
      throw hole[0].error("a key has several holes; give an object or a row for each jump");
    hole[0].part = part;
    std::ranges::copy(hole, std::back_inserter(jump.mentions));
  }
  return jump;
}

}  // namespace

std::vector<Entry> entries_in(const Value& value, const Naming& naming) {
  if (!value.is_list) return {scan(*value.line, value.text, naming)};
  const bool is_place = value.items.size() == 2 && keyed(value, {"(r|row|c|col|column)$"}).size() == 2;
  if (is_place && !naming.first_coordinate) throw value.items[0].error("rows need " + option("coordinates"));
  if (is_place || keyed(value, {R"(\d{0,9}\D)"}).empty()) return entries_of(keyed(value, {""}), naming);
  const bool is_jump = value.line != nullptr && !with_part(value, Part::kFrom).empty();
  Values lists = keyed(value, {"(move|jump|solution|game|path|step)s?$"});
  std::erase_if(lists, [&](const Value* it) {
    return !it->is_list && (is_jump || scan(*it->line, it->text, naming).mentions.size() < 2);
  });
  if (lists.empty() && is_jump) return {jump_of(value, naming)};
  if (lists.empty()) std::ranges::copy_if(keyed(value, {""}), std::back_inserter(lists), &Value::is_list);
  if (lists.size() == 1) return entries_in(*lists[0], naming);
  throw value.items[0].error("an object needs one list of 'moves', or else 'from' and 'to'");
}

bool apply_header(const Line& line, std::span<Entry*> rows, const Naming& naming) {
  const std::string_view text = std::string_view(line.text).substr(line.text.starts_with("# ") ? 2 : 0);
  const char delimiter = delimiter_of(text);
  Value record;
  for (const std::string_view title : fields_of(text, delimiter)) record.items.push_back({.key = title});
  const int ends = !with_part(record, Part::kFrom).empty() + !with_part(record, Part::kTo).empty();
  const bool may_be_prose = delimiter == ' ' || text.find(", ") != kNowhere;
  if (line.text[0] == '#' && has_any(text, kDigits)) return false;  // A jump that is commented out.
  if (ends < (may_be_prose || !naming.takes_numbers() ? 2 : 1)) return false;
  if (ends == 1) throw error_at(line, "these columns have no 'to' or no 'from'");
  for (Entry* row : rows) {
    const std::string_view whole = row->line->text;
    Words fields = fields_of(whole.substr(0, whole.find(" # ")), delimiter);
    if (delimiter == ' ' && text.starts_with(' ') && fields.size() == record.items.size() + 1)
      fields.erase(fields.begin());  // As pandas prints an index, with no title.
    try {
      if (fields.size() != record.items.size())
        throw error_at(*row->line, fmt::format("this row does not fit the columns of line {}", line.number));
      record.line = row->line;
      record.text = whole;
      for (size_t at = 0; Value & item : record.items) item = {row->line, fields[at++], item.key};
      *row = jump_of(record, naming);
    } catch (const InputError&) {
      if (may_be_prose && row == rows[0] && !with_part(record, Part::kUnsaid).empty()) return false;
      throw;
    }
  }
  return true;
}

}  // namespace pegs::jump_lists
