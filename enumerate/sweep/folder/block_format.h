// The one reader and writer of files of blocks, field by field, so that the layout in memory is free to
// change. docs/large-counts.md gives the formats. Formats 2 and 3 have the same blocks.
#pragma once

#include "enumerate/sweep/blocks/block.h"
#include "enumerate/sweep/folder/file.h"

namespace pegs::blocks {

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
