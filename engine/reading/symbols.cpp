#include "engine/reading/symbols.h"

#include <fmt/format.h>

#include <set>

#include "engine/suggest.h"

namespace pegs {
namespace {

const Symbols kPegs{"x", "X", "*", "+", "P", "1", "●", "true", "True", "TRUE"};
const Symbols kEmpties{".", "o", "O", "0", "-", "H", "○", "•", "·", "false", "False", "FALSE"};
const Symbols kOnlyOff{"#", "-1", "None", "null"};
const Symbols kMaybeOff{"2", ".", "-", "0", "O"};
constexpr std::array<std::pair<const char*, const char*>, 2> kCases{{{"X", "x"}, {"O", "o"}}};

class SymbolReader {
 public:
  SymbolReader(const Grid& grid, const ReadOptions& options) : grid_(grid), options_(options) {
    for (const GridRow& row : grid.rows) {
      for (const Token& token : row.tokens) {
        if (!is_symbol(token.symbol, options)) {
          throw token.error(in_quotes(token.symbol) +
                            " is not a known symbol for a peg or a hole; correct it, name it with --peg, "
                            "--empty or --off, or put // before it if it starts a title or a remark");
        }
        open_[token.symbol].push_back(&token);
      }
    }
  }

  Meanings read() {
    settle(options_.peg, Meaning::kPeg);
    settle(options_.empty, Meaning::kEmpty);
    settle(options_.off, Meaning::kOff);
    if (open_.contains("#") && open_.size() == 2 && meanings_.empty() && !options_.peg &&
        !only_peg_symbols_beside("#")) {
      throw at("#", "'#' could be a peg or be off the board; say which with --peg '#' or --off '#'");
    }
    for (const std::string_view symbol : kOnlyOff) settle(std::string(symbol), Meaning::kOff);
    if (!has(Meaning::kOff)) find_margin();
    if (std::ssize(open_) > free_meanings()) fold_cases();
    if (std::ssize(open_) > free_meanings()) throw one_too_many();
    if (open_.size() == 2) read_pair();
    if (open_.size() == 1) read_last();
    for (const auto& [from, to] : folded_) meanings_[from] = meanings_.at(to);
    return meanings_;
  }

 private:
  InputError at(const std::string& symbol, const std::string& cause) const {
    return open_.at(symbol)[0]->error(cause);
  }

  InputError one_too_many() const {
    const std::string rarest =
        std::ranges::min_element(open_, {}, [](const auto& entry) { return entry.second.size(); })->first;
    const bool flags_suffice = std::ssize(open_) == free_meanings() + 1 && !options_.off;
    return at(rarest, in_quotes(rarest) +
                          " is one symbol too many; use one for pegs and one for empty holes" +
                          (flags_suffice ? ", or name the third with --off" : ""));
  }

  void settle(const std::optional<std::string>& symbol, Meaning meaning) {
    if (symbol && open_.erase(*symbol) != 0) meanings_[*symbol] = meaning;
  }

  bool has(Meaning meaning) const {
    return std::ranges::any_of(meanings_, [&](const auto& entry) { return entry.second == meaning; });
  }

  int free_meanings() const { return (has(Meaning::kPeg) ? 0 : 1) + (has(Meaning::kEmpty) ? 0 : 1); }

  bool only_peg_symbols_beside(const std::string& symbol) const {
    return std::ranges::all_of(
        open_, [&](const auto& entry) { return entry.first == symbol || among(entry.first, kPegs); });
  }

  // Whether every cell with this symbol joins the edge through others like it, and no row is indented:
  // then the symbol does what spaces otherwise do.
  bool fills_margin(const std::string& symbol) const {
    std::set<std::pair<int, int>> inside;  // Row and place in it.
    std::vector<std::pair<int, int>> reached;
    for (int row = 0; row < std::ssize(grid_.rows); ++row) {
      const std::vector<Token>& tokens = grid_.rows[row].tokens;
      if (tokens[0].across != grid_.rows[0].tokens[0].across) return false;
      for (int place = 0; place < std::ssize(tokens); ++place) {
        if (tokens[place].symbol != symbol) continue;
        if (row == 0 || place == 0 || row + 1 == std::ssize(grid_.rows) || place + 1 == std::ssize(tokens)) {
          reached.emplace_back(row, place);
        } else {
          inside.emplace(row, place);
        }
      }
    }
    while (!reached.empty()) {
      const auto [row, place] = reached.back();
      reached.pop_back();
      for (const Cell step : steps(Lattice::kDiagonal)) {
        if (inside.erase({row + step.row, place + step.column}) != 0)
          reached.emplace_back(row + step.row, place + step.column);
      }
    }
    return inside.empty();
  }

  void find_margin() {
    if (std::ssize(open_) != free_meanings() + 1) return;
    std::vector<std::string> margins;
    for (const auto& [symbol, tokens] : open_) {
      // 0 and O are margins only in the codes 0, 1, 2 and P, H, O.
      if ((symbol == "0" && !open_.contains("2")) || (symbol == "O" && !open_.contains("H"))) continue;
      if (among(symbol, kMaybeOff) && fills_margin(symbol)) margins.push_back(symbol);
    }
    if (margins.size() > 1)
      std::erase_if(margins, [&](const std::string& symbol) { return corners_with(grid_, symbol) == 0; });
    if (margins.size() > 1) {
      throw at(margins[1], fmt::format("either {} or {} could be off the board; say which with --off",
                                       in_quotes(margins[0]), in_quotes(margins[1])));
    }
    if (margins.empty()) return;
    // A few dots in a corner may as well be empty holes, among pegs typed in both cases.
    for (const auto& [upper, lower] : kCases) {
      if (!open_.contains(upper) || !open_.contains(lower) || !among(margins[0], kEmpties)) continue;
      if (corners_with(grid_, margins[0]) < 4 &&
          (open_[margins[0]].size() < 4 || std::min(open_[upper].size(), open_[lower].size()) > 1))
        throw at(open_[upper].size() < open_[lower].size() ? upper : lower,
                 fmt::format("'{0}' and '{1}' could both be pegs, or {2} could be off the board; say which "
                             "with --empty {2} or --off {2}",
                             upper, lower, in_quotes(margins[0])));
    }
    settle(margins[0], Meaning::kOff);
  }

  void fold_cases() {
    for (const auto& [upper, lower] : kCases) {
      if (!open_.contains(upper) || !open_.contains(lower)) continue;
      open_[lower].insert(open_[lower].end(), open_[upper].begin(), open_[upper].end());
      open_.erase(upper);
      folded_[upper] = lower;
    }
  }

  void read_pair() {
    std::string peg = open_.begin()->first;
    std::string empty = open_.rbegin()->first;
    if (among(empty, kPegs)) std::swap(peg, empty);
    if (!among(peg, kPegs) || !among(empty, kEmpties) || lower_case(peg + empty) == "xo") {
      if (open_[peg].size() == 1) std::swap(peg, empty);
      if (!options_.is_start || open_[empty].size() != 1 || open_[peg].size() == 1) {
        throw at(peg,
                 fmt::format("sources use both {0} and {1} for a peg; say which with --peg {0} or --peg {1}",
                             in_quotes(peg), in_quotes(empty)));
      }
    }
    settle(peg, Meaning::kPeg);
    settle(empty, Meaning::kEmpty);
  }

  void read_last() {
    const std::string symbol = open_.begin()->first;
    // A symbol that the user named may be absent, but it still rules its meaning out for the others.
    const bool is_peg = has(Meaning::kEmpty) ||
                        (!has(Meaning::kPeg) && !options_.peg && (options_.empty || among(symbol, kPegs)));
    if (options_.peg && !has(Meaning::kPeg) && among(symbol, kPegs)) {
      throw at(symbol,
               "--peg names " + in_quotes(*options_.peg) + ", but the diagram has " + in_quotes(symbol));
    }
    settle(symbol, is_peg ? Meaning::kPeg : Meaning::kEmpty);
  }

  const Grid& grid_;
  const ReadOptions& options_;
  std::map<std::string, std::vector<const Token*>> open_;  // The symbols that have no meaning yet.
  std::map<std::string, std::string> folded_;              // X for x and O for o, where both cases stand.
  Meanings meanings_;
};

}  // namespace

std::string_view as_symbol(std::string_view text, const ReadOptions& options) {
  if (text.size() < 2 || options.names(text)) return text;
  if (among(text, {"×", "х", "χ", "✕", "ｘ"})) return "x";
  if (among(text, {"о", "ο", "ｏ"})) return "o";
  if (text.ends_with("E+00") || text.ends_with("e+00")) text.remove_suffix(4);
  const size_t point = text.find_first_of(".,");
  const bool whole = point != kNowhere && among(text.substr(0, point), {"-1", "0", "1", "2"}) &&
                     has_only(text.substr(point + 1), "0");
  return whole ? text.substr(0, point) : text;
}

bool is_symbol(std::string_view text, const ReadOptions& options) {
  return among(text, kPegs) || among(text, kEmpties) || among(text, kOnlyOff) || text == "2" ||
         options.names(text);
}

int corners_with(const Grid& grid, std::string_view symbol) {
  int corners = 0;
  for (const GridRow* row : {&grid.rows.front(), &grid.rows.back()})
    corners += (row->tokens.front().symbol == symbol) + (row->tokens.back().symbol == symbol);
  return corners;
}

Meanings read_symbols(const Grid& grid, const ReadOptions& options) {
  if ((options.peg && (options.peg == options.empty || options.peg == options.off)) ||
      (options.empty && options.empty == options.off)) {
    throw InputError("--peg, --empty and --off must name different symbols");
  }
  Meanings meanings = SymbolReader(grid, options).read();
  const auto means_peg = [](const auto& entry) { return entry.second == Meaning::kPeg; };
  if (options.peg && !meanings.contains(*options.peg) && std::ranges::any_of(meanings, means_peg)) {
    throw InputError("--peg names " + in_quotes(*options.peg) + ", which is not in the diagram");
  }
  return meanings;
}

}  // namespace pegs
