// The order in which a level's blocks are built, so that the level before can be freed meanwhile.
//
// A jump changes a block's outer pegs by only -2 to +1. So blocks are built in order of their outer pegs,
// fewest first, and most sources are soon needed no more. The order is cut into segments of about equal work,
// and after each segment the parts of the source level that no later segment needs are dropped.
#pragma once

#include "enumerate/sweep/stores/batches.h"

namespace pegs::blocks {

// A block's place in that order. It is part of the work folder's format.
inline u64 sort_key(u32 outer) { return u64{static_cast<u32>(count_bits(outer)) + 1} << 32 | outer; }

class Schedule {
 public:
  // For the blocks whose sort key is above `done`. With `consumes` off it has one segment, in numerical
  // order.
  Schedule(std::span<const u32> outers, const SourceLevel& source, bool consumes, u64 done, const Plan& plan,
           Run& run);

  int segments() const { return static_cast<int>(ends_.size()); }

  // This process's blocks in a segment.
  BlockRange range(int segment, const Peers& peers) const;

  // The last sort key of a segment, and the source's parts that are then needed no more.
  u64 last_sort_key(int segment) const { return sort_key(outers_[ends_[segment] - 1]); }
  std::vector<u32> parts_done(int segment) const;

 private:
  std::vector<u32> outers_;
  std::vector<u64> work_;
  std::vector<size_t> ends_;
  std::vector<u64> last_uses_;  // For each part of the source, the last sort key that reads it.
};

}  // namespace pegs::blocks
