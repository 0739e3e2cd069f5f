// Several starts in one sweep. Each value then holds a count for each of them, and this class says where
// those lie.
//
// The single vacancies of one position class reach nearly the same positions, so they can share the finding
// of addends. They can also use every symmetry that keeps the class, where each alone has only those that fix
// it: a symmetry moves a position and permutes its counts. A row interleaves their digits,
//
//   digit 0 of start 0, digit 0 of start 1, ..., digit 1 of start 0, ...
//
// and a kernel reads those of a source row in the order that the addend's symmetry gives.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/symmetry.h"
#include "enumerate/sweep/blocks/block.h"

namespace pegs::blocks {

inline constexpr int kMostStarts = 8;

class StartLayout {
 public:
  // The starts include each other's images under the group.
  StartLayout(const std::vector<Position>& starts, const Group& group)
      : size_(static_cast<int>(starts.size())) {
    for (size_t g = 0; g < group.size(); ++g) {
      for (int digit = 0; digit < kMostDigits / size_ * size_; ++digit) {
        const auto image = std::ranges::find(starts, group[g](starts[digit % size_])) - starts.begin();
        orders_[g][digit] = static_cast<u8>(digit / size_ * size_ + image);
      }
    }
  }

  int size() const { return size_; }

  // For each digit of a position, where its image under the symmetry has it.
  const u8* order(size_t symmetry) const { return orders_[symmetry].data(); }

 private:
  int size_;
  std::array<std::array<u8, kMostDigits>, kMostSymmetries> orders_{};
};

}  // namespace pegs::blocks
