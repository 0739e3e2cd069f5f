// Everything that the block sweep works out from the board before it meets a position. The tables do not
// depend on the start, so all starts with the same symmetries share them.
#pragma once

#include <vector>

#include "enumerate/core/run.h"
#include "enumerate/sweep/blocks/lanes.h"

namespace pegs::blocks {

// Jumps that change the outer and middle holes alike and never land on the same lane, so that one byte
// shuffle carries them all out.
struct InnerChange {
  PatternChange middle;
  int lane_change;
};

// All of the jumps that change the outer holes in one way.
struct OuterChange {
  PatternChange outer;
  std::vector<InnerChange> inner_changes;
};

// One symmetry, as tables. It takes a position to the image that is stored.
struct SymmetryTables {
  std::array<std::vector<u32>, 3> outer_to_stored;  // A table for each third of the bits.
  std::vector<u32> middle_to_stored;
  std::vector<u32> middle_from_stored;
  std::vector<u64> fixed_lanes;  // For each lane set, the lanes whose patterns are their own images.
  std::vector<DestinationTable> destinations;  // For each lane change.

  u32 image_of_outer(u32 outer) const {
    return outer_to_stored[0][outer & 1023] | outer_to_stored[1][outer >> 10 & 1023] |
           outer_to_stored[2][outer >> 20];
  }
};

class BoardTables {
 public:
  // With `merge` off, every image of a position is stored, and the group only serves to count orbits.
  BoardTables(const Board& board, Group group, bool merge, Split split, const Tuning& tuning, Run& run);

  const Board& board() const { return board_; }
  const Group& group() const { return group_; }
  const Split& split() const { return split_; }
  const LaneLayout& lanes() const { return lanes_; }
  const LegalJumps& legal_jumps() const { return legal_jumps_; }
  const Tuning& tuning() const { return tuning_; }
  int digit_bits() const { return tuning_.digit_bits; }

  // How many of the group's members, from the first, share stored blocks.
  int merged() const { return merged_; }
  std::span<const SymmetryTables> symmetries() const { return symmetries_; }

  std::span<const OuterChange> jumps() const { return jumps_; }
  std::span<const OuterChange> complement() const { return complement_; }
  std::span<const OuterChange> no_change() const { return no_change_; }

  // The canonical image of an outer pattern, and the symmetry that gives it.
  struct Stored {
    u32 outer;
    const SymmetryTables* symmetry;
  };
  Stored stored(u32 outer) const {
    u64 least = u64{outer} << 4;
    for (int g = 1; g < merged_; ++g)
      least = std::min(least, u64{symmetries_[g].image_of_outer(outer)} << 4 | g);
    return {static_cast<u32>(least >> 4), &symmetries_[least & 15]};
  }

  // Calls `visit(stored, change)` for each way in which a change can lead to this outer pattern.
  template <class Visit>
  void for_each_source(u32 outer, std::span<const OuterChange> changes, Visit visit) const {
    for (const OuterChange& change : changes) {
      const u32 before = outer ^ change.outer.flips;
      if (change.outer.allows(before)) visit(stored(before), change);
    }
  }

  // Calls `visit` with each stored outer pattern that a change leads to from this one.
  template <class Visit>
  void for_each_target(u32 outer, std::span<const OuterChange> changes, Visit visit) const {
    for (const OuterChange& change : changes) {
      if (change.outer.allows(outer)) visit(stored(outer ^ change.outer.flips).outer);
    }
  }

  // How many outer patterns the stored one stands for.
  int images_of(u32 outer) const;

 private:
  void group_jumps();
  int lane_change(const std::vector<PatternChange>& changes);
  void build_symmetries(Run& run);

  Board board_;
  Group group_;
  int merged_;
  Tuning tuning_;
  Split split_;
  LaneLayout lanes_;
  LegalJumps legal_jumps_;
  std::vector<std::vector<PatternChange>> lane_changes_;
  std::vector<OuterChange> jumps_;
  std::vector<OuterChange> complement_;
  std::vector<OuterChange> no_change_;
  std::vector<SymmetryTables> symmetries_;
  Charge charge_;
};

}  // namespace pegs::blocks
