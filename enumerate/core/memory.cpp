#include "enumerate/core/memory.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "enumerate/core/huge_heap.h"
#include "enumerate/core/machine.h"
#include "enumerate/core/run.h"

namespace pegs {
namespace {

// Below this the heap serves a table. Above it, the heap would keep what a growing table leaves behind.
constexpr size_t kMappedFrom = size_t{64} << 10;

// Reading the process's resident size takes some microseconds, so it is done only this often, and only near
// the limit.
constexpr u64 kLookEvery = u64{256} << 10;
constexpr u64 kMargin = u64{2} << 20;  // For what the process takes between two readings.

constexpr int kPopulateWrite = 23;  // MADV_POPULATE_WRITE, which Linux has had since 5.14.

size_t whole_pages(size_t bytes) { return round_up(std::max<size_t>(bytes, 1), sysconf(_SC_PAGESIZE)); }

size_t heap_footprint(size_t bytes) { return std::max<size_t>(32, round_up(bytes + 8, 16)); }

std::string too_little(const MemoryBudget& budget, std::optional<double> bytes) {
  const auto limit = static_cast<double>(budget.limit());
  return fmt::format("the job needs more than its {} of memory{}", describe_bytes(limit),
                     bytes > limit ? ", and by its forecast up to " + describe_need(*bytes) : "");
}

}  // namespace

OutOfMemory::OutOfMemory(const MemoryBudget& budget, std::optional<double> forecast_bytes)
    : LimitReached(LimitKind::kMemory, too_little(budget, forecast_bytes), budget.how_to_get_more()) {}

void MemoryBudget::look_at_process(u64 not_yet_mapped) const {
  if (!terms_.whole_process) return;
  const u64 before = used();
  const u64 resident = resident_memory();
  const u64 charged = std::max(before, used()) - not_yet_mapped;  // Another thread may be freeing a table.
  const u64 now = resident - std::min(resident, charged) + kMargin;
  for (u64 seen = uncharged_; seen < now && !uncharged_.compare_exchange_weak(seen, now);) continue;
}

u64 MemoryBudget::left() const {
  look_at_process(0);
  return limit() - std::min(limit(), used() + uncharged_);
}

void MemoryBudget::charge(u64 bytes, Overdraft overdraft) {
  const u64 before = used_.fetch_add(bytes, std::memory_order_relaxed);
  if (overdraft == Overdraft::kAllowed) return;
  const u64 after = before + bytes;
  if (before / kLookEvery != after / kLookEvery && after + (u64{64} << 20) > limit() / 4 * 3)
    look_at_process(bytes);
  if (after + uncharged_.load(std::memory_order_relaxed) <= limit()) return;
  refund(bytes);
  throw OutOfMemory(*this);
}

void MemoryBudget::require(double bytes, std::string_view what, const Message& advice) const {
  const auto free_bytes = static_cast<double>(left());
  if (bytes <= free_bytes) return;
  const auto whole = static_cast<double>(limit());
  throw LimitReached(LimitKind::kMemory,
                     fmt::format("{} makes the job need a budget of {}, and it has {}", what,
                                 describe_need(bytes + whole - free_bytes + static_cast<double>(kMargin)),
                                 describe_bytes(whole)),
                     how_to_get_more() + ", or " + advice);
}

Charge& Charge::operator=(Charge&& other) noexcept {
  std::swap(budget_, other.budget_);
  bytes_ = other.bytes_.exchange(bytes_);
  return *this;
}

void* map_pages(size_t bytes, Pages pages) {
  const size_t size = whole_pages(bytes);
  if (pages == Pages::kZeroed || pages == Pages::kHugeZeroed) {
    // MAP_POPULATE would fill the mapping before it could be told which size of page to take.
    void* data = map_pages(size, pages == Pages::kZeroed ? Pages::kLazy : Pages::kHuge);
    if (madvise(data, size, kPopulateWrite) == 0) return data;
    for (size_t offset = 0, page = whole_pages(1); offset < size; offset += page)
      static_cast<volatile char*>(data)[offset] = 0;
    return data;
  }
  const size_t padding = pages == Pages::kHuge && size >= kHugePage ? kHugePage : 0;
  void* mapped = mmap(nullptr, size + padding, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr)
    throw LimitReached(LimitKind::kMemory, fmt::format("the system refused another {} of memory",
                                                       describe_bytes(static_cast<double>(size))));
  }
  if (padding == 0) {
    if (size >= kHugePage) madvise(mapped, size, MADV_NOHUGEPAGE);
    return mapped;
  }
  // A huge page must start at a multiple of its size, so trim the mapping to one.
  const auto address = std::bit_cast<std::uintptr_t>(mapped);
  const size_t before = round_up(address, kHugePage) - address;
  char* aligned = static_cast<char*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(aligned + size, padding - before);
  madvise(aligned, size, MADV_HUGEPAGE);  // Only a hint: small pages serve if it is refused.
  return aligned;
}

void unmap_pages(void* data, size_t bytes) { munmap(data, whole_pages(bytes)); }

Region::Region(MemoryBudget& budget, size_t bytes, Pages pages)
    : charge_(budget, bytes), data_(nullptr, {bytes}) {
  const double began = steady_seconds();
  data_.reset(map_pages(bytes, pages));
  if (pages == Pages::kZeroed || pages == Pages::kHugeZeroed) budget.add({bytes, steady_seconds() - began});
}

void* allocate_charged(MemoryBudget& budget, size_t bytes, Overdraft overdraft) {
  HugeHeap* const huge = budget.huge_heap;
  if (huge != nullptr && bytes <= HugeHeap::kLargestNode) return huge->take_node(bytes, overdraft);
  budget.charge(heap_footprint(bytes), overdraft);
  try {
    if (huge != nullptr && bytes <= HugeHeap::kLargestBlock) return huge->take_block(bytes);
    return bytes < kMappedFrom ? ::operator new(bytes) : map_pages(bytes, Pages::kHuge);
  } catch (...) {
    budget.refund(heap_footprint(bytes));
    throw;
  }
}

void free_charged(MemoryBudget& budget, void* data, size_t bytes) {
  HugeHeap* const huge = budget.huge_heap;
  if (huge != nullptr && bytes <= HugeHeap::kLargestNode) return huge->give_node(data, bytes);
  if (huge != nullptr && bytes <= HugeHeap::kLargestBlock) {
    huge->give_block(data, bytes);
  } else if (bytes < kMappedFrom) {
    ::operator delete(data);
  } else {
    unmap_pages(data, bytes);
  }
  budget.refund(heap_footprint(bytes));
}

}  // namespace pegs
