// The block sweep's unit of storage.
//
// The holes are split three ways: outer, middle and lane holes. A block holds the positions that share an
// outer pattern, and a row those that also share a middle pattern. The peg count and the position class
// are known at each level, so only a few dozen lane patterns can complete a row: one for each byte lane of
// a vector register. A row keeps a bit for each lane that was reached, and the counts of those lanes alone,
// one digit at a time:
//
//   lanes    0 1 1 0 0 1 ...     three positions reached
//   digits   a0 b0 c0 a1 b1 c1   their counts a, b and c, two digits wide
//
// A row is as wide as its largest count and gains a digit whenever a sum carries, so no count can wrap.
// A block is immutable and holds no pointers.
#pragma once

#include <array>
#include <span>

#include "engine/bits.h"

namespace pegs::blocks {

inline constexpr int kLanes = 64;
inline constexpr int kMostDigits = 64;

// Kernels load whole vectors, so this much memory after a block must be readable.
inline constexpr size_t kBlockPadding = size_t{kLanes} * (kMostDigits + 1);

struct alignas(kLanes) LaneBytes {
  std::array<u8, kLanes> at;
};

struct Row {
  u64 lanes;
  u32 offset;  // From this row to its digits.
  u16 middle;
  u8 kind;   // Which lane patterns the lanes stand for: see LaneLayout.
  u8 width;  // Digits in each count. Zero in a sweep that only marks positions.

  const u8* digits() const { return reinterpret_cast<const u8*>(this) + offset; }
};
static_assert(sizeof(Row) == 16);

// A header, followed by a bit set for each middle hole, the rows in order of middle pattern and kind,
// and their digits.
struct Block {
  u32 outer;
  u32 bytes;
  u32 row_count;
  u32 middle_holes;

  size_t words() const { return divide_up(row_count, 64); }

  // One bit a row: whether its middle pattern has a peg in `hole`.
  const u64* rows_with_peg(size_t hole) const {
    return reinterpret_cast<const u64*>(this + 1) + hole * words();
  }

  std::span<const Row> rows() const {
    return {reinterpret_cast<const Row*>(rows_with_peg(round_up(middle_holes, 2))), row_count};
  }
};
static_assert(sizeof(Block) == 16);

// What a jump, or taking the complement, does to the holes of one part of the split.
struct Half {
  u32 tests = 0;
  u32 needs = 0;
  u32 flips = 0;

  bool allows(u32 pattern) const { return (pattern & tests) == needs; }
  auto operator<=>(const Half&) const = default;
};

}  // namespace pegs::blocks
