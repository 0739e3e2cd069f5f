#include "enumerate/memo/bit_table.h"

#include <cmath>

#include "engine/errors.h"
#include "engine/messages/option.h"

namespace pegs {
namespace {

size_t table_bytes(int bits, const MemoryBudget& budget) {
  const double bytes = std::max(64.0, std::ldexp(1, bits - 3));
  budget.require(bytes, "a bitfield of 2^" + std::to_string(bits) + " bits",
                 "try " + option("memo", "hash") + " or " + option("method", "sweep"));
  return static_cast<size_t>(bytes);
}

}  // namespace

BitTable::BitTable(int index_bits, std::vector<int> dropped_bits, MemoryBudget& budget, Pages pages)
    : words_(budget, table_bytes(index_bits - static_cast<int>(dropped_bits.size()), budget), pages),
      ranks_(BudgetAllocator<u32>(budget)) {
  std::ranges::sort(dropped_bits, std::greater());
  for (const int dropped : dropped_bits) below_dropped_.push_back(low_bits<u64>(dropped));
}

u64 BitTable::count_ranks() {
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

}  // namespace pegs
