// A lower bound on the moves from the start to a position, and from a position to the goal.
//
// Each full Merson region that must be broken needs a move that starts inside it, so the bound is the most
// such regions that do not overlap. And the pegs of some types can be captured only so many at a time, by
// moves that start in none of some of the corners. docs/methods.md has the argument.
#pragma once

#include <array>
#include <vector>

#include "engine/peg_problem.h"

namespace pegs::fewest {

inline constexpr int kOutOfReach = 1000;

template <class Key>
class MoveBound {
 public:
  // The problem must have a possible goal.
  explicit MoveBound(const PegProblem& problem);

  // One thread's memory of the sets of regions that it has packed.
  using Packings = std::array<std::pair<u64, int>, size_t{1} << 14>;

  // For a position that is not a goal.
  int to_goal(Key pegs, Packings& packings) const {
    for (const Type& type : types_) {
      if (count_bits<Key>(pegs & type.holes) < type.in_goal) return kOutOfReach;
    }
    const Key corners = pegs & corners_to_clear_;
    int moves = std::max(1, count_bits(corners) + packed(regions_to_break_ & ~broken_in(pegs), packings));
    for (const Victims& victims : victims_)
      moves =
          std::max(moves, victims.moves(count_bits<Key>(pegs & victims.holes) - victims.in_goal, corners));
    return moves;
  }

  // Zero may be given for any position.
  int from_start(Key pegs, Packings& packings) const {
    for (const Type& type : types_) {
      if (count_bits<Key>(pegs & type.holes) > type.in_start) return kOutOfReach;
    }
    const Key corners = start_corners_ & ~pegs;
    int moves = count_bits(corners) + packed(start_regions_ & broken_in(pegs), packings);
    for (const Victims& victims : victims_)
      moves =
          std::max(moves, victims.moves(victims.in_start - count_bits<Key>(pegs & victims.holes), corners));
    return moves;
  }

 private:
  struct Type {
    Key holes;
    int in_start;
    int in_goal;  // The fewest that any goal has.
  };

  // The holes of some types.
  struct Victims {
    Key holes;
    Key harmless;  // A peg that stands here can capture none of them.
    int in_start;
    int in_goal;  // The most that any goal has.
    std::array<u8, kMostHoles + 1> moves_to_capture;

    int moves(int captures, Key corners) const {
      return count_bits<Key>(corners & harmless) + moves_to_capture[std::max(0, captures)];
    }
  };

  void choose_victims(const PegProblem& problem);

  u64 broken_in(Key pegs) const {
    u64 broken = 0;
    for (const auto& table : broken_by_byte_) {
      broken |= table[static_cast<u8>(pegs)];
      pegs >>= 8;
    }
    return broken;
  }

  // The most of these regions that do not overlap.
  int packed(u64 regions, Packings& packings) const {  // NOLINT(misc-no-recursion)
    if ((regions & (regions - 1)) == 0) return regions == 0 ? 0 : 1;
    auto& known = packings[regions * 0x9e3779b97f4a7c15 >> 50];
    if (known.first == regions) return known.second;
    const u64 overlapping = regions & overlaps_[lowest_bit(regions)];
    int most = 1 + packed(regions ^ overlapping, packings);
    if (count_bits(overlapping) > 2) most = std::max(most, packed(regions & (regions - 1), packings));
    known = {regions, most};
    return most;
  }

  Key start_corners_ = 0, corners_to_clear_ = 0;
  u64 start_regions_ = 0, regions_to_break_ = 0;  // A bit for each of the other regions.
  std::vector<u64> overlaps_;
  std::vector<std::array<u64, 256>> broken_by_byte_;
  std::array<Type, 4> types_{};
  std::vector<Victims> victims_;
};

extern template class MoveBound<u64>;
extern template class MoveBound<u128>;

}  // namespace pegs::fewest
