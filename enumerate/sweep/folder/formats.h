// The two kinds of file that a sweep keeps in a work folder.
#pragma once

#include "enumerate/sweep/blocks/block.h"
#include "enumerate/sweep/blocks/split.h"
#include "enumerate/sweep/folder/file.h"
#include "enumerate/sweep/folder/work_folder.h"
#include "enumerate/sweep/level_sums.h"

namespace pegs::blocks {

// What a sweep must know to go on from its last segment: the one reader and writer of its lines of text.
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

// The one reader and writer of files of blocks, field by field, so that the layout in memory is free to
// change. docs/large-counts.md gives the formats. Formats 2 and 3 have the same blocks.
class BlockFormat {
 public:
  BlockFormat(int format, int middle_holes) : format_(format), middle_holes_(middle_holes) {}

  int number() const { return format_; }

  static size_t bytes_for(const BlockContents& block);
  static void append_block(const BlockContents& block, std::string& bytes);

  // Ends a file whose blocks reach to `offset`. Returns the index's checksum.
  static u64 write_index(const File& file, u64 offset, const Directory& index);

  // Adds to `directory`. Throws InputError unless the index has this checksum and fits the memory budget.
  void read_index(const File& file, u32 file_number, u64 expected, Directory& directory) const;

  // Lays a block out at `memory`, which has `memory_for` bytes. False if the bytes are not a block.
  bool read_block(std::string_view bytes, const BlockEntry& entry, u8* memory) const;
  size_t memory_for(const BlockEntry& entry) const;

 private:
  int format_;
  int middle_holes_;
};

}  // namespace pegs::blocks
