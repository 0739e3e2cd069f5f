// Prunes the positions that a pagoda function shows can reach no goal. It serves questions about the goal
// only: a count of all games needs every position.
//
// A position's weight is the sum of its outer, middle and lane weights. So for one row a bound comes down
// to a least lane weight, and a table gives the lanes that have it.
#pragma once

#include "enumerate/pagoda/search.h"
#include "enumerate/sweep/blocks/board_tables.h"
#include "enumerate/sweep/blocks/kernel.h"
#include "enumerate/sweep/store.h"

namespace pegs::blocks {

class PagodaPruner : public Pruner {
 public:
  PagodaPruner(const BoardTables& tables, const std::vector<PagodaBound>& bounds, MemoryBudget& budget);

  // Clears the pruned lanes from each target's `keep`. Threads may call it at once.
  void narrow(u32 outer, std::span<TargetRow> targets) const;

 private:
  struct Bound {
    PagodaBound bound;
    std::vector<std::int16_t> middle_weights;
    int lightest_middle = 0;
    int lightest_lanes = 0;
    int lane_weight_range = 0;
    std::vector<u64> heavy_lanes;  // [weight above the lightest][lane set]
  };

  const BoardTables& tables_;
  std::vector<Bound> bounds_;
  Charge charge_;
};

}  // namespace pegs::blocks
