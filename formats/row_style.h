// Tells words from cells. No line can be judged alone: "Level 10" is a title above rows of x, but may be a
// row with a word beside it above rows of 0 and 1. So the lines that are surely rows set the standard.
#pragma once

#include "formats/grid.h"

namespace pegs::reading {

class RowStyle {
 public:
  RowStyle(const std::vector<Line>& lines, const ReadOptions& options) : options_(options) {
    Style found;
    for (const Line& line : lines) {
      const std::string_view text = before_comment(line.text);
      if (letters_in(text) > 2 || has_only(text, " \t-") || among(text, {"# 1", "# 2"})) continue;
      const bool has_bar = has_any(text, "|"), may_have_label = has_any(text, "3456789xXoO*+PH");
      for (const std::string_view word : words_of(text, kBetweenWords)) {
        const Words cells = cells_of(word, options);
        if (!are_symbols(cells, options) || (may_have_label && among(word, {"1", "2"}))) continue;
        std::ranges::transform(cells, std::inserter(found.symbols, found.symbols.end()), as_symbol);
        found.framed |= has_bar;
        found.packed |= cells.size() > 1;
      }
    }
    style_ = std::move(found);
  }

  bool rows_are_framed() const { return style_.framed; }
  bool rows_use(std::string_view symbol) const { return style_.symbols.contains(symbol); }
  bool rows_use_two_symbols() const { return std::ssize(style_.symbols) - rows_use("#") >= 2; }

  // A letter for each word: c for a cell, r for a run of cells, m for a mistyped run, k for a cell that a key
  // explains, n for a number, w for a word and ? for anything else. "x x  top 3" is "ccwn".
  std::string word_kinds(std::string_view text) const {
    std::string kinds;
    for (const std::string_view word : words_of(text, kBetweenWords)) {
      const std::string_view before(text.begin(), word.begin()), after(word.end(), text.end());
      const bool is_ordinal = kinds.empty() ? after.starts_with(')')
                                            : kinds.back() == 'w' && !before.ends_with("  ") &&
                                                  has_any(before.substr(before.size() - 1), " (");
      kinds += kind_of(word);
      if (kinds.back() == 'c' && is_ordinal && has_only(word, kDigits)) kinds.back() = 'n';
      if (kinds.back() == 'c' && kExplains.starts(after)) kinds.back() = 'k';
    }
    return kinds;
  }

  // Whether it has too many letters for a mistyped row, and more kinds than a row in an unknown symbol.
  bool is_wordy(std::string_view text) const {
    Words strangers = characters_of(text);
    std::erase_if(strangers, [&](auto it) { return is_symbol(it, options_) || has_any(it, kBetweenWords); });
    return letters_in(text) >= 3 && !odd_ones(strangers, std::identity()).empty();
  }

  // Whether anything in it is like a row. One cell is not, in a line beside a list.
  bool holds_row(std::string_view text, bool apart) const {
    const std::string kinds = word_kinds(text);
    return among(kinds, {"c", "cwc"}) || has_any(kinds, "rm") || kinds.find("cc") != kNowhere ||
           (!apart && kLoneCell.starts(kinds));
  }

  std::string_view before_comment(std::string_view text) const {
    const size_t first = text.find_first_not_of(" \t\"");
    bool quoted = false;
    for (size_t at = first; at < text.size(); quoted ^= text[at++] == '"') {
      const std::string_view head = text.substr(0, at), rest = text.substr(at);
      const bool is_cell = options_.names(rest.substr(0, 1));
      const bool may_start =
          rest[0] == '/' ? !head.ends_with(':') : head.ends_with(' ') || head.ends_with('\t');
      if (at > first && (quoted || is_cell || !may_start)) continue;
      if (!is_cell && (rest.starts_with("//") || rest.starts_with('%'))) return head;
      if ((rest[0] == '#' || (at == first && rest.starts_with("; "))) && is_remark(rest)) return head;
    }
    return text;
  }

 private:
  static constexpr std::string_view kBetweenWords = " \t,;|\"'[]{}():=";
  static constexpr Pattern kExplains{" ?[=:]| (is|for|marks|means) "};
  static constexpr Pattern kSize{R"([1-9]\d?\d? ?(x|×) ?[1-9]\d?\d?$)"};
  static constexpr Pattern kBrokenCell{R"((nan|inf|infinity|#n/a|#[a-z/0]{3,5}[!?])$)"};

  // A row of one cell, at either end of the words or after a label: "x  <- apex".
  static constexpr Pattern kLoneCell{"[^c]{0,999}c$|[^cw]?c[^cn][^c]{0,999}$"};

  size_t letters_in(std::string_view text) const {
    size_t letters = 0;
    for (const std::string_view word : words_of(text, kBetweenWords)) {
      for (const std::string_view it : cells_of(word, options_)) {
        const bool is_latin = (it >= "A" && it <= "Z") || (it >= "a" && it <= "z");
        const bool is_other = (it >= "À" && it < "\u2000") || (it >= "\u3040" && it < "\ue000");
        letters += (is_latin || is_other) && !is_symbol(it, options_);
      }
    }
    return letters;
  }

  // Digits, dots, dashes and stars are also at home in a title, so they are cells only if the rows use them,
  // or still lack a symbol for their empty holes.
  char kind_of(std::string_view word) const {
    Words cells = cells_of(word, options_);
    const bool is_number = has_any(word, kDigits) && has_only(word, "0123456789-.#");
    if (cells.size() > 1 && (is_number ? !style_.packed : kSize.starts(word))) return 'n';
    size_t telling = 0, used = 0, possible = 0;
    for (std::string_view& cell : cells) {
      cell = rows_use("P") && among(cell, {"p", "h"}) ? "P" : as_symbol(cell);
      const bool is_lacking = !rows_use_two_symbols() && among(cell, kPlainEmpties);
      telling += options_.names(cell) || among(cell, kTellingPegs) || among(cell, kTellingEmpties);
      used += rows_use(cell) && !word.ends_with("...");
      possible += rows_use(cell) || style_.symbols.empty() || cell == "#" || is_lacking;
    }
    if (are_symbols(cells, options_) && (telling > 0 || possible == cells.size()))
      return cells.size() == 1 ? 'c' : 'r';
    if (is_number) return 'n';
    if (kBrokenCell.starts(word) || (used >= 3 && 2 * used >= cells.size())) return 'm';
    return letters_in(word) >= 2 ? 'w' : '?';
  }

  // Whether a '#' or a ';' starts a comment and not the rest of a row, to judge by the text up to the next.
  bool is_remark(std::string_view rest) const {
    const std::string_view text = rest.substr(0, rest.find(" #"));
    const std::string_view body = text.substr(std::min(text.size(), text.find_first_not_of('#', 1)));
    if (!body.starts_with(' ')) return word_kinds(text).starts_with('w');
    const std::string kinds = word_kinds(body);
    if (letters_in(body) >= 2)
      return !kinds.starts_with("cc") && (kinds[0] != 'c' || !rows_use("#") || !kLoneCell.starts(kinds));
    if (text.size() < rest.size()) return false;
    if (kSize.starts(trimmed(body))) return true;
    if (kinds == "r" && has_only(body, " -*")) return !style_.packed || !rows_use(body.substr(1, 1));
    return !has_any(kinds, "crm") &&
           (characters_of(trimmed(body)).size() > 1 || (kinds == "n" && !rows_use("#")));
  }

  struct Style {
    std::set<std::string_view> symbols;
    bool framed = false, packed = false;
  } style_;
  const ReadOptions& options_;
};

}  // namespace pegs::reading
