// Finds a level's block from its outer pattern in two loads, since every block looks up dozens of sources.
#pragma once

#include <optional>
#include <vector>

#include "enumerate/core/memory.h"
#include "enumerate/sweep/blocks/block.h"

namespace pegs::blocks {

// A set of outer patterns, one bit each. Threads insert; after `seal`, a member's place is one look-up.
class OuterSet {
 public:
  OuterSet(MemoryBudget& budget, int outer_holes);

  void insert(u32 outer);
  void seal();

  std::span<const u32> members() const { return members_; }
  std::optional<size_t> place_of(u32 outer) const {
    const Word word = words_.as<Word>()[outer / 32];
    if ((word.bits >> outer % 32 & 1) == 0) return std::nullopt;
    return word.before + count_bits(word.bits & low_bits<u32>(static_cast<int>(outer % 32)));
  }

 private:
  struct Word {
    u32 bits, before;
  };

  Region words_;
  std::vector<u32, BudgetAllocator<u32>> members_;
};

// The blocks of one level, by canonical outer pattern.
class BlockIndex {
 public:
  BlockIndex(MemoryBudget& budget, OuterSet outers);

  // In increasing order.
  std::span<const u32> outers() const { return outers_.members(); }

  std::optional<size_t> place_of(u32 outer) const { return outers_.place_of(outer); }

  // Null where no position was reached.
  const Block* find(u32 outer) const {
    const auto place = place_of(outer);
    return place ? blocks_[*place] : nullptr;
  }

  void set(size_t place_of, const Block* block) { blocks_[place_of] = block; }

 private:
  OuterSet outers_;
  std::vector<const Block*, BudgetAllocator<const Block*>> blocks_;
};

}  // namespace pegs::blocks
