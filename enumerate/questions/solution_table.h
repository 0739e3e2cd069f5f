// The number of solutions from each of many positions. Hints, lists of solutions and stored tables all read
// one.
#pragma once

#include <algorithm>

#include "engine/problem.h"
#include "enumerate/core/count.h"
#include "enumerate/questions/store_choice.h"
#include "enumerate/sweep/sweep.h"

namespace pegs {

class SolutionCounts {
 public:
  virtual ~SolutionCounts() = default;

  // Threads may ask at once.
  virtual Count solutions_from(const AnyPosition& position, int jumps_to_goal) const = 0;

  Count solutions_in(const Problem& game) const {
    return solutions_from(game->start(), game->jumps_to_goal());
  }

  // For each legal jump, in reading order.
  std::vector<std::pair<Jump, Count>> solutions_by_jump(const Problem& game) const {
    std::vector<std::pair<Jump, Count>> all;
    for (const Jump& jump : game->legal_jumps()) all.emplace_back(jump, solutions_in(game->after(jump)));
    return all;
  }

  // There must be one. It takes the jump that keeps the most.
  std::vector<Jump> solution_of(Problem game) const {
    std::vector<Jump> jumps;
    while (!game->solved()) {
      const auto by_jump = solutions_by_jump(game);
      game = game->after(
          jumps.emplace_back(std::ranges::max(by_jump, {}, &std::pair<Jump, Count>::second).first));
    }
    return jumps;
  }
};

// The number of solutions from every position of one game, for hints that take no time.
//
// It is a sweep backward from the goal with every level kept. Past the middle, a sweep forward from the
// start tells it which positions can occur at all, so the table holds little more than half of the sweep.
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
