// The readers and writers that other folders use. The other headers here are the readers' own.
//
// A board is read as people write it. It is read right or refused with the cause, never read as another. It
// is written with `x` for a peg, `.` for an empty hole, and a space off the board.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/errors.h"
#include "engine/notation.h"
#include "engine/problem.h"
#include "engine/puzzle.h"

namespace pegs {

inline constexpr size_t kMostInputBytes = size_t{1} << 20;

// Takes UTF-8, UTF-16 and Windows-1252, and gives UTF-8.
std::string decode(const std::string& bytes);

struct ReadOptions {
  std::optional<Lattice> lattice = std::nullopt;
  std::optional<std::string> peg = std::nullopt;  // Symbols whose meaning the user has settled.
  std::optional<std::string> empty = std::nullopt;
  std::optional<std::string> off = std::nullopt;
  bool is_start = true;  // In a start, a symbol that stands alone is the vacancy. In a goal it may be either.

  bool names(std::string_view symbol) const { return symbol == peg || symbol == empty || symbol == off; }
};

// Takes a diagram, or a game ID from Simon Tatham's Pegs. Throws InputError.
PegPuzzle read_diagram(std::string_view bytes, ReadOptions options = {});

// Whether the text starts like a game ID, or is a link or a random seed, which `read_diagram` refuses.
bool is_game_id(std::string_view text);

// Starts a report's line about a line that was left out, which is then never taken for the report's heading.
inline constexpr std::string_view kLeftOut = "Left out ";

// The bare diagram, which `read_diagram` takes back unchanged, given the lattice; a board with no peg at all
// may need the peg's symbol too. Where spaces would be ambiguous, `#` marks the cells off the board.
std::string write_diagram(const Board& board, Position pegs);

// A drawing for people, with the holes' names along its edges, or beside it if they are numbers.
std::string draw(const Notation& notation, Position pegs);

// The same with any text in each hole.
std::string draw(const Notation& notation, const std::function<std::string(Hole)>& label);

struct JumpList {
  std::vector<WrittenJump> jumps;
  std::vector<Line> left_out;
};

// Text with a line that starts with one of these is Pegs' own report, whose drawings and figures are no
// jumps.
inline constexpr std::string_view kSolvedHeading = "Solved in ";
inline constexpr std::string_view kBestFoundHeading = "Best found: ";
inline constexpr std::string_view kLegalHeading = "Legal: ";

// Reads a list of jumps as people and programs write it. Only the holes matter, and the words "from", "over"
// and "to", which give their order. Every line is read, reported as left out, or refused by its number.
// With `first_coordinate`, 0 or 1, numbers are rows and columns. Throws InputError, with the line and column.
JumpList read_moves(std::string_view bytes, const Notation& notation,
                    std::optional<int> first_coordinate = std::nullopt);

// Reads positions as Pegs, a spreadsheet or pandas saves them. A position is one field with `x` or `1` for
// each peg and `.` or `0` for each empty hole, or a field for each hole. The header and the first row settle
// which fields those are. Returns the titles above the header, which are left out. Throws InputError with the
// line.
std::vector<Line> read_positions(const std::string& bytes, const Board& board,
                                 const std::function<void(Position)>& take);

// A game as SVG, in black, white and grey. With no jumps it is the board alone. The jumps must be legal.
std::string picture_of(const Notation& notation, const Problem& start, std::span<const Jump> jumps);

}  // namespace pegs
