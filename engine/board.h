// A board's holes are numbered in reading order, and a position has one bit for each:
//
//          0  1  2                 x x x                  x x x
//          3  4  5                 x x x      d2-d4       x . x
//    6  7  8  9 10 11 12       x x x x x x x          x x x . x x x
//   13 14 15 16 17 18 19       x x x . x x x    ->    x x x x x x x
//   20 21 22 23 24 25 26       x x x x x x x          x x x x x x x
//         27 28 29                 x x x                  x x x
//         30 31 32                 x x x                  x x x
//
// The jump needs bits 4 and 9 set and bit 16 clear, and flips all three. A padded grid would allow
// shifts, but a 45-hole cross spans 81 cells and would no longer fit one machine word.
//
// The holes are a set of cells on a lattice. The jumps follow from that geometry and are never typed in:
// a table that lacks one jump gives a plausible, wrong count.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/position.h"

namespace pegs {

enum class Lattice { kSquare, kTriangular, kDiagonal };

std::string_view lattice_name(Lattice lattice);
Lattice lattice_named(std::string_view name);  // Throws InputError.

// On the triangular lattice each row is drawn half a cell further left than the one above it.
struct Cell {
  int row = 0;
  int column = 0;

  constexpr Cell operator+(Cell other) const { return {row + other.row, column + other.column}; }
  constexpr Cell operator-(Cell other) const { return {row - other.row, column - other.column}; }
  constexpr auto operator<=>(const Cell&) const = default;  // Reading order.
};

// The offsets to a cell's neighbours, clockwise from up.
std::span<const Cell> directions(Lattice lattice);

// Among the jumps from one hole: by landing hole in reading order, or clockwise from up.
enum class JumpOrder { kReading, kCompass };

// Throws InputError if a board of this many holes is too large.
void require_hole_limit(u64 holes);

class Board {
 public:
  // Sorts the cells into reading order, and shifts them so that row 0 and column 0 each hold a hole.
  Board(std::vector<Cell> cells, Lattice lattice);

  int size() const { return static_cast<int>(cells_.size()); }
  int rows() const { return cells_.back().row + 1; }
  int columns() const { return columns_; }
  Lattice lattice() const { return lattice_; }
  Position full() const { return Position(low_bits<u128>(size())); }
  std::vector<Hole> holes() const { return full().holes(); }

  const std::vector<Cell>& cells() const { return cells_; }
  Cell cell(Hole hole) const { return cells_[hole.index]; }
  std::optional<Hole> hole_at(Cell cell) const;

  // Sorted by source hole in reading order, then by `order`.
  std::vector<Jump> jumps(JumpOrder order = JumpOrder::kReading) const;

  bool operator==(const Board&) const = default;

 private:
  std::vector<Cell> cells_;
  Lattice lattice_;
  int columns_ = 0;
};

}  // namespace pegs
