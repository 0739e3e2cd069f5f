// Chooses which holes are outer, middle and lane holes. Each of these groups is a union of the symmetries'
// orbits, so a symmetry permutes each by itself. The choice depends on the board and the symmetries alone.
#pragma once

#include <optional>
#include <vector>

#include "engine/symmetry.h"
#include "enumerate/sweep/blocks/block.h"

namespace pegs::blocks {

// The defaults are the fastest. Smaller values make a small board exercise everything a large one does,
// and make a second run do different work.
struct Tuning {
  int most_lane_holes = 14;
  int most_middle_holes = 9;
  int lanes_per_row = kLanes;
  int digit_bits = 8;
  u64 prune_from = 100'000;  // Building a smaller level is faster than finding pagodas.
  bool second_best = false;  // Pass over the best choice of lane holes.

  u64 segment_bytes = 1 << 20;  // A level is built in a segment for each so many bytes of the one before.

  bool operator==(const Tuning&) const = default;
};

inline constexpr Tuning kOtherTuning{.second_best = true};

// An ordered list of holes. A pattern has one bit for each.
class HoleGroup {
 public:
  HoleGroup() = default;
  explicit HoleGroup(std::vector<Hole> holes) : holes_(std::move(holes)) {}

  int size() const { return static_cast<int>(holes_.size()); }
  u32 all() const { return low_bits<u32>(size()); }
  const std::vector<Hole>& holes() const { return holes_; }
  u32 pattern_of(Position position) const;
  Position position_of(u32 pattern) const;
  PatternChange change_of(const Jump& jump) const;

  // For each pattern, `combine` applied over the `value_of` each of its pegs.
  template <class Value, class ValueOf, class Combine>
  std::vector<Value> tabulate(ValueOf value_of, Combine combine) const {
    std::vector<Value> table(bit<size_t>(size()));
    for (int index = 0; index < size(); ++index) {
      const Value own = value_of(Position(holes_[index]));
      for (u32 below = 0; below < bit<u32>(index); ++below)
        table[bit<u32>(index) | below] = combine(table[below], own);
    }
    return table;
  }

  // The image of each value of the bits from `first` on, up to `count` of them.
  std::vector<u32> images(const Symmetry& symmetry, int first = 0, int count = 32) const;

  bool operator==(const HoleGroup&) const = default;

 private:
  std::vector<Hole> holes_;
};

// At most this many rows share one middle pattern.
inline constexpr int kMostSiblings = 4;

struct Split {
  HoleGroup lane, middle, outer;

  std::vector<Hole> holes() const;  // The lane holes, then the middle ones, then the outer ones.
  bool operator==(const Split&) const = default;
};

// Whether a split that was chosen elsewhere can be used.
bool suits(const Split& split, const Board& board, const Group& group, const Tuning& tuning);

// A quick test, which `choose_split` may yet overrule.
bool may_fit_blocks(const Board& board, const Tuning& tuning);

// Empty if the board is too large for blocks.
std::optional<Split> choose_split(const Board& board, const Group& group, const Tuning& tuning);

}  // namespace pegs::blocks
