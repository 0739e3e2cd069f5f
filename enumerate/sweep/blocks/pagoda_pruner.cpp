#include "enumerate/sweep/blocks/pagoda_pruner.h"

#include <algorithm>

namespace pegs::blocks {

PagodaPruner::PagodaPruner(const BoardTables& tables, const std::vector<PagodaBound>& bounds,
                           MemoryBudget& budget)
    : tables_(tables), charge_(budget) {
  const size_t lane_sets = tables.lanes().lane_sets();
  for (const PagodaBound& given : bounds) {
    const auto weights_of = [&](const HoleGroup& holes) {
      return holes.tabulate<std::int16_t>([&](Position peg) { return given.pagoda.of(peg); }, std::plus());
    };
    Bound& bound = bounds_.emplace_back(Bound{given, weights_of(tables.split().middle)});
    bound.lightest_middle = std::ranges::min(bound.middle_weights);
    const auto lane_weights = weights_of(tables.split().lane);
    bound.lightest_lanes = std::ranges::min(lane_weights);
    bound.lane_weight_range = std::ranges::max(lane_weights) - bound.lightest_lanes + 1;
    charge_.add((bound.lane_weight_range + 1) * lane_sets * sizeof(u64));
    bound.heavy_lanes.resize((bound.lane_weight_range + 1) * lane_sets);
    for (u32 pattern = 0; pattern < lane_weights.size(); ++pattern) {
      const LaneLayout::Place place = tables.lanes().place_of(pattern);
      bound.heavy_lanes[(lane_weights[pattern] - bound.lightest_lanes) * lane_sets + place.lane_set] |=
          bit<u64>(place.lane);
    }
    for (size_t index = bound.lane_weight_range * lane_sets; index-- > 0;)
      bound.heavy_lanes[index] |= bound.heavy_lanes[index + lane_sets];
  }
}

void PagodaPruner::narrow(u32 outer, std::span<TargetRow> targets) const {
  const Position pegs = tables_.split().outer.position_of(outer);
  const size_t lane_sets = tables_.lanes().lane_sets();
  for (const Bound& bound : bounds_) {
    const int wanted = bound.bound.least - bound.bound.pagoda.of(pegs) - bound.lightest_lanes;
    if (wanted <= bound.lightest_middle) continue;
    for (TargetRow& target : targets) {
      const int excess =
          std::min(std::max(wanted - bound.middle_weights[target.middle], 0), bound.lane_weight_range);
      target.keep &= bound.heavy_lanes[excess * lane_sets + target.lane_set];
    }
  }
}

}  // namespace pegs::blocks
