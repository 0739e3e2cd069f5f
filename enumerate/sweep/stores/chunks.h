// The memory that a level's blocks are laid in.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "enumerate/core/memory.h"

namespace pegs::blocks {

// A piece of memory that blocks are laid in, one after another. It lives while any level has a block in it.
using Chunk = std::shared_ptr<Region>;

// Reuses chunks, since the system must zero a fresh page. It must outlive them.
class ChunkPool {
 public:
  explicit ChunkPool(MemoryBudget& budget) : budget_(budget) {}

  Chunk take(size_t least_bytes);

  // Gives the chunks that are not in use back to the budget.
  void release() { free_.clear(); }

 private:
  MemoryBudget& budget_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Region>> free_;
  size_t made_ = 0;
};

// One thread's way of filling chunks.
class alignas(64) ChunkWriter {
 public:
  explicit ChunkWriter(ChunkPool& pool) : pool_(pool) {}

  // Room for a block, with kBlockPadding after it.
  u8* allocate(size_t bytes);

  // The chunks written to since the last call.
  std::vector<Chunk> take_chunks();

 private:
  ChunkPool& pool_;
  Chunk current_;
  size_t used_ = 0;
  std::vector<Chunk> written_;
};

}  // namespace pegs::blocks
