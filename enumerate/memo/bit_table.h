// One bit for every position that a board could have, reached or not.
//
// A probe is one load, with no hash and no collision. The price is the size: 2^33 bits, or 1 GiB, for the
// English board. Within one position class a few holes follow from the rest, and leaving those out of
// the index makes the table 16 times smaller on the square lattice.
#pragma once

#include <atomic>
#include <cmath>
#include <vector>

#include "enumerate/search/memo.h"

namespace pegs {

enum class BitIndex { kDirect, kWithinClass };

class BitTable {
 public:
  // Throws LimitReached if the table cannot fit.
  BitTable(int index_bits, std::vector<int> dropped_bits, MemoryBudget& budget, Pages pages)
      : words_(budget, table_bytes(index_bits - static_cast<int>(dropped_bits.size()), budget), pages),
        ranks_(budget) {
    std::ranges::sort(dropped_bits, std::greater());
    for (const int dropped : dropped_bits) below_dropped_.push_back(low_bits<u64>(dropped));
  }

  template <SearchRules Rules>
  static BitTable for_rules(const Rules& rules, BitIndex index, MemoryBudget& budget, Pages pages) {
    return {rules.index_bits(), index == BitIndex::kWithinClass ? rules.redundant_bits() : std::vector<int>(),
            budget, pages};
  }

  u64 place_of(u64 index) const {
    for (const u64 below : below_dropped_) index = (index & below) | (index >> 1 & ~below);
    return index;
  }

  u64 places() const { return 8 * words_.size(); }
  const void* bit_address(u64 place) const { return &word(place); }
  bool test(u64 place) const { return (word(place) >> place % 64 & 1) != 0; }
  void set(u64 place) { word(place) |= u64{1} << place % 64; }

  // For many threads at once. Returns whether the bit was clear.
  bool claim(u64 place) {
    const std::atomic_ref shared(word(place));
    const u64 own = u64{1} << place % 64;
    return (shared.load(std::memory_order_relaxed) & own) == 0 &&
           (shared.fetch_or(own, std::memory_order_relaxed) & own) == 0;
  }

  // Prepares `rank`, once no more bits will be set, and returns how many are.
  u64 count_ranks() {
    ranks_.resize(words_.size() * 8 / kLineBits);
    u64 count = 0;
    const u64* next = words_.as<u64>();
    for (u32& rank : ranks_) {
      rank = count;
      for (u64 in_line = 0; in_line < kLineBits / 64; ++in_line, ++next)
        count += *next == 0 ? 0 : count_bits(*next);
    }
    if (count > ~u32{0})
      throw LimitReached(LimitKind::kSize, "a bitfield memo holds at most 2^32 counts",
                         "try " + option("method", "sweep"));
    return count;
  }

  const void* rank_address(u64 place) const { return &ranks_[place / kLineBits]; }

  // The number of set bits before this place.
  u64 rank(u64 place) const {
    u64 before =
        ranks_[place / kLineBits] + count_bits(word(place) & low_bits<u64>(static_cast<int>(place % 64)));
    const u64* const line = &word(place / kLineBits * kLineBits);
    for (u64 earlier = 0; earlier < kLineBits / 64 - 1; ++earlier)  // A mask avoids a branch.
      before += count_bits(line[earlier] & -static_cast<u64>(earlier < place % kLineBits / 64));
    return before;
  }

 private:
  static constexpr u64 kLineBits = 512;

  static size_t table_bytes(int bits, const MemoryBudget& budget) {
    const double bytes = std::max(64.0, std::ldexp(1, bits - 3));
    budget.require(bytes, "a bitfield of 2^" + std::to_string(bits) + " bits",
                   "try " + option("memo", "hash") + " or " + option("method", "sweep"));
    return static_cast<size_t>(bytes);
  }

  u64& word(u64 place) const { return words_.as<u64>()[place / 64]; }

  std::vector<u64> below_dropped_;  // For each dropped bit, highest first, a mask of the bits below it.
  Region words_;
  BudgetVector<u32> ranks_;  // One for each cache line of words.
};

}  // namespace pegs
