// The memory of a table of buckets. It can be enlarged without holding two tables at once: codes keep their
// order, so the old table is given back a stretch at a time as the new one fills.
#pragma once

#include <absl/functional/function_ref.h>
#include <sys/mman.h>

#include "enumerate/core/run.h"
#include "enumerate/search/buckets.h"

namespace pegs::search {

class BucketTable {
 public:
  BucketTable(int key_bits, u64 buckets, MemoryBudget& budget)
      : key_bits_(key_bits),
        charge_(budget, buckets * Buckets::kBytes),
        words_(map(buckets)),
        buckets_(key_bits, words_.get(), buckets) {}

  const Buckets& buckets() const { return buckets_; }
  u64 slots() const { return Buckets::kSlots * buckets_.count; }

  static constexpr u64 kMovedTogether = 64;

  // Moves the entries of the old buckets from `first` to before `end`. It is called from many threads.
  using Move = absl::FunctionRef<void(const Buckets& old, u64 first, u64 end, const Buckets& larger)>;

  // What `enlarge` holds beyond the larger table: each thread's old stretch, and one partly filled page.
  u64 overlap_bytes(int threads) const {
    return std::min<u64>(buckets_.count * Buckets::kBytes, (threads + 1) * kHugePage);
  }

  // Throws OutOfMemory, and changes nothing, if the larger table and the overlap do not fit.
  void enlarge(u64 buckets, Run& run, Move move) {
    constexpr u64 kStretch = kHugePage / Buckets::kBytes;
    const u64 before = buckets_.count;
    const Charge overlap(run.budget(), overlap_bytes(run.threads()));
    charge_.add((buckets - before) * Buckets::kBytes);
    Mapping<u64> words = map(buckets);
    const Buckets larger(key_bits_, words.get(), buckets);
    std::atomic<u64> taken = 0;  // In order, since each gap would leave two pages partly filled.
    run.parallel_for(divide_up(before, kStretch), [&](size_t) {
      run.check();
      const u64 first = taken.fetch_add(kStretch), end = std::min(before, first + kStretch);
      for (u64 some = first; some < end; some += kMovedTogether)
        move(buckets_, some, std::min(end, some + kMovedTogether), larger);
      madvise(buckets_.bucket(first), (end - first) * Buckets::kBytes, MADV_DONTNEED);
    });
    words_ = std::move(words);
    buckets_ = larger;
  }

 private:
  static Mapping<u64> map(u64 buckets) {
    const size_t bytes = buckets * Buckets::kBytes;
    return {static_cast<u64*>(map_pages(bytes, Pages::kHuge)), {bytes}};
  }

  int key_bits_;
  Charge charge_;
  Mapping<u64> words_;
  Buckets buckets_;
};

}  // namespace pegs::search
