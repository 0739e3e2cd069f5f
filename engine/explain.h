// Says in words why the position class rules a goal out, so that a person can check it.
#pragma once

#include <optional>
#include <string>

#include "engine/notation.h"
#include "engine/peg_problem.h"

namespace pegs {

// Empty if the class allows the goal.
std::optional<std::string> explain_class(const PegProblem& problem, const Notation& notation);

}  // namespace pegs
