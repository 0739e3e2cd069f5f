#include "enumerate/sweep/blocks/lanes.h"

#include <algorithm>

namespace pegs::blocks {

LaneLayout::LaneLayout(const HoleGroup& holes, const PositionClasses& classes, int lanes_per_row)
    : places_(bit<size_t>(holes.size())) {
  std::vector<u8> class_of(places_.size());
  for (int index = 0; index < holes.size(); ++index) {
    const int own = classes.of(holes.position_of(bit<u32>(index)));
    for (u32 below = 0; below < bit<u32>(index); ++below)
      class_of[bit<u32>(index) | below] = class_of[below] ^ own;
  }
  std::vector<std::vector<u16>> buckets(static_cast<size_t>(holes.size() + 1) * classes.count());
  for (u32 pattern = 0; pattern < places_.size(); ++pattern) {
    buckets[count_bits(pattern) * classes.count() + class_of[pattern]].push_back(pattern);
  }
  for (const std::vector<u16>& bucket : buckets) {
    const size_t slices = divide_up(bucket.size(), lanes_per_row);
    most_slices_ = std::max(most_slices_, static_cast<int>(slices));
    for (size_t slice = 0, first = 0; slice < slices; ++slice) {
      // A slice of at most half a row is faster, so a full slice and a short one are better than two equal
      // ones.
      const size_t left = bucket.size() - first;
      const size_t half = divide_up(lanes_per_row, 2);
      const size_t later = (slices - slice - 1) * lanes_per_row;
      const auto members = std::span(bucket).subspan(
          first, left <= half + later ? std::min(half, left) : std::min<size_t>(lanes_per_row, left));
      first += members.size();
      for (u8 lane = 0; const u16 pattern : members) places_[pattern] = {static_cast<u8>(kinds()), lane++};
      patterns_.emplace_back(members.begin(), members.end());
      slice_of_kind_.push_back(slice);
    }
  }
}

Routes LaneLayout::routes(std::span<const u32> image, std::span<const PatternChange> changes) const {
  Routes routes;
  routes.maps.reserve(2 * patterns_.size());
  routes.links.resize(kinds());
  for (int kind = 0; kind < kinds(); ++kind) {
    std::array<LaneMap, kMostSlices> maps{};
    std::array<Link, kMostSlices> by_part{};
    for (LaneMap& map : maps) map.at.fill(kNoLane);
    for (const PatternChange change : changes) {
      for (int lane = 0; lane < std::ssize(patterns_[kind]); ++lane) {
        const u32 pattern = image[patterns_[kind][lane]];
        if (!change.allows(pattern)) continue;
        const Place target = places_[pattern ^ change.flips];
        const u8 slice = slice_of_kind_[target.kind];
        maps[slice].at[target.lane] = lane;
        by_part[slice] = {.uses = by_part[slice].uses | bit<u64>(lane), .slice = slice, .kind = target.kind};
      }
    }
    for (size_t place = kind; Link & link : by_part) {
      if (link.uses == 0) continue;
      const LaneMap& map = maps[link.slice];
      // Jumps that touch no lane hole all have the same map, and one copy of it stays in the cache.
      if (routes.maps.empty() || routes.maps.back().at != map.at) routes.maps.push_back(map);
      link.map = routes.maps.size() - 1;
      if (place >= routes.links.size()) routes.links.resize(routes.links.size() + kinds());
      if (place >= patterns_.size()) routes.links[place - kinds()].more = true;
      routes.links[place] = link;
      place += kinds();
    }
  }
  return routes;
}

}  // namespace pegs::blocks
