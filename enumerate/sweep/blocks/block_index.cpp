#include "enumerate/sweep/blocks/block_index.h"

#include <atomic>
#include <utility>

namespace pegs::blocks {

OuterSet::OuterSet(MemoryBudget& budget, int outer_holes)
    : words_(budget, divide_up(bit<size_t>(outer_holes), 32) * sizeof(Word), Pages::kHuge),
      members_(BudgetAllocator<u32>(budget)) {}

void OuterSet::insert(u32 outer) {
  const std::atomic_ref bits(words_.as<Word>()[outer / 32].bits);
  const u32 own = bit<u32>(static_cast<int>(outer % 32));
  if ((bits.load(std::memory_order_relaxed) & own) == 0) bits.fetch_or(own, std::memory_order_relaxed);
}

void OuterSet::seal() {
  u32 first = 0;
  for (Word& word : std::span(words_.as<Word>(), words_.size() / sizeof(Word))) {
    if (word.bits != 0) word.before = members_.size();
    for (const int index : SetBits(word.bits)) members_.push_back(first + index);
    first += 32;
  }
}

BlockIndex::BlockIndex(MemoryBudget& budget, OuterSet outers)
    : outers_(std::move(outers)), blocks_(BudgetAllocator<const Block*>(budget)) {
  outers_.seal();
  blocks_.resize(outers_.members().size());
}

}  // namespace pegs::blocks
