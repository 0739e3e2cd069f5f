// Fetches blocks' sources into memory. Each process takes a range of the blocks, and builds them in batches
// whose sources fit a buffer of memory. Neighbours in outer order share most of their sources, so a source is
// fetched only a few times. One process with its level in memory needs no buffer, and makes one batch.
#pragma once

#include "enumerate/core/communicator.h"
#include "enumerate/sweep/stores/schedule.h"

namespace pegs::blocks {

class Batches {
 public:
  Batches(const BoardTables& tables, Communicator& ranks, Run& run)
      : tables_(tables), ranks_(ranks), run_(run) {}

  // Collective. Calls `build` on all threads with the index of each block of the range, while that block's
  // sources can be read. It may be called again with the same sources, for further blocks.
  void for_each(BlockRange range, std::span<SourceLevel> sources, Store::OnProgress report,
                absl::FunctionRef<void(size_t)> build);

 private:
  struct Batch {
    size_t blocks;                         // How many are to be built.
    std::vector<std::vector<u32>> places;  // For each source, what they need of its directory.
  };

  size_t buffer_size() const { return buffer_ ? buffer_->size() : 0; }
  size_t buffer_wanted(std::span<const SourceLevel> sources) const;
  Batch fitting_batch(std::span<const u32> outers, std::span<const SourceLevel> sources);
  Batch agreed_batch(BlockRange range, std::span<const SourceLevel> sources);
  void fetch(const std::vector<std::vector<u32>>& places, std::span<SourceLevel> sources);

  const BoardTables& tables_;
  Communicator& ranks_;
  Run& run_;
  std::optional<Region> buffer_;
};

}  // namespace pegs::blocks
