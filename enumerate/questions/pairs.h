// Every single vacancy against every finishing hole.
#pragma once

#include "enumerate/questions/counter.h"

namespace pegs {

// Pairs that the board's symmetries map to each other have the same solutions.
struct PairFamily {
  Hole start, finish;              // The first of them, in reading order.
  std::optional<Count> solutions;  // Empty if a limit was reached first.

  PegProblem problem(const Board& board) const {
    return {board, board.full() ^ Position(start), Position(finish)};
  }
};

// Is told the start that is about to be counted, the finish unless it is every one, and the fraction done.
using BeginPair = absl::FunctionRef<void(Hole, std::optional<Hole>, double)>;

struct PairCounts {
  std::vector<PairFamily> families;  // In order, without those that are known to have no solution.
  std::optional<LimitReached> limit;
};

PairCounts count_pairs(const Board& board, Run& run, BeginPair begin);

}  // namespace pegs
