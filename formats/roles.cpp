// Gives every line exactly one role. A line that holds anything like a row is a row or is refused, and so are
// rows that may belong to two boards.
#include <span>
#include <utility>

#include "formats/row_style.h"

namespace pegs::reading {
namespace {

using RowLines = std::vector<ClassifiedLine*>;

// Whatever the text is not shown to be, it is a row.
Role role_of(std::string_view text, bool apart, const RowStyle& style, const ReadOptions& options) {
  const std::string_view body = trimmed(text);
  const bool opens = has_any(body.substr(body.size() - 1), "[{(") || among(body.substr(0, 2), {"{\"", "[\""});
  if (opens || body.find("[[") != kNowhere) return Role::kList;
  if (body == "sep=" || (body.starts_with("```") && !style.holds_row(trimmed(body, "`"), false)))
    return Role::kWrapper;
  const bool is_frame = has_only(text, " -+") || (has_only(text, " -|:") && count_any(text, "|") > 2);
  const bool is_drawn = text.find("---") != kNowhere || body.starts_with("+-");
  if (style.rows_are_framed() && is_frame && is_drawn) return Role::kRule;
  if (has_only(text, " \t=_~") && text.find("===") != kNowhere) return Role::kRule;
  const Words labels = words_of(body).size() == 1 ? characters_of(body) : words_of(body);
  if (!are_symbols(labels, options) && out_of_step(labels).empty()) return Role::kRuler;
  if (Pattern{R"(([a-z][\s,;"]{1,9}){2,26}[a-z]$)"}.starts(body)) return Role::kRow;  // A muddled ruler.
  if (style.is_wordy(text) && !style.holds_row(text, apart)) return Role::kTitle;
  return has_any(body, "[{(") ? Role::kList : Role::kRow;
}

size_t indent_of(const Line* row) { return row->text.find_first_not_of(' '); }
size_t width_of(const Line* row) {
  size_t cells = 0;
  for (const std::string_view word : words_of(row->text)) cells += cells_of(word, {}).size();
  return cells;
}

// A first line such as "3 4", "3x4" or "7" is a wrapper, if the rows have that size.
void find_size(const RowLines& rows) {
  const Words size = Pattern{R"((\d{1,3})(?:(?:[\s,;x]|×){1,3}(\d{1,3}))?$)"}.groups(trimmed(rows[0]->text));
  if (size.empty() || rows.size() < 2 || size[0] == "1") return;
  const std::multiset said{parse_number(size[1]), parse_number(size[size[2].empty() ? 1 : 2])};
  const u64 width = width_of(std::ranges::max(std::span(rows).subspan(1), {}, width_of));
  if (said == decltype(said){width, rows.size() - 1}) rows[0]->role = Role::kWrapper;
}

// Dashes under a title or between rows could also be empty holes. If the other rows do without them, the
// first are an underline, with any that close the diagram, and the second may part two boards.
void find_dashes(const RowLines& rows, const RowStyle& style, const ReadOptions& options) {
  const bool spare = style.rows_use_two_symbols() && !style.rows_use("-");
  for (ClassifiedLine* row : rows) {
    if (row->text.find("---") == kNowhere || !has_only(trimmed(row->text), "-")) continue;
    if (row == rows[0] && row->number > 1 && row[-1].role == Role::kTitle) {
      if (!spare) throw error_at(*row, "an underline or a row? Remove it, or put a blank line above a row");
      row->role = Role::kRule;
    } else if (row == rows.back()) {
      if (rows[0]->role == Role::kRule) row->role = Role::kRule;
    } else if (row != rows[0] && spare && !options.names("-")) {
      throw error_at(*row, "dashes may part two boards; give one at a time, or say " + empty_or_off("-"));
    }
  }
}

void require_bare(const Line& row, const RowStyle& style, const ReadOptions& options) {
  if (style.is_wordy(row.text) && !has_any(row.text, ",;\t"))  // A field is refused by name, later.
    throw error_at(row, "words stand beside cells; put // before a title, or before a remark at a row's end");
  if (options.names("#") && options.empty == " ") return;
  if (trimmed(row.text).starts_with("# ") && style.word_kinds(row.text).starts_with("cr"))
    throw error_at(row, "a comment or a row? Start a comment with //, or close the gap after the '#'");
}

// A count of cases, or a hole's row and column, would pass for a short first or last row.
void require_no_number(const Line& row, const Line& next, size_t margin) {
  if (indent_of(&row) > margin || width_of(&next) < width_of(&row) + 2) return;
  if (Pattern{" {0,99}[012]( [012])? {0,99}$"}.starts(row.text))
    throw error_at(row, "a number or a row? Put // before a number, or fill a row out with '#'");
}

// Only a comment or a rule may stand between rows: between all of them, or next to the first or the last.
void require_one_board(RowLines rows) {
  trim(rows, [](const Line* row) { return !has_only(row->text, " #"); });
  std::vector<std::span<ClassifiedLine>> gaps;
  for (size_t at = 1; at < rows.size(); ++at) gaps.emplace_back(rows[at - 1] + 1, rows[at]);
  const bool even = odd_ones(gaps, std::ranges::size).empty();
  for (size_t at = 0; at < gaps.size(); ++at) {
    const bool harmless = gaps.size() > 1 && (even || at == 0 || at + 1 == gaps.size());
    for (ClassifiedLine& line : gaps[at]) {
      if (line.role == Role::kBlank) {
        if (!even || gaps.size() == 1) line.role = Role::kParting;
      } else if (line.role == Role::kRule ? !even && !harmless : line.role != Role::kComment || !harmless) {
        throw error_at(line, "this line stands between rows; give one board at a time, with words above it");
      }
    }
  }
}

// The roles that only the rows as a whole can show.
void settle_rows(RowLines rows, const RowStyle& style, const ReadOptions& options) {
  for (ClassifiedLine* row : rows) row->role = Role::kRow;
  find_size(rows);
  find_dashes(rows, style, options);
  std::erase_if(rows, [](const ClassifiedLine* row) { return row->role != Role::kRow; });
  for (const Line* row : rows) require_bare(*row, style, options);
  if (rows.size() < 2) return;
  const size_t margin = indent_of(std::ranges::min(rows, {}, indent_of));
  require_no_number(*rows[0], *rows[1], margin);
  require_no_number(*rows.back(), *rows.end()[-2], margin);
  require_one_board(rows);
}

// A line with no bracket stands apart from the list. Whatever is still like a row is the list's to judge.
void settle_lists(const RowLines& rows, const RowLines& loose, const RowStyle& style,
                  const ReadOptions& options) {
  for (ClassifiedLine* row : rows) {
    if (row->role == Role::kRow) row->role = role_of(row->text, true, style, options);
    if (row->role == Role::kRow) row->role = has_only(row->text, " \t-#") ? Role::kRule : Role::kList;
  }
  require_one_board(loose);
}

}  // namespace

std::vector<size_t> out_of_step(const Words& labels) {
  std::array<std::vector<size_t>, 5> misses;
  for (int at = 0, left = static_cast<int>(labels.size()); left > 0; ++at, --left) {
    const std::array numbers{at, at + 1, left - 1, left};
    for (size_t run = 0; run < misses.size(); ++run) {
      if (lower_case(labels[at]) != (run < 4 ? std::to_string(numbers[run]) : column_name(at)))
        misses[run].push_back(at);
    }
  }
  return std::ranges::min(misses, {}, std::ranges::size);
}

std::vector<ClassifiedLine> assign_roles(const std::vector<Line>& lines, const ReadOptions& options,
                                         Range own) {
  const RowStyle style(lines, options);
  std::vector<ClassifiedLine> all(lines.size());
  RowLines rows, loose;  // The loose ones are in brackets with no list round them.
  int depth = 0;
  int lead_of_lists = 0;  // Over bare rows, so that a remark in brackets does not make a list of them.
  for (size_t at = 0; at < lines.size(); ++at) {
    ClassifiedLine& line = all[at] = {{lines[at].number, std::string(style.before_comment(lines[at].text))},
                                      trimmed(lines[at].text).empty() ? Role::kBlank : Role::kComment};
    if (trimmed(line.text).empty()) continue;
    line.role = depth > 0 ? Role::kList : role_of(line.text, false, style, options);
    const bool is_bare = line.role == Role::kRow && !style.is_wordy(line.text) &&
                         style.holds_row(line.text, true) && !has_only(line.text, " \t-#");
    // A report's other drawings have labels, so a bare row beside the first is another board's.
    const bool is_own = line.number >= own.first && line.number <= own.last;
    if (!is_own && !(is_bare && has_only(line.text, " xXoO.#"))) line.role = Role::kReport;
    if (line.role != Role::kRow && line.role != Role::kList) continue;
    rows.push_back(&line);
    lead_of_lists += (line.role == Role::kList) - is_bare;
    const int before =
        std::exchange(depth, std::max(0, depth + count_any(line.text, "[{(") - count_any(line.text, "]})")));
    if (before + depth == 0 && has_any(trimmed(line.text).substr(0, 1), "[{(")) loose.push_back(&line);
  }
  if (lead_of_lists > 0) settle_lists(rows, loose, style, options);
  if (lead_of_lists <= 0 && !rows.empty()) settle_rows(rows, style, options);
  return all;
}

}  // namespace pegs::reading
