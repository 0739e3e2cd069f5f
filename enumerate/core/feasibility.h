// Refuses a job that cannot finish, with its estimated size and what to try instead.
#pragma once

#include "enumerate/core/forecast.h"

namespace pegs {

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
