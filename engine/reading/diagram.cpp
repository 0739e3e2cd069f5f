#include "engine/reading/diagram.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/notation.h"
#include "engine/reading/rows.h"
#include "engine/reading/shape.h"
#include "words/units.h"

namespace pegs {
namespace {

PegPuzzle read_game_id(std::string_view id, int line, Lattice lattice) {
  const size_t colon = id.find(':');
  const std::string_view cells = id.substr(colon + 1);
  const u64 width = parse_number(id.substr(0, id.find('x'))).value_or(0);
  const std::string_view rest = id.substr(id.find('x') + 1);
  const u64 height = parse_number(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(0);
  if (const size_t bad = cells.find_first_not_of("PHO"); bad != std::string_view::npos) {
    throw error_at(line, colon + bad + 2,
                   "a game ID has only P (a peg), H (a hole) and O (off the board) after its colon");
  }
  if (u128{width} * height != cells.size()) {
    throw error_at(line, colon + 2,
                   fmt::format("the game ID is for {}x{} cells, but it has {}", width, height, cells.size()));
  }
  std::vector<Cell> holes;
  std::vector<Cell> pegs;
  for (size_t at = 0; at < cells.size(); ++at) {
    const Cell cell{static_cast<int>(at / width), static_cast<int>(at % width)};
    if (cells[at] != 'O') holes.push_back(cell);
    if (cells[at] == 'P') pegs.push_back(cell);
  }
  return puzzle_of(holes, pegs, lattice);
}

// The line that Pegs prints above a board: "english: 33 holes on the square lattice".
struct Heading {
  size_t index;
  u64 holes;
  Lattice lattice;
};

std::optional<Heading> find_heading(const std::vector<Line>& lines) {
  constexpr std::string_view kPhrase = " holes on the ";
  std::optional<Heading> heading;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string text = to_utf8(lines[index].text);
    const size_t end = text.rfind(kPhrase);
    if (end == std::string::npos) continue;
    for (const Lattice lattice : {Lattice::kSquare, Lattice::kTriangular, Lattice::kDiagonal}) {
      if (!text.substr(end + kPhrase.size()).starts_with(fmt::format("{} lattice", lattice_name(lattice))))
        continue;
      if (heading) throw error_at(lines[index].number, 1, "a second heading; give one board at a time");
      const std::string before = text.substr(0, end);
      heading = {index, parse_number(before.substr(before.rfind(' ') + 1)).value_or(0), lattice};
    }
  }
  return heading;
}

std::vector<Line> paragraph_after(const std::vector<Line>& lines, size_t index) {
  const auto later = std::span(lines).subspan(index + 1);
  const auto first = std::ranges::find_if_not(later, is_blank);
  return {first, std::find_if(first, later.end(), is_blank)};
}

PegPuzzle read_lines(const std::vector<Line>& lines, const ReadOptions& options) {
  const Grid grid = read_grid(lines, options);
  return read_shape(grid, read_symbols(grid, options), options.lattice);
}

// The figures below the board are left out, unless the heading shows that holes would go with them.
PegPuzzle read_report(const std::vector<Line>& lines, const Heading& heading, ReadOptions options) {
  options.lattice = options.lattice.value_or(heading.lattice);
  const std::vector<Line> drawing = paragraph_after(lines, heading.index);
  if (drawing.empty()) return read_lines(lines, options);
  PegPuzzle puzzle = read_lines(drawing, options);
  return std::cmp_equal(puzzle.board.size(), heading.holes) ? puzzle : read_lines(lines, options);
}

}  // namespace

bool is_game_id(std::string_view text) {
  const size_t cross = text.find_first_not_of("0123456789");
  if (cross == 0 || cross == std::string_view::npos || text[cross] != 'x') return false;
  const size_t after = text.find_first_not_of("0123456789", cross + 1);
  const size_t colon = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", after);  // Past a board type.
  return after != cross + 1 && colon != std::string_view::npos && text[colon] == ':';
}

PegPuzzle read_diagram(std::string_view bytes, const ReadOptions& options) {
  const std::vector<Line> lines = decode_lines(bytes);
  std::optional<PegPuzzle> from_id;
  for (const Line& line : lines) {
    std::string text = to_utf8(line.text);
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t' || letter == '"'; });
    if (!is_game_id(text) || text.find_first_of("PHO", text.find(':')) != text.find(':') + 1) continue;
    if (from_id) throw error_at(line.number, 1, "a second game ID; give one board at a time");
    from_id = read_game_id(text, line.number, options.lattice.value_or(Lattice::kSquare));
  }
  if (from_id) return *from_id;
  const std::optional<Heading> heading = find_heading(lines);
  return heading ? read_report(lines, *heading, options) : read_lines(lines, options);
}

}  // namespace pegs
