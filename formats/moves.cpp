// Decides which lines hold jumps, and takes those through the phases of entries.h.
#include "formats/entries.h"

namespace pegs {
namespace {

using namespace jump_lists;

// A dictionary with a key; or more brackets than a tree may have, which would otherwise pass for no jumps.
constexpr Pattern kDictOrTooDeep{R"([^{]{0,99}\{ ?["']|(\s{0,9}\[){33})"};

// The lines from the first bracket to the last, as a tree, if they are JSON or Python's dictionaries.
std::optional<Value> parse_brackets(const std::vector<Line>& lines, std::vector<Line>& inside) {
  const auto opens = [](const Line& line) { return line.text.find_first_of("[{") < line.text.find('#'); };
  const auto closes = [](const Line& line) { return has_any(line.text, "]}"); };
  const auto first = std::ranges::find_if(lines, opens);
  const auto end = std::find_if(lines.rbegin(), lines.rend(), closes).base();
  if (first >= end) return std::nullopt;
  inside.assign(first, end);
  if (syntax_of(inside) == Syntax::kJson) return parse_values(inside, Syntax::kJson);
  for (Line& line : inside) line.text = line.text.substr(0, line.text.find('#'));
  const auto is_tree = [](const Line& line) { return kDictOrTooDeep.starts(line.text); };
  if (std::ranges::none_of(inside, is_tree)) return std::nullopt;
  return parse_values(inside, Syntax::kSource);
}

bool is_linked(const Entry& entry) {
  return entry.mentions.size() > 1 &&
         std::ranges::any_of(std::span(entry.mentions).subspan(1), &Mention::is_linked);
}

bool is_heading(const Entry& entry) {
  const std::string& text = entry.line->text;
  return text.starts_with(kSolvedHeading) || text.starts_with(kBestFoundHeading) ||
         text.starts_with(kLegalHeading);
}

// A report's moves are numbered. Whatever else is like a jump below its heading was added by hand.
void keep_moves_of_report(std::vector<Entry>& entries) {
  const auto heading = std::ranges::find_if(entries, is_heading);
  if (heading == entries.end()) return;
  if (const auto second = std::find_if(heading + 1, entries.end(), is_heading); second != entries.end())
    throw error_at(*second->line, "a second solution; give one at a time");
  std::erase_if(entries, [below = heading->line->number](const Entry& entry) {
    if (entry.line->text.starts_with(kLeftOut) || is_heading(entry)) return true;
    const bool is_numbered = entry.has_label && !entry.starts_with_word;
    return !is_numbered && (entry.line->number <= below || !is_linked(entry));
  });
}

size_t holes_in(const Entry& entry, const Naming& naming) {
  size_t holes = 0;
  for (size_t at = 0; at < entry.mentions.size(); at += naming.width_at(entry.mentions[at]))
    holes += naming.takes_numbers() || !entry.mentions[at].is_number() ? 1 : 0;
  return holes;
}

// Whether it is to be read or refused. Titles, remarks and figures such as "Number of moves: 12" are not.
bool is_row(const Entry& entry, const Naming& naming, bool is_above_jumps) {
  const size_t holes = holes_in(entry, naming);
  if (entry.is_data || holes > 1) return true;
  if (holes == 0) return entry.mentions.size() > 1 && (is_linked(entry) || !entry.starts_with_word);
  const Mention& only = entry.mentions[0];
  const bool is_figure = only.is_number() && !only.is_said() && has_only(only.text.end(), " \t,;.\"");
  return !entry.starts_with_word || entry.fault || !(is_above_jumps || is_figure);
}

InputError no_jump(const Entry& entry, const Naming& naming) {
  if (entry.mentions.size() > 1 && holes_in(entry, naming) == 0)
    return bare_number(entry.mentions[0], naming.notation);
  return error_at(*entry.line, "there is no jump here; " + kHowToRemark);
}

// Words between two jumps may be a jump that was not understood, or may part two games.
std::vector<Entry*> rows_among(std::vector<Entry>& entries, const Naming& naming) {
  std::vector<Entry*> rows;
  const Entry* words = nullptr;
  for (Entry& entry : entries) {
    if (is_row(entry, naming, rows.empty())) {
      if (words != nullptr && !rows.empty()) throw no_jump(*words, naming);
      rows.push_back(&entry);
      words = nullptr;
    } else if (words == nullptr ? entry.has_other_words || !entry.mentions.empty()
                                : rows.empty() && entry.mentions.size() > 1) {
      words = &entry;
    }
  }
  if (words != nullptr && rows.empty()) throw no_jump(*words, naming);
  return rows;
}

// A number that an arrow or a word joins to the next is a hole, but the dash in "1 - 6 to 1" is no arrow.
std::optional<u64> step_of(const Entry& row) {
  const std::vector<Mention>& all = row.mentions;
  if (row.has_label || all.empty() || all[0].is_said()) return std::nullopt;
  const bool is_dash = all.size() > 2 && all[1].gap.starts_with(" -") && all[1].gap != all[2].gap;
  return all.size() > 2 && all[1].is_linked() && !is_dash ? std::nullopt : parse_number(all[0].text);
}

// As the board's own jumps, which are all that is taken among other words.
bool is_readable(Entry row, ptrdiff_t skipped, const Naming& naming) try {
  row.mentions.erase(row.mentions.begin(), row.mentions.begin() + skipped);
  row.has_other_words = true;
  return !jumps_in(row, naming).empty();
} catch (const InputError&) {
  return false;
}

// Where numbers name holes, first numbers that count the rows are steps, if more rows are jumps without them.
void remove_steps(const std::vector<Entry*>& rows, const Naming& naming) {
  size_t as_steps = 0, as_holes = 0;
  for (std::optional<u64> before; const Entry* row : rows) {
    const std::optional<u64> step = step_of(*row);
    if (step <= before || *step > before.value_or(0) + 2) return;
    before = step;
    as_steps += is_readable(*row, 1, naming);
    as_holes += is_readable(*row, 0, naming);
  }
  if (as_steps == rows.size() && as_holes == as_steps)
    throw error_at(*rows[0]->line, "is the first number a step or a hole? Write a step as 1.");
  if (as_steps <= as_holes) return;
  for (Entry* row : rows) row->mentions.erase(row->mentions.begin());
}

}  // namespace

JumpList read_moves(std::string_view bytes, const Notation& notation, std::optional<int> first_coordinate) {
  const Naming naming{notation, first_coordinate};
  const std::vector<Line> lines = decode_lines(bytes);
  std::vector<Line> inside;
  const std::optional<Value> tree = parse_brackets(lines, inside);
  std::vector<Entry> entries;
  for (const Line& line : lines) {
    if (tree && line.number == inside[0].number) {
      for (const Entry& item : entries_in(*tree, naming)) entries.emplace_back(item).is_data = true;
    } else if (!tree || line.number < inside[0].number || line.number > inside.back().number) {
      const Entry entry = scan(line, line.text, naming);
      if (!trimmed(line.text).starts_with("```") || !entry.mentions.empty()) entries.push_back(entry);
    }
  }
  keep_moves_of_report(entries);
  std::vector<Entry*> rows = rows_among(entries, naming);

  std::set<int> read;
  for (int above = rows.empty() || tree ? 0 : rows[0]->line->number - 1; above > 0 && read.empty(); --above) {
    if (apply_header(lines[above - 1], rows, naming)) read.insert(above);
  }
  if (!rows.empty() && naming.takes_numbers()) remove_steps(rows, naming);
  std::vector<WrittenJump> all;
  for (const Entry* row : rows) {
    const std::vector<WrittenJump> jumps = jumps_in(*row, naming);
    if (jumps.empty()) throw no_jump(*row, naming);
    std::ranges::copy(jumps, std::back_inserter(all));
    for (const Mention& mention : row->mentions) read.insert(mention.line->number);
  }
  return {all, left_out_of(lines, read)};
}

}  // namespace pegs
