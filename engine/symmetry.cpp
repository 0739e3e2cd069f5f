#include "engine/symmetry.h"

#include <algorithm>

namespace pegs {
namespace {

// A quarter turn, or a sixth on the triangular lattice.
Cell turned(Cell cell, Lattice lattice) {
  return {cell.column, lattice == Lattice::kTriangular ? cell.column - cell.row : -cell.row};
}

// The symmetry that slides the moved cells back onto the board, if they fit.
std::optional<Symmetry> fit(const Board& board, const std::vector<Cell>& moved) {
  const Cell shift = board.cell({0}) - std::ranges::min(moved);
  std::vector<Hole> images;
  for (const Cell cell : moved) {
    const auto image = board.hole_at(cell + shift);
    if (!image) return std::nullopt;
    images.push_back(*image);
  }
  return Symmetry(std::move(images));
}

}  // namespace

Position Symmetry::operator()(Position position) const {
  Position image;
  for (const int index : SetBits(position.bits())) image.add(images_[index]);
  return image;
}

Group symmetries(const Board& board) {
  const int turns = board.lattice() == Lattice::kTriangular ? 6 : 4;
  std::vector<Cell> cells = board.cells();
  Group group;
  for (int side = 0; side < 2; ++side) {
    for (int turn = 0; turn < turns; ++turn) {
      const auto symmetry = fit(board, cells);
      if (symmetry && std::ranges::count(group, *symmetry) == 0) group.push_back(*symmetry);
      for (Cell& cell : cells) cell = turned(cell, board.lattice());
    }
    for (Cell& cell : cells) std::swap(cell.row, cell.column);
  }
  return group;
}

Group fixing(const Group& group, Position position) {
  Group kept = group;
  std::erase_if(kept, [&](const Symmetry& symmetry) { return symmetry(position) != position; });
  return kept;
}

std::vector<Position> orbit(const Group& group, Position position) {
  std::vector<Position> images;
  for (const Symmetry& symmetry : group) images.push_back(symmetry(position));
  std::ranges::sort(images);
  images.erase(std::unique(images.begin(), images.end()), images.end());
  return images;
}

std::vector<Position> hole_orbits(const Board& board, const Group& group) {
  std::vector<Position> orbits;
  for (Position left = board.full(); !left.empty(); left = left ^ orbits.back()) {
    Position images;
    for (const Symmetry& symmetry : group) images.add(symmetry(left.first()));
    orbits.push_back(images);
  }
  return orbits;
}

}  // namespace pegs
