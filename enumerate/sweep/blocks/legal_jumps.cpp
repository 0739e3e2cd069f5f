// Counts each position's legal jumps straight from the rules, for the balance check and the ended games.
// It shares nothing with the tables that move the counts, so a fault in either shows as an imbalance.
#include "enumerate/sweep/blocks/lanes.h"

namespace pegs::blocks {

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
