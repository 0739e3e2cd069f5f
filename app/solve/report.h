// A solver's answer as text and as JSON.
#pragma once

#include "app/json.h"
#include "enumerate/solve/solver.h"

namespace pegs::app {

// Empty if any finish will do.
std::string goal_text(const Job& job, const Problem& problem);

// Numbered moves; with `boards`, numbered jumps and the board after each.
std::string move_list(const Job& job, Problem problem, std::span<const Jump> jumps, bool boards);

// "31 jumps, 18 moves"
std::string length_text(const Problem& problem, std::span<const Jump> jumps);

std::string solve_text(const Job& job, const Problem& problem, const SolveResult& result, bool boards);
Json solve_json(const Job& job, const Problem& problem, const SolveResult& result);
Json jumps_json(const Notation& notation, std::span<const Jump> jumps);

}  // namespace pegs::app
