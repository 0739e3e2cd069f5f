// Refuses a job that cannot finish, with its estimated size and what to try instead.
#pragma once

#include "enumerate/core/forecast.h"
#include "enumerate/core/run.h"

namespace pegs {

// Estimates how many positions a search with no memo enters, by following a random sample of them.
double estimate_tree(const Problem& problem, std::optional<int> depth, const Run& run);

// Gives a settled forecast its total by that estimate, where the first levels do not predict the rest, as
// with frogs. Their games seldom reach a position twice, so they have about as many positions as nodes.
// `merged` is the number of images that one stored position stands for. Returns whether it did so now.
bool sample_total_if_uneven(const Problem& problem, std::optional<int> depth, int merged, Forecast& forecast,
                            const Run& run);

// A sweep's levels do not fit. The message has only advice that serves every command.
class LevelsTooLarge : public LimitReached {
 public:
  // `bytes` is likely to be enough, if that is known.
  LevelsTooLarge(const MemoryBudget& budget, std::optional<double> bytes, bool in_blocks);

  // For a count, which may also take a work folder or a depth.
  LimitReached with_advice(bool takes_folder, bool takes_depth) const;

 private:
  bool in_blocks_;
  u64 limit_;
};

// Each throws LimitReached.
void require_walkable_tree(double nodes, const Run& run);
void require_feasible_time(const Problem& problem, const Forecast& forecast, const Run& run);
void require_feasible_memory(double bytes_each, const Forecast& forecast, Run& run);

}  // namespace pegs
