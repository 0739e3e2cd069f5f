// What a sweep must know to go on from its last segment: the one reader and writer of its lines of text.
#pragma once

#include "enumerate/sweep/blocks/split.h"
#include "enumerate/sweep/folder/work_folder.h"
#include "enumerate/sweep/level_sums.h"

namespace pegs::blocks {

struct Checkpoint {
  // The blocks only make sense as they were cut, whatever a later version would choose.
  struct Layout {
    Split split;
    int lanes_per_row = 0;
    int digit_bits = 0;

    bool operator==(const Layout&) const = default;
  };

  struct SavedLevel {
    LevelSums sums;
    std::vector<u64> checksums;  // Of the index of each of its files. None if it was not kept.
  };

  // The level after the last, as far as it has been built.
  struct PartialLevel : SavedLevel {
    u64 last_sort_key = 0;
    std::vector<u32> dropped;  // The files of the last level that have been freed.
  };

  Layout layout;
  std::vector<SavedLevel> levels;
  std::optional<PartialLevel> partial;
  std::optional<Count> solutions;  // Once the sweep has met the one from the other end.
  int format = kWorkFormat;

  void save(const WorkFolder& folder, const std::string& sweep) const;

  // Empty if there is none. Throws InputError unless it is whole, and is this sweep's.
  static std::optional<Checkpoint> load(const WorkFolder& folder, const std::string& sweep);
};

// How the sweeps whose names start with `problem` cut their blocks, if any has begun. Throws InputError
// unless that suits the board and the symmetries.
std::optional<Checkpoint::Layout> saved_layout(const WorkFolder& folder, const std::string& problem,
                                               const Board& board, const Group& group);

}  // namespace pegs::blocks
