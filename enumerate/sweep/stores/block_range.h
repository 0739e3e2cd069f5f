// A range of neighbouring blocks: one of several with equal work, for a process or for a segment.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/bits.h"

namespace pegs::blocks {

class BlockRange {
 public:
  // `outers` names all of the level's blocks, and `work` has a positive estimate for each.
  BlockRange(std::span<const u32> outers, std::span<const u64> work, int index, int count) : outers_(outers) {
    for (const u64 amount : work) work_before_.push_back(work_before_.back() + amount);
    first_ = next_ = reaching(work_before_.back() * index / count);
    end_ = reaching(work_before_.back() * (index + 1) / count);
  }

  // The blocks that are still to build. The functions below count from the first of these.
  std::span<const u32> left() const { return outers_.subspan(next_, end_ - next_); }

  u64 work_in(size_t blocks) const { return work_before_[next_ + blocks] - work_before_[next_]; }

  // The fewest blocks that hold this much work, which must be no more than is left.
  std::span<const u32> first_worth(u64 work) const {
    return left().first(reaching(work_before_[next_] + work) - next_);
  }

  double fraction_after(double blocks) const {
    return (static_cast<double>(next_ - first_) + blocks) / static_cast<double>(end_ - first_);
  }

  void finish(size_t blocks) { next_ += blocks; }

 private:
  size_t reaching(u64 work) const {
    return static_cast<size_t>(std::ranges::lower_bound(work_before_, work) - work_before_.begin());
  }

  std::span<const u32> outers_;
  std::vector<u64> work_before_{0};
  size_t first_ = 0;
  size_t next_ = 0;
  size_t end_ = 0;
};

}  // namespace pegs::blocks
