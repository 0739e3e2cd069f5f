// Counts each position's legal jumps straight from the rules, for the balance check and the ended games.
// It shares nothing with the tables that move the counts, so a fault in either shows as an imbalance.
#pragma once

#include <vector>

#include "enumerate/sweep/blocks/lanes.h"

namespace pegs::blocks {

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
