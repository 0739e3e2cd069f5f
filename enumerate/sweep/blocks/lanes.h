// Which lane pattern each lane of a row stands for, and how a jump or a symmetry moves them.
//
// The lane patterns with one peg count and class can all complete the same outer and middle patterns. If they
// outnumber a row's lanes, they are spread over up to four sibling rows. The patterns of one row are its lane
// set. A jump or a symmetry gives all of a row's patterns one new peg count and class, so moving its counts
// takes one byte shuffle for each sibling that they land in.
#pragma once

#include <vector>

#include "engine/invariants.h"
#include "enumerate/sweep/blocks/split.h"

namespace pegs::blocks {

// For each target lane, the source lane that feeds it, or kNoLane.
using LaneMap = LaneBytes;
inline constexpr u8 kNoLane = 0x80;

// A target row that a source row adds to, and how its lanes move there.
struct Destination {
  u64 uses = 0;  // The source lanes that go anywhere.
  u32 map = 0;
  u8 sibling = 0;
  u8 lane_set = 0;
  bool more = false;  // Whether the source row has a further destination.
};

// The destinations of the rows of every lane set, for one symmetry followed by one change of the lane holes.
struct DestinationTable {
  std::vector<Destination> entries;  // The first of each lane set, then the second of each, and so on.
  std::vector<LaneMap> maps;
};

class LaneLayout {
 public:
  struct Place {
    u8 lane_set;
    u8 lane;
  };

  LaneLayout(const HoleGroup& holes, const PositionClasses& classes, int lanes_per_row);

  int lane_sets() const { return static_cast<int>(patterns_.size()); }
  int most_siblings() const { return most_siblings_; }
  Place place_of(u32 pattern) const { return places_[pattern]; }
  std::span<const u16> patterns(int lane_set) const { return patterns_[lane_set]; }

  // Each pattern goes to `image[pattern]` and then through whichever of `changes` allow it. No two of
  // them may give the same result.
  DestinationTable destinations(std::span<const u32> image, std::span<const PatternChange> changes) const;

 private:
  std::vector<Place> places_;
  std::vector<std::vector<u16>> patterns_;
  std::vector<u8> sibling_of_lane_set_;
  int most_siblings_ = 1;
};

struct JumpSet {
  u128 touching_lanes = 0;
  u128 others = 0;

  JumpSet operator&(const JumpSet& set) const {
    return {touching_lanes & set.touching_lanes, others & set.others};
  }
};

// A jump is legal when the outer, the middle and the lane pattern each allow it.
class LegalJumps {
 public:
  LegalJumps(const Board& board, const Split& split, const LaneLayout& lanes);

  JumpSet allowed_by_outer(u32 outer) const { return outer_.allowed_by(outer); }
  const JumpSet& allowed_by_middle(u32 middle) const { return by_middle_[middle]; }

  // For each byte of `JumpSet::touching_lanes`, the bits of it that each lane allows.
  std::span<const LaneBytes> allowed_by_lanes(size_t lane_set) const {
    return std::span(by_lane_).subspan(lane_set * bytes_, bytes_);
  }

 private:
  // For each hole of a group, the jumps that a gap there and that a peg there allow.
  struct HoleTests {
    JumpSet all;
    std::vector<std::array<JumpSet, 2>> by_hole;

    HoleTests(const HoleGroup& holes, const std::vector<Jump>& jumps, const HoleGroup& lanes);
    JumpSet allowed_by(u32 pattern) const;
  };

  HoleTests outer_;
  std::vector<JumpSet> by_middle_;
  std::vector<LaneBytes> by_lane_;
  size_t bytes_;
};

}  // namespace pegs::blocks
