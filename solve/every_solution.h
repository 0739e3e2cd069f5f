// Lists solutions depth first. A memo of failed positions keeps the time between two solutions short, and
// once many have failed, a table from the sweep leaves only winning positions to walk.
#pragma once

#include "solve/solver.h"

namespace pegs {

// Stops when `take` returns false.
void walk_solutions(const Problem& problem, NodeCounter nodes, Run& run,
                    absl::FunctionRef<bool(std::span<const Jump>)> take);

}  // namespace pegs
