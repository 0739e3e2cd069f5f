// Builds blocks one at a time on one thread, and adds up their LevelSums.
#pragma once

#include <vector>

#include "enumerate/sweep/blocks/pagoda_pruner.h"
#include "enumerate/sweep/blocks/router.h"

namespace pegs::blocks {

// How a block is made from the blocks of another level.
struct Recipe {
  const BlockIndex& sources;
  std::span<const OuterChange> changes;
  ValueKind value_kind;
  const PagodaPruner* pruner = nullptr;
  const BlockContents* within = nullptr;  // If given, only positions that it has too are kept.
};

// What it builds lasts until its next call. Builders on one thread may share a router.
class Builder {
 public:
  // `start_layout` is null for one count in a value.
  Builder(const Plan& plan, const StartLayout* start_layout, Kernel kernel, Router& router,
          MemoryBudget& budget);

  // A high estimate of what one thread's buffers grow to, once the blocks are full.
  static size_t working_bytes(const Plan& plan);

  BlockContents build(u32 outer, const Recipe& recipe);

  struct Seed {
    Position position;
    int start_index;
  };

  // A block of the given positions, which share their outer pattern, each with a count of 2^bits.
  BlockContents build_seeds(u32 outer, std::span<const Seed> seeds, ValueKind value_kind, int bits);

  // What has been built since the last call.
  LevelSums take_sums();

 private:
  BlockContents fill(u32 outer, std::span<const TargetRow> targets, ValueKind value_kind);
  void add_sums(u32 outer, const BlockWork& work, int width);
  void add_sums_by_start(u32 outer, const BlockWork& work);
  int start_count() const { return start_layout_ == nullptr ? 1 : start_layout_->size(); }

  // Calls `visit(symmetry, row number, lanes)` with the lanes that a symmetry maps to themselves, but not for
  // the identity.
  template <class Visit>
  void for_each_fixed(u32 outer, const BlockWork& work, Visit visit) const;

  const Plan& plan_;
  const StartLayout* start_layout_;
  Kernel kernel_;
  Router& router_;
  std::vector<Row> rows_;
  std::vector<LanesByStart> lanes_by_start_;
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
