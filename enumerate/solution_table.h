// The number of solutions from every position of one game, for hints that take no time.
//
// It is a sweep backward from the goal with every level kept. Past the middle, a sweep forward from the
// start tells it which positions can occur at all, so the table holds little more than half of the sweep.
#pragma once

#include <memory>

#include "engine/problem.h"
#include "enumerate/core/count.h"
#include "enumerate/core/run.h"

namespace pegs {

class SolutionTable {
 public:
  // Null if the board is too large for blocks. Throws LimitReached or Interrupted. The table is charged to
  // the run's budget, so the run must outlive it.
  static std::unique_ptr<SolutionTable> build(const PegProblem& problem, Run& run);
  virtual ~SolutionTable() = default;

  // The position must be one that can be reached from the problem's start. Threads may ask at once.
  virtual Count solutions_from(Position position) const = 0;
};

}  // namespace pegs
