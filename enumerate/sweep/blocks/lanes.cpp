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

// Counts each position's legal jumps straight from the rules, for the balance check and the ended games.
// It shares nothing with the tables that move the counts, so a fault in either shows as an imbalance.
LegalJumps::HoleTests::HoleTests(const HoleGroup& holes, const std::vector<Jump>& jumps,
                                 const HoleGroup& lanes)
    : by_hole(holes.size()) {
  for (const Jump& jump : jumps) {
    u128 JumpSet::*const side =
        lanes.pattern_of(jump.flips()) != 0 ? &JumpSet::touching_lanes : &JumpSet::others;
    const u128 own = all.*side + 1;
    all.*side |= own;
    const u32 pegs = holes.pattern_of(jump.needs());
    const u32 gaps = holes.pattern_of(Position(jump.to));
    for (int hole = 0; hole < holes.size(); ++hole) {
      if ((pegs >> hole & 1) == 0) by_hole[hole][0].*side |= own;
      if ((gaps >> hole & 1) == 0) by_hole[hole][1].*side |= own;
    }
  }
}

JumpSet LegalJumps::HoleTests::allowed_by(u32 pattern) const {
  JumpSet allowed = all;
  for (size_t hole = 0; hole < by_hole.size(); ++hole) allowed = allowed & by_hole[hole][pattern >> hole & 1];
  return allowed;
}

LegalJumps::LegalJumps(const Board& board, const Split& split, const LaneLayout& lanes)
    : outer_(split.outer, board.jumps(), split.lane),
      bytes_(divide_up(count_bits(outer_.all.touching_lanes), 8)) {
  const HoleTests middle(split.middle, board.jumps(), split.lane);
  for (u32 pattern = 0; pattern <= split.middle.all(); ++pattern)
    by_middle_.push_back(middle.allowed_by(pattern));

  const HoleTests lane(split.lane, board.jumps(), split.lane);
  by_lane_.resize(lanes.lane_sets() * bytes_);
  for (u32 pattern = 0; pattern <= split.lane.all(); ++pattern) {
    const u128 allowed = lane.allowed_by(pattern).touching_lanes;
    const LaneLayout::Place place = lanes.place_of(pattern);
    for (size_t byte = 0; byte < bytes_; ++byte) {
      by_lane_[place.lane_set * bytes_ + byte].at[place.lane] = static_cast<u8>(allowed >> 8 * byte);
    }
  }
}

}  // namespace pegs::blocks
