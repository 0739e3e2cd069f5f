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
#include <optional>
#include <span>

#include "enumerate/core/count.h"
#include "enumerate/core/memory.h"

namespace pegs::blocks {

inline constexpr int kLanes = 64;
inline constexpr int kMostDigits = 128;

// Kernels load whole vectors, so this much memory after a block must be readable.
inline constexpr size_t kBlockPadding = size_t{kLanes} * (kMostDigits + 1);

struct alignas(kLanes) LaneBytes {
  std::array<u8, kLanes> at;
};

struct Row {
  u64 lanes;
  u32 offset;  // From this row to its digits.
  u16 middle;
  u8 lane_set;  // Which lane patterns the lanes stand for: see LaneLayout.
  u8 width;     // Digits in each count. Zero in a sweep that only marks positions.

  const u8* digits() const { return reinterpret_cast<const u8*>(this) + offset; }
};
static_assert(sizeof(Row) == 16);

// A header, followed by a bit set for each middle hole, the rows in order of middle pattern and lane set,
// and their digits.
struct Block {
  u32 outer;
  u32 bytes;
  u32 row_count;
  u32 middle_holes;

  static size_t bytes_for(int middle_holes, size_t rows, size_t digits) {
    const size_t bit_sets = round_up(middle_holes, 2) * divide_up(rows, 64) * sizeof(u64);
    return round_up(sizeof(Block) + bit_sets + rows * sizeof(Row) + digits, sizeof(Row));
  }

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

// A block's contents, as a kernel leaves them and as a file gives them back. A row's offset counts from the
// first of `digits`.
struct BlockContents {
  u32 outer = 0;
  std::span<const Row> rows;
  std::span<const u8> digits;
};

// Lays a block out in `memory`, which has room for Block::bytes_for and is aligned like a row.
const Block* lay_out(const BlockContents& contents, int middle_holes, u8* memory);

// The count in one of a row's reached lanes, given where the row's digits start. For several starts, see
// StartLayout.
Count count_at(const Row& row, const u8* digits, int lane, int digit_bits, int start_index = 0,
               int start_count = 1);

// The rows of a block, for looking up in increasing order.
class RowCursor {
 public:
  explicit RowCursor(std::span<const Row> rows) : rows_(rows) {}

  const Row* seek(u16 middle, u8 lane_set) {
    while (!rows_.empty() && rows_[0].middle * 256 + rows_[0].lane_set < middle * 256 + lane_set)
      rows_ = rows_.subspan(1);
    return !rows_.empty() && rows_[0].middle == middle && rows_[0].lane_set == lane_set ? rows_.data()
                                                                                        : nullptr;
  }

 private:
  std::span<const Row> rows_;
};

// What a jump, or taking the complement, does to the outer, the middle or the lane pattern.
struct PatternChange {
  u32 tests = 0;  // The holes that it looks at.
  u32 needs = 0;  // Which of those must have a peg.
  u32 flips = 0;  // The holes that it fills or empties.

  bool allows(u32 pattern) const { return (pattern & tests) == needs; }
  auto operator<=>(const PatternChange&) const = default;
};

struct BlockEntry {
  u32 outer = 0;
  u32 bytes = 0;     // As stored, in memory or in a file.
  u64 offset = 0;    // In its file, or its address in the process that has it.
  u64 checksum = 0;  // In a file only.
  u32 rows = 0;      // Zero in a file of format 1, whose blocks say it themselves.
  u32 holder = 0;    // Which file, or which process.
};

// A level's blocks, in order of outer pattern. It is the same in every process.
using Directory = BudgetVector<BlockEntry>;

// Where a level's blocks are. Every block looks up dozens of sources, so a look-up takes only two loads.
//
// It is a set of outer patterns, one bit each, and a block for each of them. Threads insert the patterns, and
// everything else comes after `seal`.
class BlockIndex {
 public:
  BlockIndex(MemoryBudget& budget, int outer_holes)
      : words_(budget, divide_up(bit<size_t>(outer_holes), 32) * sizeof(Word), Pages::kHuge),
        outers_(budget),
        blocks_(budget) {}

  void insert(u32 outer);
  void seal();

  // In increasing order.
  std::span<const u32> outers() const { return outers_; }

  std::optional<size_t> place_of(u32 outer) const {
    const Word word = words_.as<Word>()[outer / 32];
    if ((word.bits >> outer % 32 & 1) == 0) return std::nullopt;
    return word.before + count_bits(word.bits & low_bits<u32>(static_cast<int>(outer % 32)));
  }

  // Null where no position was reached.
  const Block* find(u32 outer) const {
    const auto place = place_of(outer);
    return place ? blocks_[*place] : nullptr;
  }

  void set(size_t place, const Block* block) { blocks_[place] = block; }

 private:
  struct Word {
    u32 bits, before;
  };

  Region words_;
  BudgetVector<u32> outers_;
  BudgetVector<const Block*> blocks_;
};

}  // namespace pegs::blocks
