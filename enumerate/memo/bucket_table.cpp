#include "enumerate/memo/bucket_table.h"

#include <sys/mman.h>

namespace pegs::search {

BucketTable::BucketTable(int key_bits, u64 buckets, MemoryBudget& budget)
    : key_bits_(key_bits),
      charge_(budget, buckets * Buckets::kBytes),
      words_(map(buckets)),
      buckets_(key_bits, words_.get(), buckets) {}

BucketTable::Words BucketTable::map(u64 buckets) {
  const size_t bytes = buckets * Buckets::kBytes;
  return {static_cast<u64*>(map_pages(bytes, Pages::kHuge)), {bytes}};
}

void BucketTable::enlarge(u64 buckets, Run& run, Move move) {
  constexpr u64 kStretch = kHugePage / Buckets::kBytes;
  const u64 before = buckets_.count;
  charge_.add((buckets - before) * Buckets::kBytes);
  Words words = map(buckets);
  const Buckets larger(key_bits_, words.get(), buckets);
  run.parallel_for(divide_up(before, kStretch), [&](size_t stretch) {
    run.check();
    const u64 first = stretch * kStretch, end = std::min(before, first + kStretch);
    for (u64 some = first; some < end; some += kMovedTogether)
      move(buckets_, some, std::min(end, some + kMovedTogether), larger);
    madvise(buckets_.bucket(first), (end - first) * Buckets::kBytes, MADV_DONTNEED);
  });
  words_ = std::move(words);
  buckets_ = larger;
}

}  // namespace pegs::search
