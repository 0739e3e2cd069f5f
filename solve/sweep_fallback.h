// When a search is failing, a sweep may settle the question far sooner: a position costs it a hundredth as
// much.
//
// But a sweep cannot stop early, and may not fit. So it is tried once, when the search has spent a fair part
// of what the sweep would. That goes by nodes and not by the clock, so the same job always gets the same
// answer.
#pragma once

#include "enumerate/core/run.h"
#include "enumerate/questions/counter.h"
#include "enumerate/questions/solution_table.h"

namespace pegs {

class SweepFallback {
 public:
  SweepFallback(Problem problem, Run& run) : problem_(std::move(problem)), run_(run) {}

  // True only once.
  bool is_due(u64 nodes);

  // These are empty if the sweep does not fit.
  std::optional<CountResult> count(Question question);
  std::unique_ptr<SolutionTable> table();

 private:
  Problem problem_;
  Run& run_;
  std::optional<double> due_at_;
};

}  // namespace pegs
