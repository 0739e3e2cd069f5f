// A tally in one word, which halves a table's counts and lets threads share them with plain atomics.
//
//   | games | solutions | the bits of the solutions | 1 |      for nearly every position
//   | the address of a Tally                        | 0 |      for the rest
//
// No word is zero, so a table may use that for an empty slot.
#pragma once

#include <tbb/spin_mutex.h>

#include <deque>
#include <mutex>

#include "enumerate/core/memory.h"
#include "enumerate/search/memo.h"

namespace pegs {

class TallyWords {
 public:
  explicit TallyWords(MemoryBudget& budget) : big_counts_(budget), wide_(budget) {}

  // For many threads at once. The word is good for as long as this object lives.
  u64 word_for(const Tally& tally) {
    const u64 games = tally.games.saturated(), solutions = tally.solutions.saturated();
    const u64 width = std::bit_width(solutions);
    if (std::bit_width(games) + width + kLowBits > 64) [[unlikely]]
      return keep(tally);
    return (games << width | solutions) << kLowBits | width << 1 | 1;
  }

  // Calls `use` with the word's tally.
  [[gnu::always_inline]] static void read(u64 word, auto use) {
    if ((word & 1) == 0) [[unlikely]]
      return use(*std::bit_cast<const Tally*>(word));
    const u64 width = word >> 1 & 63, both = word >> kLowBits;
    use(Tally{both >> width, both & ((u64{1} << width) - 1)});
  }

 private:
  static constexpr int kLowBits = 7;

  [[gnu::noinline]] u64 keep(const Tally& tally) {
    big_counts_.replace(0, tally.heap_bytes());
    const std::lock_guard lock(mutex_);
    return std::bit_cast<u64>(&wide_.emplace_back(tally));
  }

  Charge big_counts_;
  tbb::spin_mutex mutex_;
  std::deque<Tally, BudgetAllocator<Tally>> wide_;
};

}  // namespace pegs
