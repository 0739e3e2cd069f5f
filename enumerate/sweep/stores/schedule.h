// Reading one level of blocks while the next is built.
#pragma once

#include "enumerate/core/communicator.h"
#include "enumerate/sweep/blocks/addend_finder.h"
#include "enumerate/sweep/store.h"

namespace pegs::blocks {

// A level of blocks, wherever they lie: in this process's memory, in another's, or in files.
class BlockLevel : public StoredLevel {
 public:
  using Found = absl::FunctionRef<void(u32 place, const Block*)>;

  virtual std::shared_ptr<const Directory> directory() const = 0;

  // A level is freed in chunks, which are regions of this process's memory, or files. A level that has no
  // chunks can only be freed whole.
  virtual size_t chunks() const = 0;
  virtual std::optional<u32> chunk_of(const BlockEntry& entry) const = 0;
  virtual void drop(std::span<const u32> chunks) = 0;

  // For a level that a killed run had begun to free. `directory` would call it damaged.
  virtual std::shared_ptr<const Directory> what_is_left() const { return directory(); }

  // The memory that a block takes once it is fetched. It is zero for one in this process's memory.
  virtual size_t memory_for(const BlockEntry& entry) const = 0;

  // How large a buffer for fetched blocks should be, when `left` bytes of the budget are free.
  virtual size_t buffer_for(size_t left) const = 0;

  // Collective. Brings the blocks at these places of the directory into the buffer, and says where each
  // will be on return. Returns where the rest of the buffer starts.
  virtual u8* fetch(const Directory& directory, std::vector<u32> places, u8* buffer, Found found) const = 0;
};

// A level that is being read. Only the current batch's blocks can be reached through its index.
struct SourceLevel : Sources {
  SourceLevel(const StoredLevel& stored, std::span<const OuterChange> by, const BoardTables& tables,
              MemoryBudget& budget, bool is_partly_freed = false)
      : Sources{BlockIndex(budget, tables.split().outer.size()), by},
        level(static_cast<const BlockLevel&>(stored)),
        directory(is_partly_freed ? level.what_is_left() : level.directory()) {
    for (const BlockEntry& entry : *directory) {
      index.insert(entry.outer);
      fetched_bytes += level.memory_for(entry);
    }
    index.seal();
  }

  const BlockLevel& level;
  std::shared_ptr<const Directory> directory;
  size_t fetched_bytes = 0;  // Of all of the blocks at once.
  enum class Fetched { kNone, kSome, kAll } fetched = Fetched::kNone;
};

// The order in which a level's blocks are built, so that the level before can be freed meanwhile.
//
// A jump changes a block's outer pegs by only -2 to +1. So blocks are built in order of their outer pegs,
// fewest first, and most sources are soon needed no more. The order is cut into segments of about equal work,
// and after each segment the chunks of the source level that no later segment needs are dropped.
//
// This is a block's place in that order. It is part of the work folder's format.
inline u64 sort_key(u32 outer) { return u64{static_cast<u32>(count_bits(outer)) + 1} << 32 | outer; }

// Neighbouring blocks of a schedule, with estimates of the work of building them.
struct BlockRange {
  std::span<const u32> outers;
  std::span<const u64> work_before;  // For each block, and for the end. It rises strictly.

  size_t size() const { return outers.size(); }
  u64 work() const { return work_before.back() - work_before.front(); }

  // The fewest blocks from the first that hold this much work.
  size_t blocks_worth(u64 amount) const {
    return std::ranges::lower_bound(work_before, work_before.front() + amount) - work_before.begin();
  }

  BlockRange subrange(size_t first, size_t end) const {
    return {outers.subspan(first, end - first), work_before.subspan(first, end - first + 1)};
  }

  // One of `count` subranges of equal work.
  BlockRange share(u64 index, u64 count) const {
    return subrange(blocks_worth(work() * index / count), blocks_worth(work() * (index + 1) / count));
  }
};

class Schedule {
 public:
  // For the blocks that the sources lead to and whose sort key is above `done`. Unless it `frees` the first
  // source, it has one segment, in numerical order.
  Schedule(std::span<const SourceLevel> sources, bool frees, u64 done, const BoardTables& tables, Run& run);
  Schedule(const Schedule&) = delete;

  // There is at least one, and only a single one can be empty.
  std::span<const BlockRange> segments() const { return segments_; }

  // The source's chunks that no block with a greater sort key reads.
  std::vector<u32> chunks_done(u64 last_sort_key) const;

 private:
  std::vector<u32> outers_;
  std::vector<u64> work_before_{0};
  std::vector<BlockRange> segments_;
  std::vector<u64> last_uses_;  // For each chunk of the source, the last sort key that reads it.
};

// Fetches blocks' sources into memory. Each process takes a range of the blocks, and builds them in batches
// whose sources fit a buffer of memory. Neighbours in outer order share most of their sources, so a source is
// fetched only a few times. One process with its level in memory needs no buffer, and makes one batch.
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
