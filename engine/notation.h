// The names of holes and jumps: George Bell's letter and number, or a number in reading order.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board.h"

namespace pegs {

// "a" to "z", then "aa", "ab", ...
std::string column_name(int column);

// It names holes of the board, but may not be a legal jump.
struct WrittenJump {
  Hole from, to;
  std::optional<Hole> over = std::nullopt;
};

enum class JumpForm {
  kJumps,  // d2-d4 d4-f4
  kMoves,  // d2-d4-f4
  kJson,   // ["d2-d4","d4-f4"]
};

class Notation {
 public:
  // With `first_number`, 0 or 1, holes are named by number.
  explicit Notation(Board board, std::optional<int> first_number = std::nullopt);

  const Board& board() const { return board_; }
  std::optional<int> first_number() const { return first_number_; }

  const std::string& name(Hole hole) const { return names_[hole.index]; }
  std::string name(const Jump& jump) const { return name(jump.from) + "-" + name(jump.to); }
  std::string name_in_full(Hole hole) const;  // "d4 (the centre)"
  std::vector<std::string> names(Position holes) const;
  std::vector<std::string> names(std::span<const Jump> jumps) const;

  // Solutions come by the million, so this makes no string of its own.
  void append(std::span<const Jump> jumps, JumpForm form, std::string& text) const;

  // One entry for each move, such as "d2-d4-f4".
  std::vector<std::string> moves(std::span<const Jump> jumps) const;

  // Throws InputError, with the nearest hole or the possible meanings of a number.
  Hole hole(std::string_view text) const;

  // Each is two holes with a dash between them.
  std::vector<WrittenJump> jumps(const std::vector<std::string>& texts) const;

  // Holes separated by commas.
  Position holes(std::string_view list) const;

  // The pegs of a start: its empty holes as such a list, or `x` or `.` for each hole in reading order.
  Position start(std::string_view text) const;

 private:
  std::string bell_name(Hole hole) const;
  Hole numbered_hole(std::string_view text, u64 number) const;

  Board board_;
  std::optional<int> first_number_;
  std::vector<std::string> names_;
};

// `x` or `.` for each hole, in reading order.
std::string position_text(Position position, int holes);

// Consecutive jumps by the same peg are one move.
int count_moves(std::span<const Jump> jumps);
int jumps_in_last_move(std::span<const Jump> jumps);

}  // namespace pegs
