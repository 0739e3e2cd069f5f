// The default solver: a beam that keeps the most promising positions of each level, and starts again wider
// when it fails.
//
// Backtracking depends on the order of the jumps: one order takes seconds where another takes a day. A beam
// does not, and once it is so wide that it drops nothing, it is an exhaustive search.
#pragma once

#include <memory>

#include "solve/solver.h"

namespace pegs {

class WideningBeam {
 public:
  // kLongGame and kShortGame ignore the goal, and prune nothing.
  enum class Aim { kGoal, kLongGame, kShortGame };

  // Starts to use in place of the problem's own. They have as many pegs as it, and include each other's
  // images.
  struct Starts {
    std::span<const Position> positions;
    Group group;
  };

  struct Result {
    std::optional<std::vector<Jump>> jumps;  // Empty if it aimed at the goal and failed.
    bool exhaustive = true;
    int whole_levels = 0;  // So many levels, from the first, were generated in full.
    u64 searched = 0;
  };

  static std::unique_ptr<WideningBeam> make(const PegProblem& problem, Aim aim, NodeCounter nodes, Run& run,
                                            const std::optional<Starts>& starts = std::nullopt);
  virtual ~WideningBeam() = default;

  // Each search is twice as wide as the last.
  virtual Result search() = 0;
};

}  // namespace pegs
