// The rotations and reflections of a board, found by trying each one that its lattice has.
#pragma once

#include <vector>

#include "engine/board.h"

namespace pegs {

inline constexpr int kMostSymmetries = 12;

class Symmetry {
 public:
  explicit Symmetry(std::vector<Hole> images) : images_(std::move(images)) {}

  Hole operator()(Hole hole) const { return images_[hole.index]; }
  Position operator()(Position position) const;
  bool operator==(const Symmetry&) const = default;

 private:
  std::vector<Hole> images_;
};

// The identity comes first.
using Group = std::vector<Symmetry>;

Group symmetries(const Board& board);

// The members that map the position to itself.
Group fixing(const Group& group, Position position);

// The distinct images of a position, in increasing order.
std::vector<Position> orbit(const Group& group, Position position);

// The holes, grouped into the sets that the symmetries shuffle among themselves, in reading order.
std::vector<Position> hole_orbits(const Board& board, const Group& group);

}  // namespace pegs
