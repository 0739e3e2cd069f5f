// Fetches blocks' sources into memory. Each process takes a range of the blocks, and builds them in batches
// whose sources fit a buffer of memory. Neighbours in outer order share most of their sources, so a source is
// fetched only a few times. One process with its level in memory needs no buffer, and makes one batch.
#pragma once

#include "enumerate/core/peers.h"
#include "enumerate/sweep/blocks/block_index.h"
#include "enumerate/sweep/blocks/plan.h"
#include "enumerate/sweep/stores/block_level.h"
#include "enumerate/sweep/stores/block_range.h"

namespace pegs::blocks {

// A level, and the changes that lead from its blocks to those being built.
struct SourceLevel {
  SourceLevel(const StoredLevel& stored, std::span<const OuterChange> by, const Plan& plan,
              MemoryBudget& budget, bool is_partly_freed = false);

  const BlockLevel& level;
  std::span<const OuterChange> changes;
  std::shared_ptr<const Directory> directory;
  BlockIndex index;  // Only the current batch's blocks can be read.
  size_t room = 0;   // For all of them at once.
  enum class Fetched { kNone, kSome, kAll } fetched = Fetched::kNone;
};

// An estimate for each of the blocks to be built.
std::vector<u64> work_of(std::span<const u32> outers, const SourceLevel& source);

class Batches {
 public:
  // Is given the next of this process's blocks, and a report for their progress.
  using Build = absl::FunctionRef<void(std::span<const u32> outers, Store::OnProgress)>;

  Batches(const Plan& plan, Peers& peers, Run& run) : plan_(plan), peers_(peers), run_(run) {}

  // Collective. It may be called again with the same sources, for further blocks.
  void for_each(BlockRange range, std::span<SourceLevel> sources, Store::OnProgress report, Build build);

 private:
  struct Batch {
    std::span<const u32> outers;           // The blocks to build.
    std::vector<std::vector<u32>> places;  // For each source, what they need of its directory.
  };

  size_t buffer_size() const { return buffer_ ? buffer_->size() : 0; }
  size_t buffer_wanted(std::span<const SourceLevel> sources) const;
  void resize_buffer(size_t bytes);
  Batch fitting_batch(std::span<const u32> outers, std::span<const SourceLevel> sources);
  Batch agreed_batch(const BlockRange& range, std::span<const SourceLevel> sources);

  const Plan& plan_;
  Peers& peers_;
  Run& run_;
  std::optional<Region> buffer_;
};

}  // namespace pegs::blocks
