// Works out which symbol is a peg, which an empty hole, and which is off the board. Where sources differ and
// nothing settles it, the refusal names the flag that does.
#include <fmt/format.h>

#include "formats/grid.h"

namespace pegs::reading {
namespace {

bool may_be_peg(std::string_view symbol) { return among(symbol, kTellingPegs) || among(symbol, kOtherPegs); }
bool may_be_empty(std::string_view symbol) {
  return among(symbol, kTellingEmpties) || among(symbol, kPlainEmpties) || among(symbol, kOtherEmpties);
}

Message symbol_options(std::string_view last_link) {
  return format_message("{}, {} {} {}", option("peg"), option("empty"), last_link, option("off"));
}

// Whether every cell with this symbol joins the edge through others like it, as spaces otherwise would.
bool fills_margin(const Grid& grid, std::string_view symbol) {
  std::set<Cell> inside;  // Row and place in it.
  std::vector<Cell> reached;
  for (int row = 0, rows = static_cast<int>(grid.rows.size()); row < rows; ++row) {
    for (int place = 0, places = static_cast<int>(grid.rows[row].size()); place < places; ++place) {
      if (as_symbol(grid.rows[row][place].text) != symbol) continue;
      if (row == 0 || place == 0 || row + 1 == rows || place + 1 == places) reached.push_back({row, place});
      inside.insert({row, place});
    }
  }
  for (size_t at = 0; at < reached.size(); ++at) {
    if (inside.erase(reached[at]) == 0) continue;
    for (const Cell offset : directions(Lattice::kDiagonal)) reached.push_back(reached[at] + offset);
  }
  return inside.empty() && is_flush(grid);
}

class Legend {
 public:
  Legend(Grid& grid, const ReadOptions& options) : grid_(grid), options_(options) {
    for (Row& row : grid.rows) {
      for (Token& token : row) {
        if (!is_symbol(token.text, options))
          throw token.error(
              format_message("{} is no known symbol; correct it, name it with {}, or put // before a title",
                             in_quotes(token.text), symbol_options("or")));
        open_[as_symbol(token.text)].push_back(&token);
      }
    }
  }

  void settle_all() {
    settle(options_.peg.value_or(""), Meaning::kPeg);
    settle(options_.empty.value_or(""), Meaning::kEmpty);
    settle(options_.off.value_or(""), Meaning::kOff);
    if (count("#") > 0 && open_.size() == 2 && given_.empty() && !options_.peg &&
        !may_be_peg(open_.rbegin()->first) && !may_be_peg(open_.begin()->first))
      refuse("#", "'#' could be a peg or be off the board; say which with " + naming("peg", "#") + " or " +
                      naming("off", "#"));
    for (const std::string_view symbol : kOnlyOff) settle(symbol, Meaning::kOff);
    if (!given_.contains(Meaning::kOff) && surplus() == 1) find_margin();
    // Beside x, only an o that stands once is known to be the vacancy, so one in the other case is a stray.
    const bool has_stray = open_.size() == 3 && count("x") + count("X") > 1 && !options_.peg;
    for (const bool fold = surplus() > 0; const auto& [upper, lower] : kCases) {
      if (!fold || count(upper) == 0 || count(lower) == 0 || (has_stray && *lower == 'o')) continue;
      std::ranges::copy(open_.extract(upper).mapped(), std::back_inserter(open_[lower]));
    }
    if (surplus() > 0) {
      const auto rarest = std::ranges::min_element(open_, {}, [](auto& it) { return it.second.size(); });
      std::string names = in_quotes(rarest->first);
      for (const auto& [symbol, tokens] : std::ranges::subrange(std::next(rarest), open_.end())) {
        if (tokens.size() == 1)
          names += fmt::format(" here or {} in line {}", in_quotes(symbol), tokens[0]->line->number);
      }
      refuse(rarest->first,
             names + " is one symbol too many; use one for pegs and one for empty holes" +
                 (surplus() == 1 && !options_.off ? ", or name the third with " + option("off") : ""));
    }
    if (open_.size() == 2) settle_peg_of_pair();
    if (open_.size() == 1) settle_last();
  }

 private:
  static constexpr std::array<std::pair<const char*, const char*>, 2> kCases{{{"X", "x"}, {"O", "o"}}};

  void refuse(std::string_view symbol, const Message& cause) const {
    throw open_.at(symbol)[0]->error(cause);
  }

  size_t count(std::string_view symbol) const { return open_.contains(symbol) ? open_.at(symbol).size() : 0; }
  ptrdiff_t surplus() const {
    return std::ssize(open_) - !given_.contains(Meaning::kPeg) - !given_.contains(Meaning::kEmpty);
  }

  void settle(std::string_view symbol, Meaning meaning) {
    if (count(symbol) == 0) return;
    if (meaning == Meaning::kPeg && options_.peg && options_.peg != symbol)
      refuse(symbol, format_message("{} names {}, but the diagram has {}", option("peg"),
                                    in_quotes(*options_.peg), in_quotes(symbol)));
    for (const auto entry = open_.extract(symbol); Token * token : entry.mapped()) token->meaning = meaning;
    given_.insert(meaning);
  }

  void find_margin() {
    Words margins{"-", ".", "2", count("2") ? "0" : "", count("H") ? "O" : ""};  // As in 0 1 2 and P H O.
    std::erase_if(margins, [&](std::string_view it) { return count(it) == 0 || !fills_margin(grid_, it); });
    if (margins.size() > 1)
      std::erase_if(margins, [&](std::string_view it) { return corners_with(grid_, it) == 0; });
    if (margins.size() > 1)
      refuse(margins[1], format_message("either {} or {} could be off the board; say which with {}",
                                        in_quotes(margins[0]), in_quotes(margins[1]), option("off")));
    if (margins.empty()) return;
    if (count("2") == 1 && grid_.rows.size() <= 3 && grid_.rows.back()[0].text == "2")
      refuse("2", "a row's label or a cell? Remove the labels, or say " + naming("off", "2"));
    for (const auto& [upper, lower] : kCases) {  // A few dots by a corner, among pegs typed in both cases.
      const std::string_view rarer = count(upper) < count(lower) ? upper : lower;
      if (count(rarer) > 0 && margins[0] != "2" && corners_with(grid_, margins[0]) < 4 &&
          (count(margins[0]) < 4 || count(rarer) > 1))
        refuse(rarer, in_quotes(rarer) + " may be a peg in the other case; say " + empty_or_off(margins[0]));
    }
    settle(margins[0], Meaning::kOff);
  }

  void settle_peg_of_pair() {
    std::string_view peg = open_.begin()->first, empty = open_.rbegin()->first;
    if (may_be_peg(empty)) std::swap(peg, empty);
    if (!may_be_peg(peg) || !may_be_empty(empty) || (has_any(peg, "xX") && has_any(empty, "oO"))) {
      if (count(peg) == 1) std::swap(peg, empty);
      if (!options_.is_start || count(empty) != 1 || count(peg) == 1)
        refuse(peg,
               format_message("sources use both {} and {} for a peg; say which with {} or {}", in_quotes(peg),
                              in_quotes(empty), naming("peg", peg), naming("peg", empty)));
    }
    settle(peg, Meaning::kPeg);
  }

  // A symbol that the user named may be absent, but it still rules its meaning out for the others.
  void settle_last() {
    const std::string_view symbol = open_.begin()->first;
    const bool is_peg =
        !given_.contains(Meaning::kPeg) &&
        (given_.contains(Meaning::kEmpty) || may_be_peg(symbol) || (options_.empty && !options_.peg));
    settle(symbol, is_peg ? Meaning::kPeg : Meaning::kEmpty);
  }

  const Grid& grid_;
  const ReadOptions& options_;
  std::map<std::string_view, std::vector<Token*>> open_;  // The symbols that have no meaning yet.
  std::set<Meaning> given_;
};

}  // namespace

ptrdiff_t corners_with(const Grid& grid, std::string_view symbol) {
  const Row &top = grid.rows.front(), &bottom = grid.rows.back();
  return std::ranges::count(Words{top[0].text, top.back().text, bottom[0].text, bottom.back().text}, symbol,
                            as_symbol);
}

std::string_view as_symbol(std::string_view text) {
  if (text.size() < 2) return text;
  for (const Symbols alike :
       {Symbols{"x", "×", "х", "χ", "✕"}, {"X", "Х", "Χ"}, {"o", "о", "ο"}, {"O", "О", "Ο"}}) {
    if (among(text, alike)) return *alike.begin();
  }
  if (text.ends_with("E+00") || text.ends_with("e+00")) text.remove_suffix(4);
  const std::string_view whole = text.substr(0, text.find_first_of(".,"));
  if (whole == text || !among(whole, {"-1", "0", "1", "2"})) return text;
  return has_only(text.substr(whole.size() + 1), "0") ? whole : text;
}

bool is_symbol(std::string_view text, const ReadOptions& options) {
  text = as_symbol(text);
  return may_be_peg(text) || may_be_empty(text) || among(text, kOnlyOff) || text == "2" ||
         options.names(text);
}

void assign_meanings(Grid& grid, const ReadOptions& options) {
  if ((options.peg && (options.peg == options.empty || options.peg == options.off)) ||
      (options.empty && options.empty == options.off))
    throw InputError(symbol_options("and") + " must name different symbols");
  Legend(grid, options).settle_all();
}

}  // namespace pegs::reading
