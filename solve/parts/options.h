// What a solver is asked for.
#pragma once

#include <optional>
#include <vector>

#include "engine/board.h"

namespace pegs {

class WorkFolder;

struct SolveOptions {
  bool shortest = false;
  std::optional<u64> max_nodes;  // With this, no search falls back on a sweep.
  bool fewest_pegs = false;      // The goal is ignored, and `jumps` is a game that leaves as few as any.
  bool most_pegs = false;        // Likewise, a game that ends with as many as any.
  bool longest_finish = false;   // A solution whose last move has as many jumps as any.

  // With `shortest`.
  std::optional<std::vector<Jump>> known;  // A solution to start from.
  const WorkFolder* folder = nullptr;
  bool prove_only = false;          // The finders get no turn.
  u64 seed = 0;                     // For the finders' random choices.
  std::optional<int> enough_moves;  // Stop, as at a limit, once this bound is proved.
};

}  // namespace pegs
