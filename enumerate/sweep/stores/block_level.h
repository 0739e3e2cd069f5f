// A level of blocks, wherever they lie: in this process's memory, in another's, or in files.
#pragma once

#include <optional>

#include "enumerate/core/memory.h"
#include "enumerate/sweep/blocks/block.h"
#include "enumerate/sweep/store.h"

namespace pegs::blocks {

struct BlockEntry {
  u32 outer = 0;
  u32 bytes = 0;     // As stored, in memory or in a file.
  u64 offset = 0;    // In its file, or its address in the process that has it.
  u64 checksum = 0;  // In a file only.
  u32 rows = 0;
  u32 holder = 0;  // Which file, or which process.
};

// A level's blocks, in order of outer pattern. It is the same in every process.
using Directory = std::vector<BlockEntry, BudgetAllocator<BlockEntry>>;

class BlockLevel : public StoredLevel {
 public:
  using Found = absl::FunctionRef<void(u32 place, const Block*)>;

  virtual std::shared_ptr<const Directory> directory() const = 0;

  // A part is the unit in which a level is freed: a chunk of this process's memory, or a file. A level that
  // has no parts can only be freed whole.
  virtual size_t parts() const = 0;
  virtual std::optional<u32> part_of(const BlockEntry& entry) const = 0;
  virtual void drop(std::span<const u32> parts) = 0;

  // For a level that a killed run had begun to free. `directory` would call it damaged.
  virtual std::shared_ptr<const Directory> what_is_left() const { return directory(); }

  // The room that a block takes once it is fetched. It is zero for one in this process's memory.
  virtual size_t room_for(const BlockEntry& entry) const = 0;

  // How large a buffer for fetched blocks should be, when `left` bytes of the budget are free.
  virtual size_t buffer_for(size_t left) const = 0;

  // Collective. Brings the blocks at these places of the directory into the buffer, and says where each
  // will be on return. Returns where the rest of the buffer starts.
  virtual u8* fetch(const Directory& directory, std::vector<u32> places, u8* buffer, Found found) const = 0;
};

}  // namespace pegs::blocks
