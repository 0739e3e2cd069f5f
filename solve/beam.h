// The default solver: a beam that keeps the most promising positions of each level, and starts again wider
// when it fails.
//
// Backtracking depends on the order of the jumps: one order takes seconds where another takes a day. A beam
// does not, and once it is so wide that it drops nothing, it is an exhaustive search.
#pragma once

#include <memory>

#include "solve/solver.h"

namespace pegs {

class Beam {
 public:
  // kLongGame and kShortGame ignore the goal, and prune nothing.
  enum class Aim { kGoal, kLongGame, kShortGame };

  // Starts to use in place of the problem's own. They have as many pegs as it, and include each other's
  // images.
  struct Starts {
    std::span<const Position> positions;
    Group group;
  };

  static std::unique_ptr<Beam> make(const PegProblem& problem, Aim aim, NodeCounter nodes, Run& run,
                                    const std::optional<Starts>& starts = std::nullopt);
  virtual ~Beam() = default;

  struct Round {
    std::optional<Position> start;  // Where `jumps` begins. Empty if it aimed at the goal and failed.
    std::vector<Jump> jumps;
    bool exhaustive = true;
    int whole_levels = 0;  // So many levels, from the first, were generated in full.
    u64 searched = 0;
  };

  // Each is twice as wide as the last.
  virtual Round next_round() = 0;
};

}  // namespace pegs
