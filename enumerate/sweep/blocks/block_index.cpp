#include "enumerate/sweep/blocks/block_index.h"

#include <atomic>

namespace pegs::blocks {

void BlockIndex::insert(u32 outer) {
  const std::atomic_ref bits(words_.as<Word>()[outer / 32].bits);
  const u32 own = bit<u32>(static_cast<int>(outer % 32));
  if ((bits.load(std::memory_order_relaxed) & own) == 0) bits.fetch_or(own, std::memory_order_relaxed);
}

void BlockIndex::seal() {
  u32 first = 0;
  for (Word& word : std::span(words_.as<Word>(), words_.size() / sizeof(Word))) {
    if (word.bits != 0) word.before = outers_.size();
    for (const int index : SetBits(word.bits)) outers_.push_back(first + index);
    first += 32;
  }
  blocks_.resize(outers_.size());
}

}  // namespace pegs::blocks
