#include "enumerate/sweep/blocks/lanes.h"

#include <algorithm>

namespace pegs::blocks {

LaneLayout::LaneLayout(const HoleGroup& holes, const PositionClasses& classes, int lanes_per_row)
    : places_(bit<size_t>(holes.size())) {
  const auto class_of = holes.tabulate<u8>([&](Position peg) { return classes.of(peg); }, std::bit_xor());
  std::vector<std::vector<u16>> by_pegs_and_class(static_cast<size_t>(holes.size() + 1) * classes.count());
  for (u32 pattern = 0; pattern < places_.size(); ++pattern) {
    by_pegs_and_class[count_bits(pattern) * classes.count() + class_of[pattern]].push_back(pattern);
  }
  for (const std::vector<u16>& alike : by_pegs_and_class) {
    const size_t siblings = divide_up(alike.size(), lanes_per_row);
    most_siblings_ = std::max(most_siblings_, static_cast<int>(siblings));
    for (size_t sibling = 0, first = 0; sibling < siblings; ++sibling) {
      // A row of at most half the lanes is faster, so a full row and a short one are better than two equal
      // ones.
      const size_t left = alike.size() - first;
      const size_t half = divide_up(lanes_per_row, 2);
      const size_t later = (siblings - sibling - 1) * lanes_per_row;
      const auto members = std::span(alike).subspan(
          first, left <= half + later ? std::min(half, left) : std::min<size_t>(lanes_per_row, left));
      first += members.size();
      for (u8 lane = 0; const u16 pattern : members)
        places_[pattern] = {static_cast<u8>(lane_sets()), lane++};
      patterns_.emplace_back(members.begin(), members.end());
      sibling_of_lane_set_.push_back(sibling);
    }
  }
}

DestinationTable LaneLayout::destinations(std::span<const u32> image,
                                          std::span<const PatternChange> changes) const {
  DestinationTable table;
  table.maps.reserve(2 * patterns_.size());
  table.entries.resize(lane_sets());
  for (int lane_set = 0; lane_set < lane_sets(); ++lane_set) {
    std::array<LaneMap, kMostSiblings> maps{};
    std::array<Destination, kMostSiblings> by_sibling{};
    for (LaneMap& map : maps) map.at.fill(kNoLane);
    for (const PatternChange change : changes) {
      for (int lane = 0; lane < std::ssize(patterns_[lane_set]); ++lane) {
        const u32 pattern = image[patterns_[lane_set][lane]];
        if (!change.allows(pattern)) continue;
        const Place target = places_[pattern ^ change.flips];
        const u8 sibling = sibling_of_lane_set_[target.lane_set];
        maps[sibling].at[target.lane] = lane;
        by_sibling[sibling] = {.uses = by_sibling[sibling].uses | bit<u64>(lane),
                               .sibling = sibling,
                               .lane_set = target.lane_set};
      }
    }
    for (size_t place = lane_set; Destination & destination : by_sibling) {
      if (destination.uses == 0) continue;
      const LaneMap& map = maps[destination.sibling];
      // Jumps that touch no lane hole all have the same map, and one copy of it stays in the cache.
      if (table.maps.empty() || table.maps.back().at != map.at) table.maps.push_back(map);
      destination.map = table.maps.size() - 1;
      if (place >= table.entries.size()) table.entries.resize(table.entries.size() + lane_sets());
      if (place >= patterns_.size()) table.entries[place - lane_sets()].more = true;
      table.entries[place] = destination;
      place += lane_sets();
    }
  }
  return table;
}

}  // namespace pegs::blocks
