// Where a level's blocks are. Every block looks up dozens of sources, so a look-up takes only two loads.
#pragma once

#include <optional>

#include "enumerate/core/memory.h"
#include "enumerate/sweep/blocks/block.h"

namespace pegs::blocks {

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

// A set of outer patterns, one bit each, and a block for each of them. Threads insert the patterns, and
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
