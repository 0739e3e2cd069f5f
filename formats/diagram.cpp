// Finds what the text is, a game ID, one of Pegs' own reports or a diagram, and takes it through the phases.
#include <fmt/format.h>

#include "formats/grid.h"

namespace pegs {
namespace {

using namespace reading;

constexpr Pattern kGameId{R"([\s"]{0,99}(\d{1,4})x(\d{1,4})[a-z]{0,20} ?: ?(?=[PHO]{2}|[PHO]$))"};
constexpr Pattern kLinkOrSeed{R"(\s{0,9}(http\S{1,99}/pegs\.html|\d{1,4}x\d{1,4}[a-z]{1,20}#\d))"};
constexpr Pattern kHeading{R"(.{0,300}?(\d{1,3}) holes on the (square|triangular|diagonal) lattice)"};

const Line* the_line_with(const std::vector<Line>& lines, Pattern pattern, std::string_view name) {
  const Line* found = nullptr;
  for (const Line& line : lines) {
    if (line.text.find(kLeftOut) != kNowhere || !pattern.starts(line.text)) continue;
    if (found != nullptr) throw error_at(line, fmt::format("a second {}; give one board at a time", name));
    found = &line;
  }
  return found;
}

PegPuzzle read_game_id(const std::vector<Line>& lines, const Line& line, const ReadOptions& options) {
  const Words id = kGameId.groups(line.text);
  const auto width = static_cast<int>(*parse_number(id[1])), height = static_cast<int>(*parse_number(id[2]));
  Row holes;
  int cells = 0;
  for (const char& letter : std::string_view(line.text).substr(id[0].size())) {
    if (!is_in(letter, "PHO \t\"")) throw error_at(line, "a game ID has only P, H and O here", &letter);
    if (width > 0 && (letter == 'P' || letter == 'H'))
      holes.push_back(
          {{}, {}, {cells / width, cells % width}, letter == 'P' ? Meaning::kPeg : Meaning::kEmpty});
    cells += is_in(letter, "PHO");
  }
  if (width * height != cells)
    throw error_at(line, fmt::format("the game ID is for {}x{} cells, but it has {}", width, height, cells));
  for (const ClassifiedLine& other : assign_roles(lines, options, {0, 0})) {
    if (other.role == Role::kRow) throw error_at(other, "a row beside a game ID; give one board at a time");
  }
  PegPuzzle puzzle = puzzle_of({holes}, options.lattice.value_or(Lattice::kSquare));
  puzzle.left_out = left_out_of(lines, {line.number});
  return puzzle;
}

// Notes the starts that cannot be meant and the outlines that may be another, where a symbol's meaning was a
// guess. They are not refused here, because such a diagram is still a good goal, or a board to edit.
void add_ambiguities(const Grid& grid, const ReadOptions& options, PegPuzzle& puzzle) {
  std::set<Meaning> meanings;
  std::map<Meaning, const Token*> guessed;
  const Token* blank = nullptr;  // The cell after the first.
  for (const Row& row : grid.rows) {
    for (int column = first_column(row); const Token& token : row) {
      meanings.insert(token.meaning);
      if (!options.names(as_symbol(token.text)) && token.text != "#") guessed.emplace(token.meaning, &token);
      if (token.cell.column > column++ && blank == nullptr && !options.names(" ")) blank = &token;
    }
  }
  // In a spreadsheet, people leave a cell empty for an empty hole as often as for no hole.
  if (blank != nullptr && grid.delimited && meanings.size() == 1)
    throw blank->error("is the blank before this cell a hole? Say which with " + empty_or_off(" "));
  const auto ambiguity = [&](const Token* token, const Message& cause) {
    puzzle.start_ambiguity = token->error(cause).message();
  };
  const Token *empty = guessed[Meaning::kEmpty], *off = guessed[Meaning::kOff];
  const int pegs = puzzle.start->size();
  const bool has_blanks = options.names(" ") ? options.empty == " " : grid.delimited || grid.box > 0;
  if (pegs == puzzle.board.size()) {
    const Message cause = "no hole is empty; give " + option("start") + ", or ";
    if (has_blanks) ambiguity(grid.rows[0].data(), cause + "write '.' for one");
    if (off != nullptr) ambiguity(off, cause + naming("empty", off->text));
    if (blank != nullptr) ambiguity(blank, cause + naming("empty", " "));
  }
  if (empty == nullptr) return;
  const std::string_view symbol = as_symbol(empty->text);
  if (!options.peg && pegs <= (among(symbol, {"o", "O", "0", "○", "•"}) ? 1 : 0))
    ambiguity(empty, format_message("there is no jump if {} is empty; say {} or {}", in_quotes(empty->text),
                                    naming("peg", empty->text), naming("empty", empty->text)));
  if (pegs > 0 && meanings.size() == 2 && is_flush(grid) && corners_with(grid, symbol) == 4)
    puzzle.outline_ambiguity =
        empty->error("are the corners holes? Say " + empty_or_off(empty->text)).message();
}

PegPuzzle read_rows(const std::vector<Line>& lines, const ReadOptions& options, Range own = {}) {
  const std::vector<ClassifiedLine> roles = assign_roles(lines, options, own);
  std::vector<Line> listed;
  std::ranges::copy_if(roles, std::back_inserter(listed), [](auto& it) { return it.role == Role::kList; });
  Grid grid = listed.empty() ? cut_cells(roles, options) : cut_lists(listed, options);
  if (const Line* link = grid.rows.empty() ? the_line_with(lines, kLinkOrSeed, "link") : nullptr)
    throw error_at(*link, "this is a link or a random seed; paste the game ID, such as 3x3:PPPPHPPPP");
  if (grid.rows.empty())
    throw InputError("there is no diagram here; write a row of x (a peg) and . (an empty hole) on each line");
  std::set<int> read;
  for (const Row& row : grid.rows) {
    for (const Token& token : row) read.insert(token.line->number);
  }
  assign_meanings(grid, options);
  PegPuzzle puzzle = read_shape(grid, roles, options);
  add_ambiguities(grid, options, puzzle);
  puzzle.left_out = left_out_of(lines, read);  // So no phase can lose a line in silence.
  return puzzle;
}

// The figures round a report's drawing are left out, unless the heading shows that holes would go with them.
PegPuzzle read_report(const std::vector<Line>& lines, const Line& line, ReadOptions options) {
  const Words heading = kHeading.groups(line.text);
  if (!options.lattice) options.lattice = lattice_named(lower_case(heading[2]));
  if (!options.off && !options.names(" ")) options.off = " ";
  const auto is_blank = [](const Line& other) { return trimmed(other.text).empty(); };
  const auto top = std::find_if_not(lines.begin() + line.number, lines.end(), is_blank);
  if (top == lines.end()) return read_rows(lines, options);
  PegPuzzle puzzle =
      read_rows(lines, options, {top->number, std::find_if(top, lines.end(), is_blank)[-1].number});
  puzzle.outline_ambiguity.reset();  // The heading has counted the corners.
  return parse_number(heading[1]) == puzzle.board.size() ? puzzle : read_rows(lines, options);
}

}  // namespace

bool is_game_id(std::string_view text) { return kGameId.starts(text) || kLinkOrSeed.starts(text); }

PegPuzzle read_diagram(std::string_view bytes, ReadOptions options) {
  for (std::optional<std::string>* named : {&options.peg, &options.empty, &options.off}) {
    if (*named) *named = std::string(as_symbol(**named));
  }
  std::vector<Line> lines = decode_lines(bytes);
  for (Line& line : lines)  // A program's string may end its row with \n.
    line.text = replaced(replaced(line.text, "\\n\"", "\""), "\\n'", "'");
  if (const Line* id = the_line_with(lines, kGameId, "game ID")) return read_game_id(lines, *id, options);
  const Line* heading = the_line_with(lines, kHeading, "heading");
  return heading != nullptr ? read_report(lines, *heading, options) : read_rows(lines, options);
}

}  // namespace pegs
