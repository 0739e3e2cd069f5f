// Places the cells on a lattice, and refuses the layouts that could mean two boards.
#include <fmt/format.h>

#include <numeric>

#include "engine/puzzle.h"
#include "formats/grid.h"

namespace pegs::reading {
namespace {

using Rows = std::vector<Row>;

bool is_hole(const Token& token) { return token.meaning != Meaning::kOff; }
bool has_hole(const Row& row) { return std::ranges::any_of(row, is_hole); }

// The distance between neighbours in a row. One step that alone breaks the spacing is a space lost or gained.
int pitch_of(const Rows& rows, bool spaced_by_hand, int box = 0) {
  std::map<int, Row> steps;
  size_t count = 0;
  for (const Row& row : rows) {
    for (size_t at = 1; at < row.size(); ++at, ++count)
      steps[(row[at].cell - row[at - 1].cell).column].push_back(row[at]);
  }
  const auto pitch_without = [&](int odd) {
    int pitch = box;
    for (const auto& step : steps) pitch = step.first == odd ? pitch : std::gcd(pitch, step.first);
    return pitch;
  };
  for (const auto& [step, tokens] : steps) {
    if (spaced_by_hand && count > 2 && tokens.size() == 1 && pitch_without(0) == 1 && pitch_without(step) > 1)
      throw tokens[0].error("this cell is not spaced like the others; space it so, or fill gaps with '#'");
  }
  return std::max(1, pitch_without(0));
}

// The rows that are off the grid when each is shifted by half the pitch from the one above, or not at all.
std::vector<size_t> misfits(const Rows& rows, int pitch, bool staggered) {
  const int64_t slant = staggered && pitch % 2 == 0 ? pitch / 2 : 0;
  return odd_ones(rows,
                  [&](const Row& row) { return (first_column(row) + slant * row[0].cell.row) % pitch; });
}

// Turns places across the page into columns. Returns whether the rows were staggered.
bool align(Rows& rows, int pitch) {
  const std::vector<size_t> square = misfits(rows, pitch, false), slanted = misfits(rows, pitch, true);
  if (!square.empty() && !slanted.empty()) {
    const bool tie = slanted.size() == square.size() && slanted != square;
    throw rows[(slanted.size() <= square.size() ? slanted : square)[0]][0].error(
        "this row does not line up with the others; check its indent" +
        (tie ? fmt::format(", or that of line {}", rows[square[0]][0].line->number) : ""));
  }
  const int64_t slant = square.empty() ? 0 : pitch / 2;
  for (Row& row : rows) {
    for (Token& token : row)
      token.cell.column = static_cast<int>((token.cell.column + slant * token.cell.row) / pitch);
  }
  return slant > 0;
}

// A triangle, either way up, or a well-known board, with the column where each of its rows starts.
struct Known {
  std::string name;
  std::vector<int> firsts;
};

std::optional<Known> board_with_lengths_of(const Rows& rows) {
  std::vector<int> lengths, rising;
  for (const Row& row : rows) {
    lengths.push_back(static_cast<int>(std::ranges::count_if(row, is_hole)));
    rising.push_back(static_cast<int>(lengths.size()));
  }
  if (rows.size() > 2 && lengths == rising) return Known{"triangle", std::vector<int>(rows.size())};
  if (rows.size() > 2 && std::equal(rising.rbegin(), rising.rend(), lengths.begin()))
    return Known{"triangle", rising};
  std::vector<std::string> names{fmt::format("hexagon:{}", std::clamp<size_t>(rows.size() / 2 + 1, 3, 7))};
  for (const NamedBoard& named : named_boards()) {
    if (named.parameters.empty()) names.emplace_back(named.name);
  }
  for (const std::string& name : names) {
    const Board board = std::get<PegPuzzle>(*named_puzzle(name)).board;
    std::vector<int> firsts(board.rows()), its_lengths(board.rows());
    for (const Hole hole : board.holes()) {
      if (const auto [row, column] = board.cell(hole); its_lengths[row]++ == 0) firsts[row] = column;
    }
    if (its_lengths == lengths) return Known{name, firsts};
  }
  return std::nullopt;
}

// The blanks before a row's first field or its string, which its columns do not count.
size_t lost_indent(const Row& row, bool delimited) {
  const std::string_view before(row[0].line->text.data(), row[0].text.data());
  constexpr Pattern kNoIndent{R"(.{0,300}([=:,;\]})]|[\[{(]{2}))"};
  if (!delimited) return has_only(before, " \t\"'") ? before.find_last_of("\"'") : kNowhere;
  if (first_column(row) == 0) return kNoIndent.starts(before) ? kNowhere : before.size();
  const size_t first = before.find_first_not_of(' ');  // One space may be the blank field itself.
  return first == before.find_first_of(",;|\t") ? std::max<size_t>(first, 1) - 1 : kNowhere;
}

void require_no_indent(const Grid& grid) {
  const auto indent = [&](const Row& row) { return lost_indent(row, grid.delimited); };
  const Row& leftmost = *std::ranges::min_element(grid.rows, {}, indent);
  const size_t end = indent(leftmost) + characters_of(leftmost[0].text).size();
  for (const Row& row : grid.rows) {
    if (indent(row) == kNowhere || indent(row) < end) continue;
    if (indent(row) > end || !grid.delimited || last_column(row) < last_column(leftmost))
      throw row[0].error("this indent may stand for cells off the board; remove it, and write '#' for each");
  }
}

// Rows with the lengths of a known board must have its shape too, or they have likely lost their indent.
void match(Rows& rows, const Known& known, bool staggered, bool has_margin, std::optional<Lattice> asked) {
  const auto shift = [&](const Row& row) { return first_column(row) - known.firsts[&row - rows.data()]; };
  const bool against_a_side = odd_ones(rows, first_column).empty() || odd_ones(rows, last_column).empty();
  if (known.name == "triangle" && !staggered) {
    if (against_a_side && !asked)
      throw rows[0][0].error("a triangle or a staircase? Say " + option("lattice", "triangular") + " or " +
                             option("lattice", "square"));
    if (asked != Lattice::kTriangular) return;
    for (Row& row : rows) {
      for (const int by = against_a_side ? shift(row) : 0; Token & token : row) token.cell.column -= by;
    }
  }
  const std::vector<size_t> odd = odd_ones(rows, shift);
  if (has_margin || odd.empty() || (known.name == "triangle" && against_a_side)) return;
  throw rows[odd.size() == 1 ? odd[0] : 0][0].error(
      "the rows have the lengths of '" + known.name +
      "' but not its shape; check the indent, or mark what is off the board with '#'");
}

// A blank line or a blank column may part two boards.
void require_one_piece(const Grid& grid, bool is_known, const std::vector<ClassifiedLine>& lines,
                       const ReadOptions& options) {
  const Rows& rows = grid.rows;
  for (int at = rows[0][0].line->number; at < rows.back()[0].line->number && !is_known; ++at) {
    if (lines[at].role == Role::kParting || (lines[at].role == Role::kBlank && options.empty == " "))
      throw error_at(lines[at], "a blank line may part two boards; give one, or fill it with '#'");
  }
  std::map<int, const Token*> columns;
  for (const Row& row : rows) {
    for (const Token& token : row) columns.emplace(token.cell.column, &token);
  }
  for (int next = columns.begin()->first; const auto& [column, token] : columns) {
    if (column != next++ && (rows.size() > 1 || grid.delimited) && !options.names(" "))
      throw token->error("a blank column may part two boards here; give one at a time, or say " +
                         naming("off", " "));
  }
}

// Where the user says that blanks are empty holes, those between cells are.
void fill_blanks(Row& row) {
  for (size_t at = 1; at < row.size() && row.size() <= 1000; ++at) {
    const Token blank{row[at].line, row[at].text, row[at - 1].cell + Cell{0, 1}, Meaning::kEmpty};
    if (blank.cell < row[at].cell) row.insert(row.begin() + static_cast<ptrdiff_t>(at), blank);
  }
}

// A blank at the end of a row could be one just as well.
void require_full_rows(const Rows& rows) {
  for (const size_t odd :
       odd_ones(rows, [](auto& row) { return std::pair(first_column(row), last_column(row)); }))
    throw rows[odd][0].error("is a blank at a row's end a hole? Write '.' if it is, and '#' if it is not");
}

}  // namespace

PegPuzzle puzzle_of(const Rows& holes, Lattice lattice) {
  std::vector<Cell> cells;
  Position start;
  for (const Row& row : holes) {
    for (const Token& token : row) {
      if (token.meaning == Meaning::kPeg && cells.size() < kMostHoles)
        start.add(Hole{static_cast<int>(cells.size())});
      cells.push_back(token.cell);
    }
  }
  const Board board(cells, lattice);
  if (std::max(board.rows(), board.columns()) > 1000) throw InputError("the holes are too far apart");
  return {board, start};
}

PegPuzzle read_shape(Grid& grid, const std::vector<ClassifiedLine>& lines, const ReadOptions& options) {
  Rows& rows = grid.rows;
  const bool has_blanks = options.empty == " ";
  // A row of margin at the top or the bottom may be a rule, whose spacing says nothing about the board's.
  if (!has_blanks) trim(rows, has_hole);
  if (rows.empty()) throw InputError("the diagram has no holes");
  bool staggered = align(rows, grid.delimited ? 1 : pitch_of(rows, true, grid.box));
  if (has_blanks) std::ranges::for_each(rows, fill_blanks);
  Rows holes;
  bool has_margin = false, unbroken = true;
  for (Row row : rows) {
    has_margin |= std::erase_if(row, std::not_fn(is_hole)) > 0;
    if (!row.empty()) holes.push_back(std::move(row));
  }
  const std::optional<Known> known = board_with_lengths_of(rows);
  const bool may_stagger = options.lattice.value_or(Lattice::kTriangular) == Lattice::kTriangular;
  if (!(known && known->name == "triangle" && may_stagger)) require_no_indent(grid);
  if (!known && has_blanks) require_full_rows(rows);
  const int pitch = pitch_of(holes, false);  // The margin's symbol may have stood between the holes too.
  if ((has_margin || grid.delimited) && !staggered && may_stagger && !misfits(holes, pitch, false).empty())
    staggered = misfits(holes, pitch, true).empty() && align(holes, pitch);
  if (staggered && !may_stagger)
    throw holes[0][0].error("staggered rows mean the triangular lattice, but " + option("lattice") +
                            " says otherwise");
  for (const Row& row : holes) unbroken &= last_column(row) - first_column(row) + 1 == std::ssize(row);
  if (known && unbroken) match(holes, *known, staggered, has_margin, options.lattice);
  require_one_piece(grid, known.has_value(), lines, options);
  return puzzle_of(holes, staggered ? Lattice::kTriangular : options.lattice.value_or(Lattice::kSquare));
}

}  // namespace pegs::reading
