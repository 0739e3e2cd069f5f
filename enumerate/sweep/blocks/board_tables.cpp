#include "enumerate/sweep/blocks/board_tables.h"

#include <algorithm>
#include <map>

namespace pegs::blocks {
namespace {

// Whether no pattern can be the result of both.
bool exclusive(PatternChange first, PatternChange second) {
  return ((first.needs ^ first.flips ^ second.needs ^ second.flips) & first.tests & second.tests) != 0;
}

std::vector<u32> inverse(const std::vector<u32>& table) {
  std::vector<u32> inverted(table.size());
  for (u32 value = 0; value < table.size(); ++value) inverted[table[value]] = value;
  return inverted;
}

PatternChange complement_of(const HoleGroup& holes) { return {.tests = 0, .needs = 0, .flips = holes.all()}; }

}  // namespace

BoardTables::BoardTables(const Board& board, Group group, bool merge, Split split, const Tuning& tuning,
                         Run& run)
    : board_(board),
      group_(std::move(group)),
      merged_(merge ? static_cast<int>(group_.size()) : 1),
      tuning_(tuning),
      split_(std::move(split)),
      lanes_(split_.lane, PositionClasses(board), tuning.lanes_per_row),
      legal_jumps_(board, split_, lanes_),
      charge_(run.budget()) {
  group_jumps();
  const InnerChange flip_all{complement_of(split_.middle), lane_change({complement_of(split_.lane)})};
  complement_ = {{complement_of(split_.outer), {flip_all}}};
  no_change_ = {{PatternChange(), {{PatternChange(), lane_change({PatternChange()})}}}};
  build_symmetries(run);
}

int BoardTables::images_of(u32 outer) const {
  const auto fixes = [&](const SymmetryTables& symmetry) { return symmetry.image_of_outer(outer) == outer; };
  return merged_ / static_cast<int>(std::ranges::count_if(symmetries().first(merged_), fixes));
}

void BoardTables::group_jumps() {
  std::map<PatternChange, std::map<PatternChange, std::vector<std::vector<PatternChange>>>> sorted;
  for (const Jump& jump : board_.jumps()) {
    const PatternChange lane = split_.lane.change_of(jump);
    auto& shuffles = sorted[split_.outer.change_of(jump)][split_.middle.change_of(jump)];
    const auto fits = std::ranges::find_if(shuffles, [&](const std::vector<PatternChange>& shuffle) {
      return std::ranges::all_of(shuffle, [&](PatternChange other) { return exclusive(lane, other); });
    });
    (fits == shuffles.end() ? shuffles.emplace_back() : *fits).push_back(lane);
  }
  for (const auto& [outer, by_middle] : sorted) {
    OuterChange& change = jumps_.emplace_back(OuterChange{outer, {}});
    for (const auto& [middle, shuffles] : by_middle) {
      for (const std::vector<PatternChange>& shuffle : shuffles)
        change.inner_changes.push_back({middle, lane_change(shuffle)});
    }
  }
}

int BoardTables::lane_change(const std::vector<PatternChange>& changes) {
  const auto index = std::ranges::find(lane_changes_, changes) - lane_changes_.begin();
  if (index == std::ssize(lane_changes_)) lane_changes_.push_back(changes);
  return static_cast<int>(index);
}

void BoardTables::build_symmetries(Run& run) {
  // A jump that leaves the outer holes alone reads its own block, so it needs no symmetry.
  std::vector<bool> needs_symmetry(lane_changes_.size());
  for (const auto changes : {jumps(), complement()}) {
    for (const OuterChange& change : changes) {
      if (change.outer.flips == 0) continue;
      for (const InnerChange& inner : change.inner_changes) needs_symmetry[inner.lane_change] = true;
    }
  }
  symmetries_.resize(group_.size());
  std::vector<std::vector<u32>> lanes_from_stored(group_.size());
  run.parallel_for(group_.size(), [&](size_t g) {
    SymmetryTables& symmetry = symmetries_[g];
    for (int third = 0; third < 3; ++third)
      symmetry.outer_to_stored[third] = split_.outer.images(group_[g], 10 * third, 10);
    symmetry.middle_to_stored = split_.middle.images(group_[g]);
    symmetry.middle_from_stored = inverse(symmetry.middle_to_stored);
    lanes_from_stored[g] = inverse(split_.lane.images(group_[g]));
    symmetry.fixed_lanes.resize(lanes_.lane_sets());
    for (u32 pattern = 0; pattern <= split_.lane.all(); ++pattern) {
      const LaneLayout::Place place = lanes_.place_of(pattern);
      if (lanes_from_stored[g][pattern] == pattern)
        symmetry.fixed_lanes[place.lane_set] |= bit<u64>(place.lane);
    }
    symmetry.destinations.resize(lane_changes_.size());
  });
  run.parallel_for(merged_ * lane_changes_.size(), [&](size_t task) {
    const size_t g = task / lane_changes_.size();
    const size_t change = task % lane_changes_.size();
    if (g > 0 && !needs_symmetry[change]) return;
    symmetries_[g].destinations[change] = lanes_.destinations(lanes_from_stored[g], lane_changes_[change]);
  });
  for (const SymmetryTables& symmetry : symmetries_) {
    for (const DestinationTable& destinations : symmetry.destinations) {
      charge_.add(destinations.maps.size() * sizeof(LaneMap) +
                  destinations.entries.size() * sizeof(Destination));
    }
  }
}

}  // namespace pegs::blocks
