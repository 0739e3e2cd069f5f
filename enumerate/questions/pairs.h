// Every single vacancy against every finishing hole.
#pragma once

#include "enumerate/questions/counter.h"

namespace pegs {

// Pairs that the board's symmetries map to each other have the same solutions.
struct PairFamily {
  Hole start, finish;  // The first of them, in reading order.
  Count solutions;

  PegProblem problem(const Board& board) const {
    return {board, board.full() ^ Position(start), Position(finish)};
  }
};

// Only those with a solution. `begin` is told of each pair that is about to be counted, and the share done.
std::vector<PairFamily> count_pairs(const Board& board, Run& run,
                                    absl::FunctionRef<void(const PairFamily&, double)> begin);

}  // namespace pegs
