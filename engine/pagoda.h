// A pagoda function: a weight for each hole, such that no jump can raise the sum over the pegs.
// A position whose sum is below the goal's can therefore never reach it.
#pragma once

#include <vector>

#include "engine/symmetry.h"

namespace pegs {

struct Pagoda {
  std::vector<int> weights;  // By hole.

  int of(Position position) const;

  // Whether every jump's two pegs weigh at least as much as the hole that it lands in.
  bool holds_on(const Board& board) const;

  Pagoda image(const Symmetry& symmetry) const;
  auto operator<=>(const Pagoda&) const = default;
};

}  // namespace pegs
