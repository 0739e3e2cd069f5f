#include "engine/reading/likeness.h"

#include "engine/notation.h"
#include "engine/reading/symbols.h"
#include "engine/suggest.h"

namespace pegs {
namespace {

constexpr std::string_view kBetweenWords = " \t,;|\"'[]{}():=";

bool is_letter(std::string_view letter) {
  return (letter >= "A" && letter <= "Z") || (letter >= "a" && letter <= "z") ||
         (letter >= "À" && letter < "\u2000") || (letter >= "\u3040" && letter < "\ue000");
}

// What a spreadsheet or a program writes where a number should be.
bool is_broken_cell(std::string_view word) {
  return among(lower_case(word), {"nan", "inf", "infinity", "#n/a", "#ref!", "#div/0!", "#value!", "#name?",
                                  "#num!", "#null!"});
}

std::string_view family_of(std::string_view symbol) { return has_any(symbol, kDigits) ? "1" : symbol; }

}  // namespace

std::vector<u64> numbers_in(std::string_view text) {
  std::vector<u64> numbers;
  text = trimmed(text);
  for (const std::string_view word : words_of(text, " \t,;x×"))
    numbers.push_back(parse_number(word).value_or(~u64{0}));
  if (numbers.empty() || numbers.size() > 2 || std::ranges::max(numbers) > 1000) return {};
  return has_any(text.substr(0, 1), kDigits) && has_any(text.substr(text.size() - 1), kDigits)
             ? numbers
             : std::vector<u64>();
}

Likeness::Likeness(const std::vector<Line>& lines, const ReadOptions& options) : options_(options) {
  std::set<std::string_view> symbols;
  std::set<int> rows;
  bool packed = false;
  for (const Line& line : lines) {
    const std::string_view text = before_comment(line);
    if (letters_in(text) > 1 || (has_only(text, " -") && trimmed(text).starts_with("---"))) continue;
    const bool only_numbers =
        has_only(text, " \t,;|\"'[]{}()#-.Ee+0123456789");  // Else its digits are labels.
    for (const std::string_view word : words_of(text, kBetweenWords)) {
      const Words cells = only_numbers || !has_only(word, kDigits) ? symbols_in(word) : Words();
      for (const std::string_view symbol : cells) symbols.insert(family_of(symbol));
      if (!cells.empty()) rows.insert(line.number);
      packed = packed || cells.size() > 1;
    }
    if (rows.contains(line.number) && has_any(text, "|")) symbols.insert("|");
    if (rows.contains(line.number) && rows.contains(line.number - 1)) spacing_ = 1;
  }
  std::tie(symbols_, rows_, packed_) = std::tie(symbols, rows, packed);
}

// The word as cells, if it can be nothing but cells in some diagram.
Words Likeness::symbols_in(std::string_view word) const {
  if (is_symbol(as_symbol(word, options_), options_)) return {as_symbol(word, options_)};
  Words symbols = characters_of(word);
  for (std::string_view& symbol : symbols) {
    symbol = rows_use("P") && among(symbol, {"p", "h"}) ? "P" : as_symbol(symbol, options_);
    if (!is_symbol(symbol, options_)) return {};
  }
  return symbols;
}

// How many cells the word would be in this diagram. Digits, dashes and stars are also at home in a title, so
// they count only if the rows use them, or still lack a symbol for their empty holes.
size_t Likeness::cells_in(std::string_view word) const {
  const Words symbols = symbols_in(word);
  const auto is_telling = [&](std::string_view symbol) {
    return options_.names(symbol) || among(symbol, {"x", "X", "o", "O", "●", "○", "#"});
  };
  const auto is_used = [&](std::string_view symbol) {
    return rows_use(family_of(symbol)) || (!rows_use_two_symbols() && !among(symbol, {"1", "2", "P"}));
  };
  if (symbols.size() > 1 && !packed_ && has_any(word, kDigits)) return 0;
  return std::ranges::any_of(symbols, is_telling) || std::ranges::all_of(symbols, is_used) ? symbols.size()
                                                                                           : 0;
}

// The letters that are no part of a cell.
size_t Likeness::letters_in(std::string_view text) const {
  size_t count = 0;
  for (const std::string_view word : words_of(text, kBetweenWords)) {
    if (is_symbol(as_symbol(word, options_), options_)) continue;
    for (const std::string_view letter : characters_of(word))
      count += is_letter(letter) && !is_symbol(letter, options_);
  }
  return count;
}

bool Likeness::is_cells(std::string_view text) const {
  const Words words = words_of(text);
  return !words.empty() && std::ranges::none_of(words, [&](auto word) { return symbols_in(word).empty(); });
}

bool Likeness::is_prose(std::string_view text) const {
  const Words words = words_of(text, kBetweenWords);
  size_t cells = 0;
  std::set<std::string_view> distinct;  // A row in an unknown symbol has only one.
  size_t length = 0;
  for (const std::string_view word : words) {
    if (is_broken_cell(word)) return false;
    const Words letters = is_symbol(word, options_) ? Words() : characters_of(word);
    distinct.insert(letters.begin(), letters.end());
    cells += letters.empty();
    length += std::max<size_t>(1, letters.size());
  }
  const size_t letters = letters_in(text);
  if (2 * cells > words.size() || distinct.size() < 2) return false;
  return letters >= 3 && (words.size() == 1 ? 2 * letters > length : 4 * letters >= length);
}

bool Likeness::is_beside_rows(const Line& line) const {
  const auto row = rows_.lower_bound(line.number - spacing_);
  return row != rows_.end() && *row <= line.number + spacing_;
}

// A row of one cell, at either end of the words: "x  <- apex". A key to the symbols is none, nor is "Puzzle
// 1".
bool Likeness::has_lone_cell(std::string_view text, const Line& line) const {
  const Words words = words_of(text, kBetweenWords);
  const auto is_cell = [&](std::string_view word) { return cells_in(word) > 0; };
  const auto explains = [](std::string_view word) {
    return among(word, {"is", "are", "for", "marks", "means"});
  };
  if (std::ranges::count_if(words, is_cell) != 1 || !is_beside_rows(line)) return false;
  const size_t at = std::ranges::find_if(words, is_cell) - words.begin();
  const std::string_view before = text.substr(0, words[at].data() - text.data());
  if (at + 1 == words.size())
    return !has_only(words[at], kDigits) || before.ends_with("  ") || has_any(before, ":,;\t");
  const std::string_view after = trimmed(text.substr(before.size() + words[at].size()));
  return trimmed(before).size() <= 2 && !has_any(after.substr(0, 1), "=:0123456789") &&
         !explains(words[at + 1]);
}

bool Likeness::holds_row(const Line& line) const {
  size_t run = 0;
  for (const std::string_view word : words_of(line.text, kBetweenWords)) {
    // In brackets, a number is a cell even if no other line has one.
    const size_t cells = has_any(line.text, "[{") ? symbols_in(word).size() : cells_in(word);
    run = cells == 0 ? 0 : run + cells;
    if (run > 2 || (run == 2 && is_beside_rows(line))) return true;
    for (const std::string_view end :
         {word.substr(0, 3), word.substr(std::max<size_t>(word.size(), 3) - 3)}) {
      const auto is_used = [&](std::string_view letter) { return rows_use(letter) && letter != "1"; };
      if (end.size() == 3 && end != "..." && std::ranges::all_of(characters_of(end), is_used)) return true;
    }
  }
  return has_lone_cell(line.text, line);
}

// Whether the text, from a '#' or a ';' to the next " #", is a comment and not the rest of a row.
bool Likeness::is_remark(std::string_view text, const Line& line, bool ends_line) const {
  if (is_broken_cell(text.substr(0, text.find_first_of(kPunctuation)))) return false;
  text.remove_prefix(std::min(text.size(), text.find_first_not_of('#', 1)));
  const Words words = words_of(text, kBetweenWords);
  if (words.empty()) return false;
  const bool spaced = text[0] == ' ';
  if (letters_in(text) +
          std::ranges::count_if(text, [](char digit) { return digit > '2' && digit <= '9'; }) >=
      2) {
    if (!spaced) return cells_in(words[0]) == 0 && cells_in(words[0].substr(0, 3)) == 0;
    if (cells_in(words[0]) != 1) return true;
    return words.size() > 1 && cells_in(words[1]) != 1 && !(rows_use("#") && has_lone_cell(text, line));
  }
  if (!spaced || !ends_line) return false;
  const std::vector<u64> size = numbers_in(text);
  if (size.size() == 2 && has_any(text, "x×") && size[0] * size[1] > 0) return true;
  if (words[0].size() >= 3 && has_only(text, " -=_~*")) return true;
  if (std::ranges::any_of(words, [&](std::string_view word) { return cells_in(word) > 0; })) return false;
  return trimmed(text).size() > 1 || (!size.empty() && !rows_use("#"));
}

std::string_view Likeness::before_comment(const Line& line) const {
  const std::string_view text = line.text;
  const size_t first = text.find_first_not_of(" \t\"");
  bool quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    quoted ^= text[at] == '"';
    if ((quoted && at != first) || (at != first && options_.names(text.substr(at, 1)))) continue;
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//") && !text.substr(0, at).ends_with(':') && !options_.names("/"))
      return text.substr(0, at);
    if (at != first && (at == 0 || (text[at - 1] != ' ' && text[at - 1] != '\t'))) continue;
    if (rest[0] == '%' && !options_.names("%")) return text.substr(0, at);
    if (rest[0] != '#' && rest[0] != '%' && !(at == first && rest.starts_with("; "))) continue;
    const size_t end = std::min(rest.find(" #"), rest.size());
    if (is_remark(rest.substr(0, end), line, end == rest.size())) return text.substr(0, at);
  }
  return text;
}

}  // namespace pegs
