#include "engine/reading/diagram.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "engine/notation.h"
#include "engine/reading/roles.h"
#include "engine/reading/shape.h"
#include "engine/suggest.h"

namespace pegs {
namespace {

constexpr std::string_view kLeftOut = "Left out ";

// What follows the size and the board's type in "7x7cross:OOPPP..." or "7x7random#1234".
std::string_view after_parameters(std::string_view text) {
  const size_t cross = text.find_first_not_of(kDigits);
  if (cross == 0 || cross == kNowhere || text[cross] != 'x') return "";
  const size_t type = text.find_first_not_of(kDigits, cross + 1);
  const size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", type);
  return type == cross + 1 || end == kNowhere ? "" : text.substr(end);
}

bool is_link_or_seed(std::string_view text) {
  const std::string_view rest = after_parameters(text);
  return (rest.size() > 1 && rest[0] == '#' && has_only(rest.substr(1), kDigits)) ||
         (text.starts_with("http") && text.find("/pegs.html") != kNowhere);
}

// The line's game ID, without any spaces and quotes.
std::optional<std::string> game_id_in(const Line& line) {
  std::string id = line.text;
  std::erase_if(id, [](char letter) { return letter == ' ' || letter == '\t' || letter == '"'; });
  const std::string_view rest = after_parameters(id);
  return rest.starts_with(':') && rest.find_first_of("PHO") == 1 ? std::optional(id) : std::nullopt;
}

PegPuzzle read_game_id(const Line& line, Lattice lattice) {
  const std::string id = *game_id_in(line);
  const std::string_view cells = after_parameters(id).substr(1);
  const Words sizes = words_of(id, "abcdefghijklmnopqrstuvwxyz:");
  const u64 width = parse_number(sizes[0]).value_or(0);
  const u64 height = parse_number(sizes[1]).value_or(0);
  const size_t first = line.text.find(':') + 1;
  if (const size_t bad = line.text.find_first_not_of("PHO \t\"", first); bad != kNowhere)
    throw error_at(line, bad,
                   "a game ID has only P (a peg), H (a hole) and O (off the board) after its colon");
  if (u128{width} * height != cells.size()) {
    throw error_at(line, first,
                   fmt::format("the game ID is for {}x{} cells, but it has {}", width, height, cells.size()));
  }
  std::map<Cell, bool> holes;
  for (size_t at = 0; at < cells.size(); ++at) {
    if (cells[at] != 'O')
      holes[{static_cast<int>(at / width), static_cast<int>(at % width)}] = cells[at] == 'P';
  }
  return puzzle_of(holes, lattice);
}

// The line that Pegs prints above a board: "english: 33 holes on the square lattice".
struct Heading {
  u64 holes;
  Lattice lattice;
};

std::optional<Heading> heading_in(const Line& line) {
  for (const Lattice lattice : {Lattice::kSquare, Lattice::kTriangular, Lattice::kDiagonal}) {
    const size_t end = line.text.rfind(fmt::format(" holes on the {} lattice", lattice_name(lattice)));
    if (end == kNowhere || line.text.find(kLeftOut) != kNowhere) continue;
    const std::string before = line.text.substr(0, end);
    return Heading{parse_number(before.substr(before.rfind(' ') + 1)).value_or(0), lattice};
  }
  return std::nullopt;
}

const Line* the_line_with(const std::vector<Line>& lines, const auto& find, std::string_view name) {
  const Line* found = nullptr;
  for (const Line& line : lines) {
    if (!find(line)) continue;
    if (found != nullptr) throw error_at(line, 0, fmt::format("a second {}; give one board at a time", name));
    found = &line;
  }
  return found;
}

// Whatever gave no cell is accounted for here, so that no step can lose a line in silence.
PegPuzzle with_left_out(PegPuzzle puzzle, const std::vector<Line>& lines, const std::set<int>& read) {
  for (const Line& line : lines) {
    if (!read.contains(line.number) && !trimmed(line.text, " \t,;\"'[]{}()").empty())
      puzzle.left_out.push_back({line.number, std::string(trimmed(line.text, " \t"))});
  }
  return puzzle;
}

PegPuzzle read_rows(const std::vector<Line>& lines, const ReadOptions& options,
                    std::optional<LineRange> drawing) {
  const std::vector<CastLine> cast = assign_roles(lines, options, drawing);
  const Grid grid = cut_cells(cast, options);
  if (grid.rows.empty()) {
    for (const Line& line : lines) {
      if (is_link_or_seed(trimmed(line.text)))
        throw error_at(line, 0,
                       "this is a link or a random seed; paste the puzzle's game ID, such as 3x3:PPPPHPPPP");
    }
    throw InputError("there is no diagram here; write a row of x (a peg) and . (an empty hole) on each line");
  }
  std::set<int> read;
  for (const GridRow& row : grid.rows) {
    for (const Token& token : row.tokens) read.insert(token.line->number);
  }
  return with_left_out(read_shape(grid, read_symbols(grid, options), options), lines, read);
}

// The figures round a report's drawing are left out, unless the heading shows that holes would go with them.
PegPuzzle read_report(const std::vector<Line>& lines, const Line& heading, ReadOptions options) {
  const auto [holes, lattice] = *heading_in(heading);
  options.lattice = options.lattice.value_or(lattice);
  const auto is_blank = [](const Line& line) { return trimmed(line.text).empty(); };
  const auto first = std::find_if_not(lines.begin() + heading.number, lines.end(), is_blank);
  if (first == lines.end()) return read_rows(lines, options, std::nullopt);
  const auto last = std::find_if(first, lines.end(), is_blank) - 1;
  PegPuzzle puzzle = read_rows(lines, options, LineRange{first->number, last->number});
  puzzle.outline_doubt.reset();  // The heading has counted the corners.
  return std::cmp_equal(puzzle.board.size(), holes) ? puzzle : read_rows(lines, options, std::nullopt);
}

}  // namespace

bool is_game_id(std::string_view text) {
  return after_parameters(text).starts_with(':') || is_link_or_seed(text);
}

PegPuzzle read_diagram(std::string_view bytes, const ReadOptions& options) {
  const std::vector<Line> lines = decode_lines(bytes);
  if (const Line* id = the_line_with(lines, game_id_in, "game ID")) {
    PegPuzzle puzzle = read_game_id(*id, options.lattice.value_or(Lattice::kSquare));
    for (const CastLine& line : assign_roles(lines, options, LineRange{0, 0})) {
      if (line.role == Role::kRow)
        throw error_at(line, 0, "a row beside a game ID; give one board at a time");
    }
    return with_left_out(std::move(puzzle), lines, {id->number});
  }
  const Line* heading = the_line_with(lines, heading_in, "heading");
  return heading != nullptr ? read_report(lines, *heading, options) : read_rows(lines, options, std::nullopt);
}

std::string describe_left_out(const std::vector<Line>& lines) {
  const size_t shown = lines.size() > 6 ? 5 : lines.size();
  std::string text;
  for (const Line& line : std::span(lines).first(shown))
    text += fmt::format("{}line {}: {}\n", kLeftOut, line.number, in_quotes(line.text));
  if (shown == lines.size()) return text;
  return text +
         fmt::format("{}{} more, up to line {}\n", kLeftOut, lines.size() - shown, lines.back().number);
}

}  // namespace pegs
