// Solutions and winning positions, by meeting in the middle.
//
// Playing backward is playing the complement forward. So one sweep goes halfway from the start, another
// halfway from the complement of the goal, and the winning positions of the middle level are those that
// both reach. When the goal is the start's complement, one sweep serves as both.
#pragma once

#include "engine/problem.h"
#include "enumerate/blocks/sweeper.h"

namespace pegs::blocks {

Count count_solutions(const PegProblem& problem, Sweeper& sweeper);

// The sums of each level's winning positions. The plan's symmetries must fix the goal.
std::vector<LevelSums> find_winning(const PegProblem& problem, Sweeper& sweeper);

}  // namespace pegs::blocks
