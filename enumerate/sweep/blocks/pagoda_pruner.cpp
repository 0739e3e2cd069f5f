#include "enumerate/sweep/blocks/pagoda_pruner.h"

#include <algorithm>

namespace pegs::blocks {
namespace {

std::vector<std::int16_t> pattern_weights(const Pagoda& pagoda, const HoleGroup& holes) {
  std::vector<std::int16_t> weights(bit<size_t>(holes.size()));
  for (int index = 0; index < holes.size(); ++index) {
    const int own = pagoda.of(holes.position_of(bit<u32>(index)));
    for (u32 below = 0; below < bit<u32>(index); ++below)
      weights[bit<u32>(index) | below] = static_cast<std::int16_t>(weights[below] + own);
  }
  return weights;
}

}  // namespace

PagodaPruner::PagodaPruner(const Plan& plan, const std::vector<PagodaBound>& bounds, MemoryBudget& budget)
    : plan_(plan), charge_(budget) {
  const size_t kinds = plan.lanes().kinds();
  for (const PagodaBound& given : bounds) {
    Bound& bound = bounds_.emplace_back(Bound{given, pattern_weights(given.pagoda, plan.split().middle)});
    bound.lightest_middle = std::ranges::min(bound.middle_weights);
    const auto lane_weights = pattern_weights(given.pagoda, plan.split().lane);
    bound.lightest_lanes = std::ranges::min(lane_weights);
    bound.steps = std::ranges::max(lane_weights) - bound.lightest_lanes + 1;
    charge_.add((bound.steps + 1) * kinds * sizeof(u64));
    bound.heavy_lanes.resize((bound.steps + 1) * kinds);
    for (u32 pattern = 0; pattern < lane_weights.size(); ++pattern) {
      const LaneLayout::Place place = plan.lanes().place_of(pattern);
      bound.heavy_lanes[(lane_weights[pattern] - bound.lightest_lanes) * kinds + place.kind] |=
          bit<u64>(place.lane);
    }
    for (size_t index = bound.steps * kinds; index-- > 0;)
      bound.heavy_lanes[index] |= bound.heavy_lanes[index + kinds];
  }
}

void PagodaPruner::narrow(u32 outer, std::span<TargetRow> targets) const {
  const Position pegs = plan_.split().outer.position_of(outer);
  const size_t kinds = plan_.lanes().kinds();
  for (const Bound& bound : bounds_) {
    const int wanted = bound.bound.least - bound.bound.pagoda.of(pegs) - bound.lightest_lanes;
    if (wanted <= bound.lightest_middle) continue;
    for (TargetRow& target : targets) {
      const int step = std::min(std::max(wanted - bound.middle_weights[target.middle], 0), bound.steps);
      target.keep &= bound.heavy_lanes[step * kinds + target.kind];
    }
  }
}

}  // namespace pegs::blocks
