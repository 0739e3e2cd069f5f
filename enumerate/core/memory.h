// The memory budget, and the large allocations that are charged to it.
//
// Linux grants almost any request and kills the process when the pages are touched. So a job charges
// its tables to a budget first, and ends with a message instead.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/bits.h"
#include "engine/errors.h"

namespace pegs {

inline constexpr size_t kHugePage = size_t{2} << 20;

class HugeHeap;

// Whether a charge that does not fit the budget is made anyway.
enum class Overdraft { kRefused, kAllowed };

// What it cost to zero regions up front.
struct Zeroing {
  u64 bytes = 0;
  double seconds = 0;
};

class MemoryBudget {
 public:
  struct Terms {
    u64 limit;
    Message how_to_get_more;  // Advice that works, given where the limit comes from.

    // Then what the process holds without a charge counts too: its code, its stacks and its heap.
    bool whole_process = false;
  };

  explicit MemoryBudget(Terms terms) : terms_(std::move(terms)) {}

  u64 limit() const { return terms_.limit; }
  const Message& how_to_get_more() const { return terms_.how_to_get_more; }
  u64 used() const { return used_.load(std::memory_order_relaxed); }
  u64 left() const;

  // Throws OutOfMemory, and charges nothing, if the bytes do not fit.
  void charge(u64 bytes, Overdraft overdraft = Overdraft::kRefused);
  void refund(u64 bytes) { used_.fetch_sub(bytes, std::memory_order_relaxed); }

  // Throws LimitReached, naming `what` and the `advice`, if that many more bytes would not fit.
  void require(double bytes, std::string_view what, const Message& advice) const;

  Zeroing zeroing() const { return {zeroed_bytes_, zeroing_seconds_}; }
  void add(Zeroing more) { zeroed_bytes_ += more.bytes, zeroing_seconds_ += more.seconds; }

  HugeHeap* huge_heap = nullptr;  // While a search has a memo.

 private:
  void look_at_process(u64 not_yet_mapped) const;

  Terms terms_;
  std::atomic<u64> used_ = 0;
  mutable std::atomic<u64> uncharged_ = 0;  // The most memory seen outside the budget, plus a margin.
  std::atomic<u64> zeroed_bytes_ = 0;
  std::atomic<double> zeroing_seconds_ = 0;
};

class OutOfMemory : public LimitReached {
 public:
  explicit OutOfMemory(const MemoryBudget& budget, std::optional<double> forecast_bytes = std::nullopt);
};

// Bytes charged to a budget for as long as this object lives. Threads may change them at once.
class Charge {
 public:
  explicit Charge(MemoryBudget& budget, u64 bytes = 0) : budget_(&budget) { add(bytes); }
  Charge(Charge&& other) noexcept : budget_(other.budget_), bytes_(other.bytes_.exchange(0)) {}
  Charge& operator=(Charge&& other) noexcept;
  ~Charge() { budget_->refund(bytes_); }

  void add(u64 bytes) { replace(0, bytes); }
  void replace(u64 old_bytes, u64 new_bytes) {
    if (old_bytes == new_bytes) [[likely]]
      return;
    budget_->charge(new_bytes);
    budget_->refund(old_bytes);
    bytes_ += new_bytes - old_bytes;
  }

 private:
  MemoryBudget* budget_;
  std::atomic<u64> bytes_ = 0;
};

enum class Pages {
  kLazy,        // Small pages, each zeroed when first touched.
  kZeroed,      // Small pages, all zeroed now.
  kHuge,        // Huge pages where the system has them, each zeroed when first touched.
  kHugeZeroed,  // The same, all zeroed now.
};

// Zeroed memory straight from the system. `unmap_pages` takes the same size back.
void* map_pages(size_t bytes, Pages pages);
void unmap_pages(void* data, size_t bytes);

// The same, given back when it is destroyed.
struct Unmap {
  size_t bytes;
  void operator()(void* data) const { unmap_pages(data, bytes); }
};
template <class T>
using Mapping = std::unique_ptr<T, Unmap>;

// A mapped, zeroed region, charged in full.
class Region {
 public:
  Region(MemoryBudget& budget, size_t bytes, Pages pages);

  size_t size() const { return data_.get_deleter().bytes; }

  template <class T>
  T* as() const {
    return static_cast<T*>(data_.get());
  }

 private:
  Charge charge_;
  Mapping<void> data_;
};

// For containers: charges the budget, and puts large tables on huge pages, where a probe does not also
// miss the address-translation cache.
void* allocate_charged(MemoryBudget& budget, size_t bytes, Overdraft overdraft);
void free_charged(MemoryBudget& budget, void* data, size_t bytes);

template <class T, Overdraft kOverdraft = Overdraft::kRefused>
struct BudgetAllocator {
  using value_type = T;  // NOLINT(*-identifier-naming)
  template <class Other>
  struct rebind {                                      // NOLINT(*-identifier-naming)
    using other = BudgetAllocator<Other, kOverdraft>;  // NOLINT(*-identifier-naming)
  };

  BudgetAllocator(MemoryBudget& charged) : budget(&charged) {}  // NOLINT(*-explicit-*)
  template <class Other>
  BudgetAllocator(const BudgetAllocator<Other, kOverdraft>& other)  // NOLINT(*-explicit-*)
      : budget(other.budget) {}

  // NOLINTBEGIN(bugprone-sizeof-expression): node-based containers allocate arrays of pointers.
  T* allocate(size_t count) {
    return static_cast<T*>(allocate_charged(*budget, count * sizeof(T), kOverdraft));
  }
  void deallocate(T* data, size_t count) { free_charged(*budget, data, count * sizeof(T)); }
  // NOLINTEND(bugprone-sizeof-expression)
  bool operator==(const BudgetAllocator&) const = default;

  MemoryBudget* budget;
};

// Its constructors take the budget as their allocator.
template <class T>
using BudgetVector = std::vector<T, BudgetAllocator<T>>;

}  // namespace pegs
