// Prunes the positions that a pagoda function shows can reach no goal. It serves questions about the goal
// only: a count of all games needs every position.
//
// A position's weight is the sum of its outer, middle and lane weights. So for one row a bound comes down
// to a least lane weight, and a table gives the lanes that have it.
#pragma once

#include <memory>

#include "enumerate/blocks/builder.h"
#include "enumerate/pagoda/search.h"

namespace pegs::blocks {

class PagodaSieve : public Sieve {
 public:
  PagodaSieve(const Plan& plan, const std::vector<PagodaBound>& bounds, MemoryBudget& budget);

  // Null where pruning would not pay. The plan's symmetries must map the set of goals to itself.
  static std::unique_ptr<PagodaSieve> find(const Plan& plan, const std::vector<Position>& starts,
                                           const std::vector<Position>& goals, Run& run);

  void narrow(u32 outer, std::span<Target> targets) const override;

 private:
  struct Bound {
    PagodaBound bound;
    std::vector<std::int16_t> middle_weights;
    int lightest_middle = 0;
    int lightest_lanes = 0;
    int steps = 0;
    std::vector<u64> heavy_lanes;  // [weight above the lightest][kind]
  };

  const Plan& plan_;
  std::vector<Bound> bounds_;
  Charge charge_;
};

}  // namespace pegs::blocks
