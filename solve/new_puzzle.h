// Makes up a position that can be solved, on any board and with no table.
#pragma once

#include <optional>

#include "engine/problem.h"
#include "enumerate/core/run.h"

namespace pegs {

// A start of that many pegs for the problem's board and goal. Empty if none was found. Not all are equally
// likely.
std::optional<Position> new_puzzle(const PegProblem& problem, int pegs, u64 seed, Run& run);

}  // namespace pegs
