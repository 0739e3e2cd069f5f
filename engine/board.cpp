#include "engine/board.h"

#include <algorithm>
#include <array>
#include <string>

#include "engine/errors.h"

namespace pegs {

std::string_view lattice_name(Lattice lattice) {
  return std::array{"square", "triangular", "diagonal"}[static_cast<size_t>(lattice)];
}

Lattice lattice_named(std::string_view name) {
  for (const Lattice lattice : {Lattice::kSquare, Lattice::kTriangular, Lattice::kDiagonal}) {
    if (name == lattice_name(lattice)) return lattice;
  }
  throw InputError("the lattice must be square, triangular or diagonal");
}

std::span<const Cell> directions(Lattice lattice) {
  static constexpr std::array<Cell, 4> kSquare{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
  static constexpr std::array<Cell, 6> kTriangular{{{-1, 0}, {0, 1}, {1, 1}, {1, 0}, {0, -1}, {-1, -1}}};
  static constexpr std::array<Cell, 8> kDiagonal{
      {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}};
  if (lattice == Lattice::kSquare) return kSquare;
  if (lattice == Lattice::kTriangular) return kTriangular;
  return kDiagonal;
}

void require_hole_limit(u64 holes) {
  if (holes <= kMostHoles) return;
  throw InputError("the board has " + std::to_string(holes) + " holes; the limit is " +
                   std::to_string(kMostHoles));
}

Board::Board(std::vector<Cell> cells, Lattice lattice) : cells_(std::move(cells)), lattice_(lattice) {
  std::ranges::sort(cells_);
  cells_.erase(std::unique(cells_.begin(), cells_.end()), cells_.end());
  if (cells_.empty()) throw InputError("the board has no holes");
  require_hole_limit(cells_.size());
  const auto [left, right] = std::ranges::minmax(cells_, {}, &Cell::column);
  const Cell origin{cells_.front().row, left.column};
  columns_ = right.column - left.column + 1;
  for (Cell& cell : cells_) cell = cell - origin;
}

std::optional<Hole> Board::hole_at(Cell cell) const {
  const auto found = std::ranges::lower_bound(cells_, cell);
  if (found == cells_.end() || *found != cell) return std::nullopt;
  return Hole{static_cast<int>(found - cells_.begin())};
}

std::vector<Jump> Board::jumps(JumpOrder order) const {
  std::vector<Cell> offsets(directions(lattice_).begin(), directions(lattice_).end());
  if (order == JumpOrder::kReading) std::ranges::sort(offsets);
  std::vector<Jump> all;
  for (const Hole from : holes()) {
    for (const Cell offset : offsets) {
      const auto over = hole_at(cell(from) + offset);
      const auto to = hole_at(cell(from) + offset + offset);
      if (over && to) all.push_back({from, *over, *to});
    }
  }
  return all;
}

}  // namespace pegs
