// The order in which a level's blocks are built, so that the level before can be freed meanwhile.
//
// A jump changes a block's outer pegs by only -2 to +1. So blocks are built in order of their outer pegs,
// fewest first, and most sources are soon needed no more. The order is cut into segments of about equal work,
// and after each segment the chunks of the source level that no later segment needs are dropped.
#pragma once

#include "enumerate/sweep/stores/block_level.h"

namespace pegs::blocks {

// A block's place in that order. It is part of the work folder's format.
inline u64 sort_key(u32 outer) { return u64{static_cast<u32>(count_bits(outer)) + 1} << 32 | outer; }

// Neighbouring blocks of a schedule, with estimates of the work of building them.
struct BlockRange {
  std::span<const u32> outers;
  std::span<const u64> work_before;  // For each block, and for the end. It rises strictly.

  size_t size() const { return outers.size(); }
  u64 work() const { return work_before.back() - work_before.front(); }

  // The fewest blocks from the first that hold this much work.
  size_t blocks_worth(u64 amount) const {
    return std::ranges::lower_bound(work_before, work_before.front() + amount) - work_before.begin();
  }

  BlockRange subrange(size_t first, size_t end) const {
    return {outers.subspan(first, end - first), work_before.subspan(first, end - first + 1)};
  }

  // One of `count` subranges of equal work.
  BlockRange share(u64 index, u64 count) const {
    return subrange(blocks_worth(work() * index / count), blocks_worth(work() * (index + 1) / count));
  }
};

class Schedule {
 public:
  // For the blocks that the sources lead to and whose sort key is above `done`. Unless it `frees` the first
  // source, it has one segment, in numerical order.
  Schedule(std::span<const SourceLevel> sources, bool frees, u64 done, const BoardTables& tables, Run& run);
  Schedule(const Schedule&) = delete;

  // There is at least one, and only a single one can be empty.
  std::span<const BlockRange> segments() const { return segments_; }

  // The source's chunks that no block with a greater sort key reads.
  std::vector<u32> chunks_done(u64 last_sort_key) const;

 private:
  std::vector<u32> outers_;
  std::vector<u64> work_before_{0};
  std::vector<BlockRange> segments_;
  std::vector<u64> last_uses_;  // For each chunk of the source, the last sort key that reads it.
};

}  // namespace pegs::blocks
