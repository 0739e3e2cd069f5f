// One thread's share of a level: builds blocks one at a time, and keeps the books on them.
#pragma once

#include <vector>

#include "enumerate/blocks/router.h"
#include "enumerate/levels.h"

namespace pegs::blocks {

// What is kept for each position.
enum class Cells { kCounts, kMarks };

// Prunes positions as they are made. It must treat a position and its images alike.
class Sieve {
 public:
  virtual ~Sieve() = default;

  // Whether a block may keep anything at all.
  virtual bool passes(u32 /*outer*/) const { return true; }

  // Clears the pruned lanes from each target's `keep`. Called from many threads at once.
  virtual void narrow(u32 outer, std::span<Target> targets) const = 0;
};

// How one level is made from another.
struct Step {
  const BlockLevel* sources;
  std::span<const OuterChange> changes;
  Cells cells;
  const Sieve* sieve;
};

class alignas(64) Builder {
 public:
  Builder(const Plan& plan, Kernel kernel, ChunkPool& pool, MemoryBudget& budget);

  // A generous guess at what its buffers grow to, once the blocks are full.
  static size_t working_bytes(const Plan& plan);

  // Null if the block has no position.
  const Block* build(u32 outer, const Step& step);

  // A block of the given positions, which share their outer pattern, each with a count of one.
  const Block* build_seeds(u32 outer, std::span<const Position> positions, Cells cells);

  // What has been built since the last call.
  LevelSums take_sums();
  BlockWriter& writer() { return writer_; }

 private:
  const Block* fill(u32 outer, std::span<const Target> targets, Cells cells);
  void book(u32 outer, const BlockWork& work, int width);

  const Plan& plan_;
  Kernel kernel_;
  Router router_;
  BlockWriter writer_;
  std::vector<Row> rows_;
  std::vector<u8, BudgetAllocator<u8>> digits_;
  std::array<DigitSums, kMostDigits> block_sums_{};

  // Sums by digit, with the carries left until the level is done.
  struct Totals {
    u64 arrived, onward, ended;
  };
  std::array<Totals, kMostDigits> totals_{};
  LevelSums sums_;
};

}  // namespace pegs::blocks
