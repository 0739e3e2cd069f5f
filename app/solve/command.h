#pragma once

#include "app/arguments.h"
#include "enumerate/solve/solver.h"

namespace pegs::app {

// One answer for one problem, by the solver that the arguments choose.
SolveResult solve_problem(const Problem& problem, const SolveArguments& arguments, Run& run);

}  // namespace pegs::app
