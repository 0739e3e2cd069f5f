// Finds pagoda functions by linear programming, with COIN-OR Clp. It works in floating point, so whatever it
// finds is rounded to whole numbers and checked again; a function that fails the check is dropped.
#pragma once

#include <optional>
#include <vector>

#include "engine/invariants.h"
#include "enumerate/core/run.h"

namespace pegs {

// A function under which `position` weighs less than each of the goals.
std::optional<Pagoda> separating_pagoda(const Board& board, Position position,
                                        const std::vector<Position>& goals);

// A position that weighs less than `least` reaches no goal.
struct PagodaBound {
  Pagoda pagoda;
  int least = 0;

  bool rules_out(Position position) const { return pagoda.of(position) < least; }
};

// A few bounds, with their images under `group`, that rule out much of what lies `jumps` from the starts.
// The group must map the set of goals to itself. Each try solves one linear program.
std::vector<PagodaBound> pruning_pagodas(const Board& board, const Group& group,
                                         const std::vector<Position>& starts,
                                         const std::vector<Position>& goals, int jumps, Run& run,
                                         size_t most_tries = 256);

}  // namespace pegs
