// The number of solutions from every position of one game, for hints that take no time.
//
// It is a sweep backward from the goal with every level kept. Past the middle, a sweep forward from the
// start tells it which positions can occur at all, so the table holds little more than half of the sweep.
#pragma once

#include "enumerate/questions/solution_counts.h"
#include "enumerate/questions/store_choice.h"
#include "enumerate/sweep/meeting.h"

namespace pegs {

class SolutionTable : public SolutionCounts {
 public:
  // Throws LimitReached or Interrupted. The table is charged to the run's budget, so the run must outlive it.
  SolutionTable(Problem problem, Run& run, Method method = Method::kAuto);

  // The position must be one that the problem's start leads to.
  Count solutions_from(const AnyPosition& position, int jumps_to_goal) const override;

 private:
  Problem problem_;
  StoreChoice stores_;
  std::unique_ptr<Store> store_;
  std::unique_ptr<Meeting> meeting_;  // Null if there is no jump on the way to any goal.
};

}  // namespace pegs
