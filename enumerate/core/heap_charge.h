// Charges the budget for the big counts that a table holds on the heap.
#pragma once

#include <atomic>

#include "enumerate/core/memory.h"

namespace pegs {

// Unlike a Charge, it may be added to from many threads.
class HeapCharge {
 public:
  explicit HeapCharge(MemoryBudget& budget) : budget_(budget) {}
  HeapCharge(const HeapCharge&) = delete;
  HeapCharge& operator=(const HeapCharge&) = delete;
  ~HeapCharge() { budget_.refund(bytes_); }

  void replace(size_t old_bytes, size_t new_bytes) {
    if (old_bytes == new_bytes) [[likely]]
      return;
    budget_.charge(new_bytes);
    budget_.refund(old_bytes);
    bytes_ += new_bytes - old_bytes;
  }

 private:
  MemoryBudget& budget_;
  std::atomic<u64> bytes_ = 0;
};

}  // namespace pegs
