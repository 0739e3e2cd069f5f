#include "engine/reading/shape.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/named_boards.h"
#include "words/text.h"

namespace pegs {
namespace {

struct Placed {
  Cell cell;
  const Token* token;
  Meaning meaning;
};
using Cells = std::vector<Placed>;  // In reading order.

PegPuzzle as_puzzle(const Cells& cells, Lattice lattice) {
  std::vector<Cell> holes;
  std::vector<Cell> pegs;
  for (const Placed& placed : cells) {
    if (placed.meaning != Meaning::kOff) holes.push_back(placed.cell);
    if (placed.meaning == Meaning::kPeg) pegs.push_back(placed.cell);
  }
  return puzzle_of(holes, pegs, lattice);
}

// The distance between neighbours in a row, or zero if no row has two cells.
int pitch_of(const Cells& cells) {
  int pitch = 0;
  for (size_t at = 1; at < cells.size(); ++at) {
    const Cell step = cells[at].cell - cells[at - 1].cell;
    if (step.row == 0) pitch = std::gcd(pitch, step.column);
  }
  return pitch;
}

// The first cell that is off the grid when each row is shifted by `slant` from the one above.
const Placed* first_misfit(const Cells& cells, int pitch, int slant) {
  const auto misfit = std::ranges::find_if(cells, [&](const Placed& placed) {
    const Cell offset = placed.cell - cells[0].cell;
    return (offset.column + slant * offset.row) % pitch != 0;
  });
  return misfit == cells.end() ? nullptr : &*misfit;
}

bool is_staggered(const Cells& cells, int pitch) {
  return pitch > 0 && pitch % 2 == 0 && first_misfit(cells, pitch, 0) != nullptr &&
         first_misfit(cells, pitch, pitch / 2) == nullptr;
}

// Turns places across the page into columns. Returns whether the rows were staggered.
bool align(Cells& cells) {
  const int pitch = std::max(1, pitch_of(cells));
  const bool staggered = is_staggered(cells, pitch);
  if (const Placed* misfit = staggered ? nullptr : first_misfit(cells, pitch, 0)) {
    throw error_at(misfit->token->line, misfit->token->column,
                   "this cell does not line up with the rows above; check the indent");
  }
  const Cell origin = cells[0].cell;
  for (Placed& placed : cells) {
    const Cell offset = placed.cell - origin;
    placed.cell.column = (offset.column + (staggered ? pitch / 2 * offset.row : 0)) / pitch;
  }
  return staggered;
}

// Each row's first column and length, if no row has a break in it.
struct Outline {
  std::vector<int> firsts, lengths;

  explicit Outline(const Board& board) : firsts(board.rows()), lengths(board.rows()) {
    for (const Hole hole : board.holes()) {
      const Cell cell = board.cell(hole);
      if (lengths[cell.row] == 0) firsts[cell.row] = cell.column;
      unbroken = unbroken && cell.column == firsts[cell.row] + lengths[cell.row];
      ++lengths[cell.row];
    }
  }

  // Rows of 1, 2, 3, ... holes, either way up.
  bool has_triangle_rows() const {
    const int side = static_cast<int>(lengths.size());
    for (int row = 0; row < side; ++row) {
      if (lengths[row] != (lengths[0] == 1 ? row + 1 : side - row)) return false;
    }
    return unbroken && side >= 3;
  }

  // Such rows against one side.
  bool is_right_triangle() const {
    const int side = static_cast<int>(lengths.size());
    bool left = true;
    bool right = true;
    for (int row = 0; row < side; ++row) {
      left = left && firsts[row] == 0;
      right = right && firsts[row] + lengths[row] == side;
    }
    return has_triangle_rows() && (left || right);
  }

  bool unbroken = true;
};

// The well-known board that has rows of these lengths.
std::optional<std::pair<std::string, Board>> board_with_rows(const Outline& outline) {
  if (!outline.unbroken) return std::nullopt;
  std::vector<std::string> names{"hexagon:3", "hexagon:4", "hexagon:5", "hexagon:6", "hexagon:7"};
  for (const NamedBoard& named : named_boards()) {
    if (named.parameters.empty()) names.emplace_back(named.name);
  }
  for (const std::string& name : names) {
    const auto puzzle = named_puzzle(name);
    if (!puzzle) continue;
    const Board& board = std::get<PegPuzzle>(*puzzle).board;
    if (Outline(board).lengths == outline.lengths) return std::pair{name, board};
  }
  return std::nullopt;
}

InputError lost_indent(const Token& first, std::string_view board) {
  return error_at(first.line, first.column,
                  fmt::format("the rows have the lengths of {} but not its shape, so they seem to have lost "
                              "their indent; restore it, or mark the cells that are off the board with '#'",
                              board));
}

void require_indent(const PegPuzzle& puzzle, const Cells& cells) {
  const Outline outline(puzzle.board);
  const auto known = board_with_rows(outline);
  if (puzzle.board.lattice() == Lattice::kTriangular && outline.has_triangle_rows() &&
      !outline.is_right_triangle()) {
    throw lost_indent(*cells[0].token, "a triangle");
  }
  if (!known || Outline(known->second).firsts == outline.firsts) return;
  throw lost_indent(*cells[0].token, fmt::format("the board '{}'", known->first));
}

PegPuzzle read_cells(Cells cells, std::optional<Lattice> lattice) {
  bool staggered = align(cells);
  const bool has_margin =
      std::erase_if(cells, [](const Placed& placed) { return placed.meaning == Meaning::kOff; }) > 0;
  if (has_margin && !staggered && lattice.value_or(Lattice::kTriangular) == Lattice::kTriangular &&
      is_staggered(cells, pitch_of(cells))) {
    staggered = align(cells);  // The margin's symbol stood between the holes too.
  }
  const Token& first = *cells[0].token;
  if (staggered && lattice.value_or(Lattice::kTriangular) != Lattice::kTriangular) {
    throw error_at(first.line, first.column,
                   "staggered rows mean the triangular lattice, but --lattice says otherwise");
  }
  PegPuzzle puzzle = as_puzzle(cells, staggered ? Lattice::kTriangular : lattice.value_or(Lattice::kSquare));
  if (const Outline outline(puzzle.board); !staggered && outline.is_right_triangle()) {
    if (!lattice) {
      throw error_at(
          first.line, first.column,
          "this could be a triangle or a staircase; say which with --lattice triangular or --lattice square");
    }
    if (lattice != Lattice::kTriangular) return puzzle;
    for (size_t at = 0; at < cells.size(); ++at) {
      const bool starts_row = at == 0 || cells[at].cell.row != cells[at - 1].cell.row;
      const int row_start = outline.lengths[0] == 1 ? 0 : cells[at].cell.row;
      cells[at].cell.column = starts_row ? row_start : cells[at - 1].cell.column + 1;
    }
    return as_puzzle(cells, Lattice::kTriangular);
  }
  if (!has_margin) require_indent(puzzle, cells);
  return puzzle;
}

Cells cells_of(const Grid& grid, const Meanings& meanings, bool blank_lines_are_rows) {
  Cells cells;
  for (int row = 0; const GridRow& line : grid.rows) {
    row += 1 + (blank_lines_are_rows ? line.blank_lines_before : 0);
    for (const Token& token : line.tokens)
      cells.push_back({{row, token.across}, &token, meanings.at(token.symbol)});
  }
  return cells;
}

// A row of margin at the top or the bottom may be a rule, whose spacing says nothing about the board's.
Grid without_rules(Grid grid, const Meanings& meanings) {
  const auto is_rule = [&](const GridRow& row) {
    return std::ranges::all_of(
        row.tokens, [&](const Token& token) { return meanings.at(token.symbol) == Meaning::kOff; });
  };
  grid.rows.erase(grid.rows.begin(), std::ranges::find_if_not(grid.rows, is_rule));
  if (grid.rows.empty()) throw InputError("the diagram has no holes");
  while (is_rule(grid.rows.back())) grid.rows.pop_back();
  return grid;
}

// In a spreadsheet, people leave a cell empty for an empty hole as often as for no hole.
void require_clear_blanks(const Grid& grid, const Meanings& meanings) {
  if (!grid.delimited || meanings.size() > 1) return;
  for (const GridRow& row : grid.rows) {
    const auto gap = std::ranges::adjacent_find(
        row.tokens, [](const Token& a, const Token& b) { return b.across > a.across + 1; });
    if (gap == row.tokens.end()) continue;
    throw error_at(gap->line, gap->column,
                   "the blank cell after this could be an empty hole or no hole; put 0 or '#' in it");
  }
}

}  // namespace

PegPuzzle puzzle_of(const std::vector<Cell>& holes, const std::vector<Cell>& pegs, Lattice lattice) {
  PegPuzzle puzzle{Board(holes, lattice), std::nullopt};
  if (std::max(puzzle.board.rows(), puzzle.board.columns()) > 1000)
    throw InputError("the board's holes lie over 1,000 cells apart");
  const Cell shift = puzzle.board.cell({0}) - std::ranges::min(holes);
  Position start;
  for (const Cell peg : pegs) start.add(puzzle.board.hole_at(peg + shift).value_or(Hole()));
  puzzle.start = start;
  return puzzle;
}

PegPuzzle read_shape(const Grid& whole, const Meanings& meanings, std::optional<Lattice> lattice) {
  const Grid grid = without_rules(whole, meanings);
  require_clear_blanks(grid, meanings);
  const auto later = std::span(grid.rows).subspan(1);
  const auto parted =
      std::ranges::find_if(later, [](const GridRow& row) { return row.blank_lines_before > 0; });
  PegPuzzle joined = read_cells(cells_of(grid, meanings, false), lattice);
  const bool double_spaced = later.size() > 1 && std::ranges::all_of(later, &GridRow::blank_lines_before);
  if (parted == later.end() || double_spaced || board_with_rows(Outline(joined.board))) return joined;

  // A blank line may part two pieces of a board, or be a slip. That matters only if a jump would cross it.
  PegPuzzle apart = read_cells(cells_of(grid, meanings, true), lattice);
  if (apart.board.jumps() == joined.board.jumps()) return apart;
  throw error_at(
      parted->tokens[0].line - 1, 1,
      "a blank line inside the diagram is ambiguous; remove it, or fill it with '#' if it parts the board");
}

}  // namespace pegs
