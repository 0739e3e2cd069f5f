// Which lane pattern each lane of a row stands for, and how a jump or a symmetry moves them.
//
// Lane patterns with the same peg count and class form a bucket. A bucket is cut into slices that fit a row,
// and each slice is one kind of row. A jump or a symmetry sends a whole bucket to one other bucket, so moving
// a row's counts takes one byte shuffle for each slice that they land in.
#pragma once

#include <vector>

#include "engine/position_class.h"
#include "enumerate/sweep/blocks/split.h"

namespace pegs::blocks {

// For each target lane, the source lane that feeds it, or kNoLane.
using LaneMap = LaneBytes;
inline constexpr u8 kNoLane = 0x80;

// How one kind of row feeds another.
struct Link {
  u64 uses = 0;  // The source lanes that go anywhere.
  u32 map = 0;
  u8 slice = 0;
  u8 kind = 0;
  bool more = false;  // Whether the source kind has a further link.
};

// The links out of every kind of row, for one symmetry followed by one change of the lane holes.
struct Routes {
  std::vector<Link> links;  // The first of each kind, then the second of each kind, and so on.
  std::vector<LaneMap> maps;
};

class LaneLayout {
 public:
  struct Place {
    u8 kind;
    u8 lane;
  };

  LaneLayout(const HoleGroup& holes, const PositionClasses& classes, int lanes_per_row);

  int kinds() const { return static_cast<int>(patterns_.size()); }
  int most_slices() const { return most_slices_; }
  Place place_of(u32 pattern) const { return places_[pattern]; }
  std::span<const u16> patterns(int kind) const { return patterns_[kind]; }

  // Each pattern goes to `image[pattern]` and then through whichever of `changes` allow it. No two of
  // them may give the same result.
  Routes routes(std::span<const u32> image, std::span<const PatternChange> changes) const;

 private:
  std::vector<Place> places_;
  std::vector<std::vector<u16>> patterns_;
  std::vector<u8> slice_of_kind_;
  int most_slices_ = 1;
};

}  // namespace pegs::blocks
