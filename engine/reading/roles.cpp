#include "engine/reading/roles.h"

#include <fmt/format.h>

#include "engine/notation.h"
#include "engine/reading/likeness.h"
#include "engine/reading/symbols.h"
#include "engine/suggest.h"

namespace pegs {
namespace {

int brackets_left_open(std::string_view text) {
  const auto count = [&](char bracket) { return static_cast<int>(std::ranges::count(text, bracket)); };
  return count('[') + count('{') + count('(') - count(']') - count('}') - count(')');
}

bool is_dashes(const Line& line) {
  return trimmed(line.text).size() >= 3 && has_only(trimmed(line.text), "-");
}

class Caster {
 public:
  Caster(const std::vector<Line>& lines, const ReadOptions& options, std::optional<LineRange> drawing)
      : options_(options), likeness_(lines, options) {
    int depth = 0;
    for (const Line& line : lines) {
      const std::string_view text = likeness_.before_comment(line);
      const bool beside = drawing && (line.number < drawing->first || line.number > drawing->last);
      const Role role = beside ? role_beside_drawing(line) : role_of(line, text, depth > 0);
      if (role == Role::kList) depth = std::max(0, depth + brackets_left_open(text));
      lines_.push_back({{line.number, std::string(text)}, role});
    }
  }

  std::vector<CastLine> finish() && {
    // A remark in brackets does not make a list of the rows.
    const auto is_bare_row = [&](const CastLine& line) {
      return line.role == Role::kRow && likeness_.is_cells(line.text);
    };
    const bool listed =
        std::ranges::count(lines_, Role::kList, &CastLine::role) > std::ranges::count_if(lines_, is_bare_row);
    for (CastLine& line : lines_) {
      if (line.role != Role::kRow && line.role != Role::kList) continue;
      line.role = listed ? Role::kList : Role::kRow;
      if (!listed) rows_.push_back(&line);
    }
    if (rows_.size() > 1) find_size();
    if (!rows_.empty()) find_underline();
    for (const CastLine* row : rows_) require_bare(*row);
    if (rows_.size() > 1) {
      require_no_count(*rows_.front(), *rows_[1]);
      require_no_count(*rows_.back(), *rows_.end()[-2]);
      require_one_board();
    }
    return std::move(lines_);
  }

 private:
  Role role_of(const Line& line, std::string_view text, bool in_brackets) const {
    const std::string_view body = trimmed(text);
    if (body.empty()) return text == line.text ? Role::kBlank : Role::kComment;
    if (in_brackets) return Role::kList;
    if (body.starts_with("```") && words_of(body).size() <= 2 && !likeness_.is_cells(trimmed(body, "`")))
      return Role::kWrapper;
    if (body == "sep=") return Role::kWrapper;
    if (is_rule(text)) return Role::kRule;
    if (is_ruler(body)) return Role::kRuler;
    const bool opens = has_any(body.substr(body.size() - 1), "[{(") || body.find("[[") != kNowhere;
    if (!opens && !likeness_.is_cells(text) && likeness_.is_prose(line.text) &&
        !likeness_.holds_row({line.number, std::string(text)}))
      return Role::kTitle;
    return has_any(body, "[{(") ? Role::kList : Role::kRow;
  }

  // A report's other drawings have labels, and its figures have digits, so a bare row is another board's.
  Role role_beside_drawing(const Line& line) const {
    if (trimmed(line.text).empty()) return Role::kBlank;
    return likeness_.is_cells(line.text) && has_any(line.text, "xX.oO") && !has_any(line.text, kDigits)
               ? Role::kRow
               : Role::kReport;
  }

  // A line of '=', or of a frame or a Markdown table.
  bool is_rule(std::string_view text) const {
    if (has_only(text, " \t=_~")) return text.find("===") != kNowhere;
    if (!likeness_.rows_use("|") || text.find("---") == kNowhere) return false;
    return has_only(text, " -+") || (has_only(text, " -|:") && std::ranges::count(text, '|') > 2);
  }

  bool is_ruler(std::string_view text) const {
    const Words labels = words_of(text).size() == 1 ? characters_of(text) : words_of(text);
    return out_of_step(labels).empty() &&
           !std::ranges::all_of(labels, [&](auto label) { return is_symbol(label, options_); });
  }

  static size_t cells_in(const Line& row) {
    const Words words = words_of(row.text);
    const bool packed = words.size() == 1 || std::ranges::any_of(words, [](auto word) {
                          return word.size() > 1 && !is_symbol(as_symbol(word, {}), {});
                        });
    return (packed ? characters_of(trimmed(row.text)) : words).size();
  }

  void leave_out(const CastLine* row, Role role) {
    lines_[row->number - 1].role = role;
    std::erase(rows_, row);
  }

  void find_size() {
    const std::vector<u64> size = numbers_in(rows_[0]->text);
    if (size.empty()) return;
    const u64 height = rows_.size() - 1;
    u64 width = 0;
    for (const CastLine* row : std::span(rows_).subspan(1)) width = std::max<u64>(width, cells_in(*row));
    if (std::minmax(size.front(), size.back()) == std::minmax(height, width) && height * width > 2) {
      leave_out(rows_[0], Role::kWrapper);
    } else if (!likeness_.is_cells(rows_[0]->text) && likeness_.is_cells(rows_[1]->text)) {
      throw error_at(*rows_[0], 0,
                     fmt::format("{} is neither a row nor the size of the {}x{} cells below; correct it, or "
                                 "start the line with //",
                                 in_quotes(trimmed(rows_[0]->text)), width, height));
    }
  }

  // Dashes right under a title could also be a row of empty holes, unless the other rows do without them.
  // Any that close the diagram go with them.
  void find_underline() {
    const CastLine& first = *rows_.front();
    if (!is_dashes(first) || first.number == 1 || lines_[first.number - 2].role != Role::kTitle) return;
    if (!likeness_.rows_use_two_symbols() || likeness_.rows_use("-"))
      throw error_at(first, 0,
                     "these dashes could underline the title or be a row; remove them, or put a blank line "
                     "before them if they are a row");
    if (rows_.size() > 1 && is_dashes(*rows_.back())) leave_out(rows_.back(), Role::kRule);
    leave_out(&first, Role::kRule);
  }

  void require_bare(const CastLine& row) const {
    const Words words = words_of(row.text, " ");
    if (words.size() > 1 && words[0] == "#" && cells_in({0, std::string(words[1])}) > 1 &&
        likeness_.is_cells(row.text))
      throw error_at(row, 0,
                     "this could be a comment or a row; start it with //, or close the gap after the '#'");
    if (likeness_.is_prose(row.text))
      throw error_at(row, 0,
                     in_quotes(trimmed(row.text, " \t")) +
                         " has words beside cells; put a row's remark at its end, after //, or start the "
                         "line with // if it is a title");
    if (is_dashes(row) && &row != rows_.front() && &row != rows_.back() && likeness_.rows_use_two_symbols() &&
        !likeness_.rows_use("-") && !options_.names("-"))
      throw error_at(row, 0,
                     "these dashes may part two boards; give one board at a time, or say what they are with "
                     "--empty '-' or --off '-'");
  }

  // A count of cases, or a hole's row and column, would pass for a short row.
  static void require_no_count(const CastLine& row, const CastLine& next) {
    const std::string_view text = trimmed(row.text, " ");
    const size_t numbers = numbers_in(text).size();
    if (numbers == 0 || text.size() != 2 * numbers - 1 || has_any(text, ",;\tx") ||
        cells_in(next) < numbers + 2)
      return;
    if (row.text.find_first_not_of(' ') > next.text.find_first_not_of(' ')) return;
    throw error_at(row, 0,
                   in_quotes(text) +
                       " could be a number or a row; start the line with //, or fill the row out with '#'");
  }

  // Only a comment or a rule may stand between rows: between all of them, or next to the first or the last.
  void require_one_board() const {
    std::vector<int> gaps;
    for (size_t at = 1; at < rows_.size(); ++at)
      gaps.push_back(rows_[at]->number - rows_[at - 1]->number - 1);
    const bool even = odd_ones(gaps).empty();
    for (size_t at = 0; at < gaps.size(); ++at) {
      const bool at_edge = (at == 0) != (at + 1 == gaps.size());
      for (const CastLine& line : std::span(lines_).subspan(rows_[at]->number, gaps[at])) {
        if (line.role == Role::kBlank || (line.role == Role::kRule && even)) continue;
        if ((line.role == Role::kRule || line.role == Role::kComment) &&
            (at_edge || (even && gaps.size() > 1)))
          continue;
        throw error_at(line, 0,
                       "this line stands between rows, as if it parted two boards; give one board at a time, "
                       "or move the line above the rows");
      }
    }
  }

  const ReadOptions& options_;
  const Likeness likeness_;
  std::vector<CastLine> lines_;
  std::vector<const CastLine*> rows_;
};

}  // namespace

std::vector<size_t> out_of_step(const Words& labels) {
  const int count = static_cast<int>(labels.size());
  std::vector<std::vector<size_t>> misses(5);
  for (int at = 0; at < count; ++at) {
    const std::string label = lower_case(labels[at]);
    const std::array runs{column_name(at), std::to_string(at), std::to_string(at + 1),
                          std::to_string(count - at - 1), std::to_string(count - at)};
    for (size_t run = 0; run < runs.size(); ++run) {
      if (label != runs[run]) misses[run].push_back(at);
    }
  }
  return std::ranges::min(misses, {}, &std::vector<size_t>::size);
}

std::vector<CastLine> assign_roles(const std::vector<Line>& lines, const ReadOptions& options,
                                   std::optional<LineRange> drawing) {
  return Caster(lines, options, drawing).finish();
}

}  // namespace pegs
