// The sums that a sweep keeps for each level. Every figure of a count is read from them.
#pragma once

#include <istream>
#include <string>
#include <vector>

#include "enumerate/core/count.h"

namespace pegs {

// Each stored position is weighted by the images that it stands for.
struct LevelSums {
  u64 positions = 0;
  u64 fixed = 0;          // Pairs of a position and a symmetry that maps it to itself, for Burnside's lemma.
  u64 end_positions = 0;  // Those with no legal jump.
  Count sequences;        // All that reached the level, including those that were then pruned.
  Count games_ended;      // The sequences that reach an end position.
  Count onward;           // Each position's sequences times its legal jumps: the next level's sequences.

  // In a sweep of several starts, the sums of each. A stored position stands for its images too, so only a
  // sum over all of a start's images means anything.
  std::vector<LevelSums> by_start;

  LevelSums& operator+=(const LevelSums& other);
  bool operator==(const LevelSums&) const = default;

  // The six numbers in this order, without `by_start`, as checkpoints hold them and ranks exchange them.
  std::string text() const;
  friend std::istream& operator>>(std::istream& text, LevelSums& sums);
};

// The balance check: throws CheckFailed unless the sequences that left one level are those that reached the
// next.
void check_balance(const LevelSums& before, const LevelSums& after);

}  // namespace pegs
