// The default solver: a beam that keeps the most promising positions of each level, and starts again wider
// when it fails.
//
// Backtracking in a fixed order is a lottery: one order takes seconds where another takes a day. A beam has
// no order to be unlucky with, and once it is so wide that it drops nothing, it is a proof.
#pragma once

#include <memory>

#include "enumerate/solve/solver.h"

namespace pegs {

class Beam {
 public:
  // Without an aim at the goal, it prunes nothing, and goes as far as it can.
  static std::unique_ptr<Beam> make(const PegProblem& problem, bool aims_at_goal, NodeCounter nodes,
                                    Run& run);
  virtual ~Beam() = default;

  struct Round {
    std::vector<Jump> jumps;  // As far as it came.
    bool exhaustive = true;
    u64 searched = 1;
  };

  // Each is twice as wide as the last.
  virtual Round next_round() = 0;
};

}  // namespace pegs
