// Seeded problems for property tests, and the glue between the engine and the slow counter.
#pragma once

#include <random>

#include "engine/problem.h"
#include "enumerate/questions/result.h"
#include "tests/support/slow_counter.h"

namespace pegs::test {

// A board of up to 18 holes on any lattice. Many are symmetric, and many starts can be solved.
PegProblem random_problem(unsigned seed);

// Every fifth problem gets a goal of several pegs: where a random game stands after a few jumps.
PegProblem random_task(unsigned seed);

Position position_of(std::string_view text);
std::string random_frogs(unsigned seed);

PegProblem named(std::string_view board, std::string_view start = "", std::string_view finish = "");

slow::Puzzle as_slow(const PegProblem& problem);
slow::Answer as_slow(const CountResult& result);

// The slow counter's, which is worked out only once for each problem.
const slow::Answer& slow_answer(const PegProblem& problem);

// The board and the goal, for a failure's message.
std::string describe(const PegProblem& problem);

}  // namespace pegs::test
