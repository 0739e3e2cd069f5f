// The books that a sweep keeps on each level. Every figure of a count is read from them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "enumerate/core/count.h"

namespace pegs {

// Each stored position is weighted by the images that it stands for.
struct LevelSums {
  u64 positions = 0;
  u64 fixed = 0;  // Pairs of a position and a symmetry that maps it to itself, for Burnside's lemma.
  u64 end_positions = 0;
  Count sequences;  // All that arrived, those that were then pruned too.
  Count games_ended;
  Count onward;  // Each position's sequences times its legal jumps: the next level's sequences.

  // In a sweep of several starts, the books of each strand. A stored position stands for its images too, so
  // only a sum over all of a start's images means anything.
  std::vector<LevelSums> strands;

  LevelSums& operator+=(const LevelSums& other);
  bool operator==(const LevelSums&) const = default;

  // The six numbers in this order, without the strands, as checkpoints hold them and ranks exchange them.
  std::string text() const;
  static std::optional<LevelSums> parse(std::string_view text);
};

// Throws CheckFailed unless the sequences that left one level are those that reached the next.
void check_balance(const LevelSums& before, const LevelSums& after);

}  // namespace pegs
