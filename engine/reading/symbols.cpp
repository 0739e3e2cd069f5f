#include "engine/reading/symbols.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "words/quoting.h"
#include "words/text.h"

namespace pegs {
namespace {

using Symbols = std::initializer_list<std::string_view>;
const Symbols kPegs{"x", "X", "*", "+", "P", "1", "●", "true", "True", "TRUE"};
const Symbols kEmpties{".", "o", "O", "0", "-", "H", "○", "•", "·", "false", "False", "FALSE"};
const Symbols kOnlyOff{"#", "-1", "None", "null"};
const Symbols kMaybeOff{"2", ".", "-", "0", "O"};

bool among(const std::string& symbol, Symbols list) { return std::ranges::count(list, symbol) != 0; }

class SymbolReader {
 public:
  SymbolReader(const Grid& grid, const ReadOptions& options) : grid_(grid), options_(options) {
    for (const GridRow& row : grid.rows) {
      for (const Token& token : row.tokens) {
        if (!is_symbol(token.symbol, options)) {
          throw error_at(
              token.line, token.column,
              in_quotes(token.symbol) +
                  " is not a known symbol for a peg or a hole; if it is meant, name it with "
                  "--peg, --empty or --off" +
                  (&row == &grid.rows.front() ? ", and if this line is a title, start it with '# '" : ""));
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
    std::map<std::string, std::string> folded;
    if (std::ssize(open_) > free_meanings()) folded = fold_cases();
    if (std::ssize(open_) > free_meanings()) {
      const auto rarest =
          std::ranges::min_element(open_, {}, [](const auto& entry) { return entry.second.size(); });
      std::vector<std::string> others;
      for (const auto& [symbol, tokens] : open_) {
        if (symbol != rarest->first) others.push_back(in_quotes(symbol));
      }
      throw at(rarest->first, fmt::format("{} is one symbol too many{}{}; use one for pegs and one for empty "
                                          "holes, or name them with --peg, --empty and --off",
                                          in_quotes(rarest->first), others.empty() ? "" : " beside ",
                                          joined(others, " and ")));
    }
    if (open_.size() == 2) read_pair();
    if (open_.size() == 1) read_last();
    for (const auto& [from, to] : folded) meanings_[from] = meanings_.at(to);
    return meanings_;
  }

 private:
  InputError at(const std::string& symbol, const std::string& cause) const {
    return error_at(open_.at(symbol)[0]->line, open_.at(symbol)[0]->column, cause);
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

  int corners_with(const std::string& symbol) const {
    int corners = 0;
    for (const GridRow* row : {&grid_.rows.front(), &grid_.rows.back()}) {
      corners +=
          (row->tokens.front().symbol == symbol ? 1 : 0) + (row->tokens.back().symbol == symbol ? 1 : 0);
    }
    return corners;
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
      std::erase_if(margins, [&](const std::string& symbol) { return corners_with(symbol) == 0; });
    if (margins.size() > 1) {
      throw at(margins[1], fmt::format("either {} or {} could be off the board; say which with --off",
                                       in_quotes(margins[0]), in_quotes(margins[1])));
    }
    if (!margins.empty()) settle(margins[0], Meaning::kOff);
  }

  // Takes X for x and O for o, where both cases stand.
  std::map<std::string, std::string> fold_cases() {
    std::map<std::string, std::string> folded;
    for (const std::string upper : {"X", "O"}) {
      const std::string lower = lower_case(upper);
      if (!open_.contains(upper) || !open_.contains(lower)) continue;
      open_[lower].insert(open_[lower].end(), open_[upper].begin(), open_[upper].end());
      open_.erase(upper);
      folded[upper] = lower;
    }
    return folded;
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
  Meanings meanings_;
};

}  // namespace

bool is_symbol(const std::string& text, const ReadOptions& options) {
  return among(text, kPegs) || among(text, kEmpties) || among(text, kOnlyOff) || among(text, kMaybeOff) ||
         text == options.peg || text == options.empty || text == options.off;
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
