// One thread's share of a level: builds blocks one at a time, and keeps the books on them.
#pragma once

#include <vector>

#include "enumerate/sweep/blocks/pagoda_sieve.h"
#include "enumerate/sweep/blocks/router.h"

namespace pegs::blocks {

// How a block is made from the blocks of another level.
struct Recipe {
  const BlockIndex& sources;
  std::span<const OuterChange> changes;
  Cells cells;
  const PagodaSieve* sieve = nullptr;
  const BlockContents* within = nullptr;  // If given, only positions that it has too are kept.
};

// What it builds lasts until its next call. Builders on one thread may share a router.
class Builder {
 public:
  Builder(const Plan& plan, Kernel kernel, Router& router, MemoryBudget& budget);

  // A generous guess at what one thread's buffers grow to, once the blocks are full.
  static size_t working_bytes(const Plan& plan);

  BlockContents build(u32 outer, const Recipe& recipe);

  // A block of the given positions, which share their outer pattern, each with a count of one.
  BlockContents build_seeds(u32 outer, std::span<const Position> positions, Cells cells);

  // What has been built since the last call.
  LevelSums take_sums();

 private:
  BlockContents fill(u32 outer, std::span<const Target> targets, Cells cells);
  void book(u32 outer, const BlockWork& work, int width);

  const Plan& plan_;
  Kernel kernel_;
  Router& router_;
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
