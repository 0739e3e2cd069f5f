// Playing one jump at a time, with the rules in their plainest form. A game in progress is a problem whose
// start is the present position.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/notation.h"
#include "engine/problem.h"

namespace pegs {

std::vector<Jump> legal_jumps(const Problem& problem);
bool is_solved(const Problem& problem);

// The jump must be legal.
Problem after(Problem problem, const Jump& jump);

// The legal jump between two holes, or else why there is none. `over` is checked if it is given.
std::variant<Jump, std::string> find_jump(const Problem& problem, const Notation& notation, Hole from,
                                          Hole to, std::optional<Hole> over = std::nullopt);

// Throws CheckFailed unless the jumps are legal and reach the goal.
void check_solution(const Problem& problem, std::span<const Jump> jumps);

// One character for each hole: `x` or `.`; for frogs `L`, `R` or `_`.
std::string position_text(const Problem& problem);

}  // namespace pegs
