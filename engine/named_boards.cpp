#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/errors.h"
#include "engine/notation.h"
#include "engine/puzzle.h"

namespace pegs {
namespace {

// The cells of a grid that satisfy `inside`, with one vacancy.
template <class Inside>
PegPuzzle carved(int rows, int columns, Lattice lattice, std::optional<Cell> vacancy, Inside inside) {
  std::vector<Cell> cells;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      if (inside(row, column)) cells.push_back({row, column});
    }
  }
  PegPuzzle puzzle{Board(std::move(cells), lattice), std::nullopt};
  if (const auto hole = vacancy ? puzzle.board.hole_at(*vacancy) : std::nullopt) {
    puzzle.start = puzzle.board.full() ^ Position(*hole);
  }
  return puzzle;
}

// Arms three holes wide, round a 3x3 centre.
template <int kUpAndRight, int kDownAndLeft>
Puzzle cross(std::string_view /*parameters*/) {
  constexpr int kSide = kUpAndRight + 3 + kDownAndLeft;
  constexpr Cell kCentre{kUpAndRight + 1, kDownAndLeft + 1};
  return carved(kSide, kSide, Lattice::kSquare, kCentre, [&](int row, int column) {
    return std::abs(row - kCentre.row) <= 1 || std::abs(column - kCentre.column) <= 1;
  });
}

// The holes of a square that are at most four steps from its centre.
template <int kSide>
Puzzle rounded(std::string_view /*parameters*/) {
  constexpr int kMiddle = kSide / 2;
  return carved(kSide, kSide, Lattice::kSquare, Cell{kMiddle, kMiddle}, [](int row, int column) {
    return std::abs(row - kMiddle) + std::abs(column - kMiddle) <= 4;
  });
}

int size_in(std::string_view text, std::string_view example, u64 least = 1) {
  const bool digits = !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
  const u64 number = parse_number(text).value_or(~u64{0});
  if (!digits || number < least) {
    throw InputError(fmt::format("{} is not a size; write it like {}", in_quotes(text), example));
  }
  if (number > 100'000)
    throw InputError(fmt::format("the board is too large; the limit is {} holes", kMostHoles));
  return static_cast<int>(number);
}

std::pair<int, int> sizes_in(std::string_view text, char between, std::string_view example, u64 least) {
  const size_t at = lower_case(text).find(between);
  if (at == std::string_view::npos) throw InputError(fmt::format("give two sizes, as in {}", example));
  return {size_in(text.substr(0, at), example, least), size_in(text.substr(at + 1), example, least)};
}

Puzzle triangle(std::string_view parameters) {
  const int side = size_in(parameters, "triangle:6");
  require_hole_limit(static_cast<u64>(side) * (side + 1) / 2);
  return carved(side, side, Lattice::kTriangular, Cell{0, 0},
                [](int row, int column) { return column <= row; });
}

Puzzle hexagon(std::string_view parameters) {
  const int side = size_in(parameters, "hexagon:3");
  require_hole_limit(3 * static_cast<u64>(side) * (side - 1) + 1);
  return carved(2 * side - 1, 2 * side - 1, Lattice::kTriangular, Cell{side - 1, side - 1},
                [side](int row, int column) { return std::abs(row - column) < side; });
}

Puzzle rectangle(std::string_view parameters) {
  const auto [width, height] = sizes_in(parameters, 'x', "rect:5x4", 1);
  require_hole_limit(static_cast<u64>(width) * height);
  std::optional<Cell> centre;
  if (width % 2 == 1 && height % 2 == 1) centre = Cell{height / 2, width / 2};
  return carved(height, width, Lattice::kSquare, centre, [](int, int) { return true; });
}

Puzzle frogs(std::string_view parameters) {
  if (parameters.find_first_of("0123456789,") == std::string_view::npos)
    return FrogProblem::parse(parameters);
  const auto [left, right] = sizes_in(parameters, ',', "frogs:3,3", 0);
  return FrogProblem::parse(std::string(left, 'L') + '_' + std::string(right, 'R'));
}

constexpr std::array<NamedBoard, 10> kBoards{{
    {"english", "", "", "the classic cross", cross<2, 2>},
    {"french", "", "", "the cross with four more holes", rounded<7>},
    {"european", "", "", "another name for the French board", rounded<7>},
    {"cross39", "", "", "arms of 3 up and right, 2 down and left", cross<3, 2>},
    {"diamond", "", "", "a square on its corner", rounded<9>},
    {"wiegleb", "", "", "the cross with arms of 3", cross<3, 3>},
    {"triangle", "N", "5", "N holes a side", triangle},
    {"hexagon", "N", "3", "N holes a side", hexagon},
    {"rect", "WxH", "5x5", "W columns and H rows", rectangle},
    {"frogs", "M,N", "3,3", "M and N frogs swap sides; or a row such as frogs:LL_LRRR", frogs},
}};

void move_to_lattice(Puzzle& puzzle, Lattice lattice) {
  auto* pegs = std::get_if<PegPuzzle>(&puzzle);
  if (pegs == nullptr) throw InputError("frogs sit in a row, so " + option("lattice") + " does not apply");
  pegs->board = Board(pegs->board.cells(), lattice);
}

}  // namespace

std::span<const NamedBoard> named_boards() { return kBoards; }

std::optional<Puzzle> named_puzzle(std::string_view text, std::optional<Lattice> lattice) {
  const size_t colon = text.find(':');
  const auto* named = std::ranges::find(kBoards, lower_case(text.substr(0, colon)), &NamedBoard::name);
  if (named == kBoards.end()) return std::nullopt;
  if (colon != std::string_view::npos && named->parameters.empty()) {
    throw InputError(fmt::format("the board '{}' comes in one size; leave out the colon", named->name));
  }
  Puzzle puzzle = named->make(colon == std::string_view::npos ? named->usual : text.substr(colon + 1));
  if (lattice) move_to_lattice(puzzle, *lattice);
  return puzzle;
}

std::optional<std::string> suggest_board(std::string_view text) {
  const size_t end = std::min(text.size(), text.find_first_of(":0123456789"));
  auto name = closest(text.substr(0, end), strings_of(kBoards, &NamedBoard::name));
  if (!name || end == text.size() || std::ranges::find(kBoards, *name, &NamedBoard::name)->parameters.empty())
    return name;
  return *name + ":" + printable(text.substr(end + (text[end] == ':' ? 1 : 0)));
}

}  // namespace pegs
