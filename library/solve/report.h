// A solver's answer as text and as JSON.
#pragma once

#include "enumerate/solve/solver.h"
#include "library/report/json.h"
#include "library/request/caller.h"

namespace pegs::library {

Status status_of(Outcome outcome);
Status list_solutions(const Job& job, const Arguments& arguments, Run& run, Caller& caller);

// Empty if any finish will do.
std::string goal_text(const Job& job, const Problem& problem);

// Numbered moves; with `boards`, numbered jumps and the board after each.
std::string move_list(const Job& job, Problem problem, std::span<const Jump> jumps, bool boards);

std::string solve_text(const Job& job, const Problem& problem, const SolveResult& result, bool boards);
Json solve_json(const Job& job, const Problem& problem, const SolveResult& result);

}  // namespace pegs::library
