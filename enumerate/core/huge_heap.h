// Puts a memo's small allocations on huge pages, as its large ones are.
//
// A table of many shards or many nodes would otherwise lie on small pages, and lose to a table of one array
// in address translation, whatever its design.
#pragma once

#include <tbb/spin_mutex.h>

#include <array>
#include <map>

#include "enumerate/core/memory.h"

namespace pegs {

// While it lives, the budget's allocators take from it. Whatever they took must be freed before it ends.
class HugeHeap {
 public:
  static constexpr size_t kLargestNode = 256;
  static constexpr size_t kLargestBlock = 8 * kHugePage;  // A larger table is mapped by itself.

  [[gnu::noinline]] explicit HugeHeap(MemoryBudget& budget) : budget_(budget) { budget.huge_heap = this; }
  HugeHeap(const HugeHeap&) = delete;
  HugeHeap& operator=(const HugeHeap&) = delete;
  ~HugeHeap();

  // Blocks lie end to end, and are not charged. A huge page goes back to the system once no block is left on
  // it.
  void* take_block(size_t bytes);
  void give_block(void* block, size_t bytes);

  // Nodes are charged a slab at a time, so that threads do not contend for the budget.
  void* take_node(size_t bytes, Overdraft overdraft);
  void give_node(void* node, size_t bytes);

 private:
  static constexpr size_t kGrain = 16;
  static constexpr size_t kSlab = size_t{64} << 10;

  struct alignas(64) Stripe {
    tbb::spin_mutex mutex;
    std::array<void*, kLargestNode / kGrain + 1> freed{};  // A list for each size.
    char* next = nullptr;
    size_t left = 0;
    size_t slabs = 0;
  };

  Stripe& own_stripe();
  void release(char* first, size_t bytes);

  MemoryBudget& budget_;
  tbb::spin_mutex mutex_;
  char* next_ = nullptr;
  size_t left_ = 0;
  std::map<char*, size_t> kept_;  // For each mapped page, its bytes that are in use or yet to be taken.
  std::array<Stripe, 32> stripes_;
};

}  // namespace pegs
