// The two arguments that rule a goal out without a search: the position class and pagoda functions.
#pragma once

#include <vector>

#include "engine/board.h"
#include "engine/symmetry.h"

namespace pegs {

// The position class: what no jump can change.
//
// Colour the board's diagonals with three colours in turn, so that every jump covers one hole of each.
// A jump then flips the parity of all three colours' peg counts, so the parity of any two together
// stays. The square lattice has two such colourings (16 classes), the triangular one (4 classes), and
// diagonal jumps leave none.
class PositionClasses {
 public:
  explicit PositionClasses(const Board& board);

  int count() const { return 1 << parity_sets_.size(); }

  // From 0 to count() - 1. The class of a ^ b is of(a) ^ of(b).
  int of(Position position) const;

  // The holes in which the class allows the last peg of a game from `start` to stand.
  Position finishes(Position start) const;

 private:
  Position full_;
  std::vector<Position> parity_sets_;  // One for each bit of the class. A jump flips an even number of each.
};

// A pagoda function: a weight for each hole, such that no jump can raise the sum over the pegs.
// A position whose sum is below the goal's can therefore never reach it.
struct Pagoda {
  std::vector<int> weights;  // By hole.

  int of(Position position) const;

  // Whether every jump's two pegs weigh at least as much as the hole that it lands in.
  bool holds_on(const Board& board) const;

  Pagoda image(const Symmetry& symmetry) const;
  auto operator<=>(const Pagoda&) const = default;
};

}  // namespace pegs
