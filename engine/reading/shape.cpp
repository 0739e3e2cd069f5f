#include "engine/reading/shape.h"

#include <fmt/format.h>

#include <numeric>

#include "engine/named_boards.h"
#include "engine/suggest.h"

namespace pegs {
namespace {

struct Placed {
  Cell cell;
  const Token* token;
  Meaning meaning;
};
using Row = std::vector<Placed>;  // Never empty.
using Rows = std::vector<Row>;

template <class Key>
auto each(const Rows& rows, Key key) {
  std::vector<decltype(key(rows[0]))> keys(rows.size());
  std::ranges::transform(rows, keys.begin(), key);
  return keys;
}

// The distance between neighbours in a row. One step that alone breaks the spacing is a space lost or gained.
int pitch_of(const Rows& rows, bool spaced_by_hand) {
  std::map<int, std::vector<const Token*>> steps;
  size_t count = 0;
  for (const Row& row : rows) {
    for (size_t at = 1; at < row.size(); ++at, ++count)
      steps[row[at].cell.column - row[at - 1].cell.column].push_back(row[at].token);
  }
  const auto pitch_without = [&](int odd) {
    return std::accumulate(steps.begin(), steps.end(), 0, [&](int pitch, const auto& step) {
      return step.first == odd ? pitch : std::gcd(pitch, step.first);
    });
  };
  for (const auto& [step, tokens] : steps) {
    if (spaced_by_hand && count > 2 && tokens.size() == 1 && pitch_without(0) == 1 && pitch_without(step) > 1)
      throw tokens[0]->error(
          "this cell is not spaced like the others; space it so, or mark the cells that are off the board "
          "with '#'");
  }
  return std::max(1, pitch_without(0));
}

// The rows that are off the grid when each is shifted by `slant` from the one above.
std::vector<size_t> misfits(const Rows& rows, int pitch, int slant) {
  return odd_ones(each(rows, [&](const Row& row) {
    return ((row[0].cell.column + slant * row[0].cell.row) % pitch + pitch) % pitch;
  }));
}

bool is_staggered(const Rows& rows, int pitch) {
  return pitch % 2 == 0 && !misfits(rows, pitch, 0).empty() && misfits(rows, pitch, pitch / 2).empty();
}

// Turns places across the page into columns. Returns whether the rows were staggered.
bool align(Rows& rows, int pitch) {
  const bool staggered = is_staggered(rows, pitch);
  if (const auto square = misfits(rows, pitch, 0); !staggered && !square.empty()) {
    const auto slanted = pitch % 2 == 0 ? misfits(rows, pitch, pitch / 2) : square;
    const bool tie = slanted.size() == square.size() && slanted != square;
    throw rows[(slanted.size() <= square.size() ? slanted : square)[0]][0].token->error(
        "this row does not line up with the others; check its indent" +
        (tie ? fmt::format(", or that of line {} if the rows are not staggered",
                           rows[square[0]][0].token->line->number)
             : ""));
  }
  const Cell origin = rows[0][0].cell;
  for (Row& row : rows) {
    for (Placed& placed : row)
      placed.cell.column = (placed.cell.column - origin.column +
                            (staggered ? pitch / 2 * (placed.cell.row - origin.row) : 0)) /
                           pitch;
  }
  return staggered;
}

// A blank between two cells is off the board, unless the user says that it is an empty hole. Returns the cell
// after the first blank that is left to guess.
const Token* settle_blanks(Rows& rows, const ReadOptions& options) {
  for (Row& row : rows) {
    for (size_t at = 1; at < row.size() && row.size() <= kMostHoles * 2; ++at) {
      const Cell next = row[at - 1].cell + Cell{0, 1};
      if (row[at].cell == next || options.off == " ") continue;
      if (options.empty != " ") return row[at].token;
      row.insert(row.begin() + at, {next, row[at].token, Meaning::kEmpty});
    }
  }
  return nullptr;
}

// Each row's first column and length.
struct Outline {
  std::vector<int> firsts, lengths;
  bool unbroken = true;

  explicit Outline(const Board& board) : firsts(board.rows()), lengths(board.rows()) {
    for (const Hole hole : board.holes()) {
      const Cell cell = board.cell(hole);
      if (lengths[cell.row] == 0) firsts[cell.row] = cell.column;
      unbroken = unbroken && cell.column == firsts[cell.row] + lengths[cell.row];
      ++lengths[cell.row];
    }
  }
};

struct Known {
  std::string name;
  std::vector<int> firsts;
};

// The triangle, either way up, or the well-known board that has rows of these lengths.
std::optional<Known> board_with_rows(const std::vector<int>& lengths) {
  std::vector<int> rising(lengths.size());
  std::iota(rising.begin(), rising.end(), 1);
  if (lengths.size() >= 3 && lengths == rising) return Known{"triangle", std::vector<int>(lengths.size())};
  if (lengths.size() >= 3 && std::equal(rising.rbegin(), rising.rend(), lengths.begin()))
    return Known{"triangle", rising};
  std::vector<std::string> names{"hexagon:3", "hexagon:4", "hexagon:5", "hexagon:6", "hexagon:7"};
  for (const NamedBoard& named : named_boards()) {
    if (named.parameters.empty()) names.emplace_back(named.name);
  }
  for (const std::string& name : names) {
    const Outline outline(std::get<PegPuzzle>(*named_puzzle(name)).board);
    if (outline.lengths == lengths) return Known{name, outline.firsts};
  }
  return std::nullopt;
}

PegPuzzle as_puzzle(const Rows& rows, Lattice lattice) {
  std::map<Cell, bool> holes;
  for (const Row& row : rows) {
    for (const Placed& placed : row) holes[placed.cell] = placed.meaning == Meaning::kPeg;
  }
  return puzzle_of(holes, lattice);
}

// Rows with the lengths of a known board and another shape have likely lost their indent, or gained one.
PegPuzzle read_outline(Rows& rows, bool staggered, bool has_margin, std::optional<Lattice> lattice) {
  const Token& first = *rows[0][0].token;
  if (staggered && lattice.value_or(Lattice::kTriangular) != Lattice::kTriangular)
    throw first.error("staggered rows mean the triangular lattice, but --lattice says otherwise");
  PegPuzzle puzzle = as_puzzle(rows, staggered ? Lattice::kTriangular : lattice.value_or(Lattice::kSquare));
  const Outline outline(puzzle.board);
  const auto known = outline.unbroken ? board_with_rows(outline.lengths) : std::nullopt;
  if (!known) return puzzle;
  const auto shifts =
      each(rows, [&](const Row& row) { return row[0].cell.column - known->firsts[&row - rows.data()]; });
  if (known->name == "triangle") {
    const auto is_flush = [&](auto end) {
      return odd_ones(each(rows, [&](const Row& row) { return end(row).cell.column; })).empty();
    };
    const bool is_right = is_flush([](const Row& row) { return row.front(); }) ||
                          is_flush([](const Row& row) { return row.back(); });
    if (is_right && !staggered && !lattice)
      throw first.error(
          "this could be a triangle or a staircase; say which with --lattice triangular or --lattice square");
    if (puzzle.board.lattice() != Lattice::kTriangular || (is_right && staggered)) return puzzle;
    for (size_t at = 0; is_right && at < rows.size(); ++at) {
      for (Placed& placed : rows[at]) placed.cell.column -= shifts[at];
    }
    if (is_right) return as_puzzle(rows, Lattice::kTriangular);
  }
  const std::vector<size_t> odd = odd_ones(shifts);
  if (has_margin || odd.empty()) return puzzle;
  throw rows[odd.size() == 1 ? odd[0] : 0][0].token->error(
      fmt::format("the rows have the lengths of the board '{}' but not its shape; check {} indent, or mark "
                  "the cells that are off the board with '#'",
                  known->name, odd.size() == 1 ? "this row's" : "their"));
}

// Blank lines may part two boards, unless they double-space the rows or the rows make a well-known board.
void require_one_piece(const Grid& grid, const Meanings& meanings) {
  std::vector<int> lengths;
  std::vector<int> gaps;
  for (const GridRow& row : grid.rows) {
    if (!lengths.empty()) gaps.push_back(row.blank_lines_before);
    lengths.push_back(static_cast<int>(std::ranges::count_if(
        row.tokens, [&](const Token& token) { return meanings.at(token.symbol) != Meaning::kOff; })));
  }
  if (gaps.empty() || std::ranges::max(gaps) == 0 || (gaps.size() > 1 && odd_ones(gaps).empty())) return;
  if (board_with_rows(lengths)) return;
  const Line& below = *grid.rows[std::ranges::max_element(gaps) - gaps.begin() + 1].tokens[0].line;
  throw error_at({below.number - 1, ""}, 0,
                 "a blank line inside the diagram may part two boards; give one board at a time, and remove "
                 "the line or fill it with '#'");
}

// Each doubt is about a symbol whose meaning was a guess.
void add_doubts(PegPuzzle& puzzle, const Grid& grid, const Meanings& meanings, const Token* blank,
                const ReadOptions& options) {
  const auto doubt = [](const Token& token, std::string_view format) {
    return token.error(fmt::format(fmt::runtime(format), in_quotes(token.symbol))).what() + std::string();
  };
  std::map<Meaning, const Token*> guessed;
  bool flush = true;
  for (const GridRow& row : grid.rows) {
    flush = flush && row.tokens[0].across == grid.rows[0].tokens[0].across;
    for (const Token& token : row.tokens) {
      if (!options.names(token.symbol)) guessed.emplace(meanings.at(token.symbol), &token);
    }
  }
  const Token* empty = guessed[Meaning::kEmpty];
  const Token* off = guessed[Meaning::kOff];
  const int pegs = puzzle.start->size();
  if (empty != nullptr && !options.peg &&
      (pegs == 0 ||
       (pegs == 1 && puzzle.board.size() > 2 && among(empty->symbol, {"o", "O", "0", "○", "•"})))) {
    puzzle.start_doubt = doubt(
        *empty,
        pegs == 0
            ? "the start has no peg if {0} is an empty hole; say which it is with --peg {0} or --empty {0}"
            : "the start has only one peg if {0} is an empty hole; say which it is with --peg {0} or --empty "
              "{0}");
  } else if (pegs == puzzle.board.size() && blank != nullptr) {
    puzzle.start_doubt = doubt(*blank,
                               "the start has no empty hole; if the blank before this cell is one, say so "
                               "with --empty ' ', or else name one with --start");
  } else if (pegs == puzzle.board.size() && off != nullptr && off->symbol != "#") {
    puzzle.start_doubt = doubt(
        *off,
        "the start has no empty hole; if {0} is one, say so with --empty {0}, or else name one with --start");
  }
  if (empty != nullptr && meanings.size() == 2 && pegs > 0 && flush && corners_with(grid, empty->symbol) == 4)
    puzzle.outline_doubt = doubt(
        *empty,
        "{0} stands in every corner, so it could be off the board; say which with --off {0} or --empty {0}");
}

}  // namespace

PegPuzzle puzzle_of(const std::map<Cell, bool>& holes, Lattice lattice) {
  std::vector<Cell> cells(holes.size());
  std::ranges::transform(holes, cells.begin(), [](const auto& hole) { return hole.first; });
  PegPuzzle puzzle{Board(cells, lattice), Position()};
  if (std::max(puzzle.board.rows(), puzzle.board.columns()) > 1000)
    throw InputError("the board's holes lie over 1,000 cells apart");
  for (int index = 0; const auto& [cell, has_peg] : holes) {
    if (has_peg) puzzle.start->add(Hole{index});
    ++index;
  }
  return puzzle;
}

PegPuzzle read_shape(Grid grid, const Meanings& meanings, const ReadOptions& options) {
  // A row of margin at the top or the bottom may be a rule, whose spacing says nothing about the board's.
  const auto is_margin = [&](const GridRow& row) {
    return std::ranges::all_of(
        row.tokens, [&](const Token& token) { return meanings.at(token.symbol) == Meaning::kOff; });
  };
  grid.rows.erase(grid.rows.begin(), std::ranges::find_if_not(grid.rows, is_margin));
  if (grid.rows.empty()) throw InputError("the diagram has no holes");
  while (is_margin(grid.rows.back())) grid.rows.pop_back();
  require_one_piece(grid, meanings);

  Rows rows;
  for (const GridRow& row : grid.rows) {
    rows.emplace_back();
    for (const Token& token : row.tokens)
      rows.back().push_back({{row.number, token.across}, &token, meanings.at(token.symbol)});
  }
  bool staggered = align(rows, pitch_of(rows, !grid.delimited));
  const Token* blank = settle_blanks(rows, options);
  // In a spreadsheet, people leave a cell empty for an empty hole as often as for no hole.
  if (blank != nullptr && grid.delimited && meanings.size() == 1)
    throw blank->error(
        "the blank cell before this could be an empty hole or no hole; say which with --empty ' ' or --off ' "
        "'");
  size_t margin = 0;
  for (Row& row : rows)
    margin += std::erase_if(row, [](const Placed& placed) { return placed.meaning == Meaning::kOff; });
  std::erase_if(rows, [](const Row& row) { return row.empty(); });
  if (margin > 0 && !staggered && options.lattice.value_or(Lattice::kTriangular) == Lattice::kTriangular &&
      is_staggered(rows, pitch_of(rows, false)))
    staggered = align(rows, pitch_of(rows, false));  // The margin's symbol stood between the holes too.
  PegPuzzle puzzle = read_outline(rows, staggered, margin > 0, options.lattice);
  add_doubts(puzzle, grid, meanings, blank, options);
  return puzzle;
}

}  // namespace pegs
