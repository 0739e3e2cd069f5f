// A lower bound on the moves from the start to a position, and from a position to the goal.
//
// A full Merson region that must lose a peg needs a move that starts inside it. So one bound is the most such
// regions that do not overlap. Another comes from the pegs of some types: one move can capture only so many
// of them, and a peg in some corners, which are regions of one hole, can capture none. docs/methods.md has
// the argument.
#pragma once

#include <array>
#include <vector>

#include "engine/board.h"
#include "engine/problem.h"

namespace pegs::fewest {

// The minimal sets of at most seven holes such that every jump over a member starts or lands on a member.
// While such a region is full, no jump can enter it or cross it. A corner, which no jump passes over, is one.
std::vector<Position> merson_regions(const Board& board);

// A peg never changes the parity of its row or of its column. These are the holes of each of the four types.
std::array<Position, 4> peg_types(const Board& board);

// No single move by a peg of this type captures more pegs in the `counted` holes.
int most_captured(const Board& board, Position type, Position counted);

// The `size` holes nearest to each hole, without repeats.
std::vector<Position> nearest_holes(const Board& board, int size);

inline constexpr int kOutOfReach = 1000;

// One thread's cache for a MoveBound: a set of regions, and the most of them that do not overlap.
using DisjointCache = std::array<std::pair<u64, int>, size_t{1} << 14>;

template <class Key>
class MoveBound {
 public:
  // The problem must have a possible goal.
  explicit MoveBound(const PegProblem& problem);

  // For a position that is not a goal.
  int to_goal(Key pegs, DisjointCache& cache) const {
    for (const Type& type : types_) {
      if (count_bits<Key>(pegs & type.holes) < type.in_goal) return kOutOfReach;
    }
    const Key corners = pegs & corners_to_clear_;
    int moves = std::max(1, regions_to_open(pegs, cache));
    for (const CaptureBound& bound : capture_bounds_)
      moves = std::max(moves, bound.moves(count_bits<Key>(pegs & bound.holes) - bound.in_goal, corners));
    return moves;
  }

  // The part of `to_goal` that counts full regions.
  int regions_to_open(Key pegs, DisjointCache& cache) const {
    return count_bits<Key>(pegs & corners_to_clear_) +
           most_disjoint(regions_not_full_in_goal_ & ~regions_not_full(pegs), cache);
  }

  // Unlike `to_goal`, it takes any position.
  int from_start(Key pegs, DisjointCache& cache) const {
    for (const Type& type : types_) {
      if (count_bits<Key>(pegs & type.holes) > type.in_start) return kOutOfReach;
    }
    const Key corners = start_corners_ & ~pegs;
    int moves = count_bits(corners) + most_disjoint(start_regions_ & regions_not_full(pegs), cache);
    for (const CaptureBound& bound : capture_bounds_)
      moves = std::max(moves, bound.moves(bound.in_start - count_bits<Key>(pegs & bound.holes), corners));
    return moves;
  }

 private:
  struct Type {
    Key holes;
    int in_start;
    int in_goal;  // The fewest that any goal has.
  };

  // The bound from the pegs of some types that are still to be captured.
  struct CaptureBound {
    Key holes;
    Key harmless;  // A peg that stands here can capture none of them.
    int in_start;
    int in_goal;  // The most that any goal has.
    std::array<u8, kMostHoles + 1> moves_to_capture;

    int moves(int captures, Key corners) const {
      return count_bits<Key>(corners & harmless) + moves_to_capture[std::max(0, captures)];
    }
  };

  void choose_capture_bounds(const PegProblem& problem);

  u64 regions_not_full(Key pegs) const {
    u64 not_full = 0;
    for (const auto& table : not_full_by_byte_) {
      not_full |= table[static_cast<u8>(pegs)];
      pegs >>= 8;
    }
    return not_full;
  }

  // The most of these regions that do not overlap.
  int most_disjoint(u64 regions, DisjointCache& cache) const {  // NOLINT(misc-no-recursion)
    if ((regions & (regions - 1)) == 0) return regions == 0 ? 0 : 1;
    auto& known = cache[regions * 0x9e3779b97f4a7c15 >> 50];
    if (known.first == regions) return known.second;
    const u64 overlapping = regions & overlaps_[lowest_bit(regions)];
    int most = 1 + most_disjoint(regions ^ overlapping, cache);
    if (count_bits(overlapping) > 2) most = std::max(most, most_disjoint(regions & (regions - 1), cache));
    known = {regions, most};
    return most;
  }

  Key start_corners_ = 0, corners_to_clear_ = 0;
  u64 start_regions_ = 0, regions_not_full_in_goal_ = 0;  // A bit for each region of several holes.
  std::vector<u64> overlaps_;
  std::vector<std::array<u64, 256>> not_full_by_byte_;
  std::array<Type, 4> types_{};
  std::vector<CaptureBound> capture_bounds_;
};

extern template class MoveBound<u64>;
extern template class MoveBound<u128>;

}  // namespace pegs::fewest
