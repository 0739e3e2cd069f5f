// A level of blocks, wherever they lie: in this process's memory, in another's, or in files.
#pragma once

#include "enumerate/sweep/blocks/addend_finder.h"
#include "enumerate/sweep/store.h"

namespace pegs::blocks {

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

}  // namespace pegs::blocks
