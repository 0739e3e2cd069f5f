#include "enumerate/core/huge_heap.h"

#include <mutex>
#include <utility>

namespace pegs {

HugeHeap::~HugeHeap() {
  budget_.huge_heap = nullptr;
  for (const Stripe& stripe : stripes_) budget_.refund(stripe.slabs * kSlab);
  for (const auto& [page, bytes] : kept_) unmap_pages(page, kHugePage);
}

void* HugeHeap::take_block(size_t bytes) {
  const size_t size = round_up(bytes, 64);
  const std::lock_guard lock(mutex_);
  if (size > left_) {
    const size_t stretch =
        std::max(kHugePage * std::min<size_t>(kept_.size() + 1, 32), round_up(size, kHugePage));
    auto* fresh = static_cast<char*>(map_pages(stretch, Pages::kHuge));
    for (size_t offset = 0; offset < stretch; offset += kHugePage) kept_[fresh + offset] = kHugePage;
    release(std::exchange(next_, fresh), std::exchange(left_, stretch));
  }
  left_ -= size;
  return std::exchange(next_, next_ + size);
}

void HugeHeap::give_block(void* block, size_t bytes) {
  const std::lock_guard lock(mutex_);
  release(static_cast<char*>(block), round_up(bytes, 64));
}

void HugeHeap::release(char* first, size_t bytes) {
  while (bytes > 0) {
    const auto page = std::prev(kept_.upper_bound(first));
    const size_t part = std::min<size_t>(bytes, page->first + kHugePage - first);
    first += part;
    bytes -= part;
    page->second -= part;
    if (page->second > 0) continue;
    unmap_pages(page->first, kHugePage);
    kept_.erase(page);
  }
}

HugeHeap::Stripe& HugeHeap::own_stripe() {
  static std::atomic<size_t> threads = 0;
  thread_local const size_t kOwn = threads++;
  return stripes_[kOwn % stripes_.size()];
}

void* HugeHeap::take_node(size_t bytes, Overdraft overdraft) {
  const size_t size = round_up(std::max<size_t>(bytes, 1), kGrain);
  Stripe& stripe = own_stripe();
  const std::lock_guard lock(stripe.mutex);
  if (void*& freed = stripe.freed[size / kGrain]) return std::exchange(freed, *static_cast<void**>(freed));
  const size_t padding = size % 64 == 0 ? stripe.left % 64 : 0;  // Its type may be aligned to a cache line.
  stripe.next += padding;
  stripe.left -= padding;
  if (size > stripe.left) {
    budget_.charge(kSlab, overdraft);
    ++stripe.slabs;
    stripe.next = static_cast<char*>(take_block(kSlab));
    stripe.left = kSlab;
  }
  stripe.left -= size;
  return std::exchange(stripe.next, stripe.next + size);
}

void HugeHeap::give_node(void* node, size_t bytes) {
  Stripe& stripe = own_stripe();
  const std::lock_guard lock(stripe.mutex);
  *static_cast<void**>(node) =
      std::exchange(stripe.freed[divide_up(std::max<size_t>(bytes, 1), kGrain)], node);
}

}  // namespace pegs
