// Builds blocks one at a time on one thread, and adds up their LevelSums.
#pragma once

#include <vector>

#include "enumerate/pagoda/pagodas.h"
#include "enumerate/sweep/blocks/addend_finder.h"
#include "enumerate/sweep/blocks/board_tables.h"
#include "enumerate/sweep/blocks/kernel.h"
#include "enumerate/sweep/store.h"

namespace pegs::blocks {

// Prunes the positions that a pagoda function shows can reach no goal. It serves questions about the goal
// only: a count of all games needs every position.
//
// A position's weight is the sum of its outer, middle and lane weights. So for one row a bound comes down
// to a least lane weight, and a table gives the lanes that have it.
class PagodaPruner : public Pruner {
 public:
  PagodaPruner(const BoardTables& tables, const std::vector<PagodaBound>& bounds, MemoryBudget& budget);

  // Clears the pruned lanes from each target's `keep`. Threads may call it at once.
  void narrow(u32 outer, std::span<TargetRow> targets) const;

 private:
  struct Bound {
    PagodaBound bound;
    std::vector<std::int16_t> middle_weights;
    int lightest_middle = 0;
    int lightest_lanes = 0;
    int lane_weight_range = 0;
    std::vector<u64> heavy_lanes;  // [weight above the lightest][lane set]
  };

  const BoardTables& tables_;
  std::vector<Bound> bounds_;
  Charge charge_;
};

// What it builds lasts until its next call. Builders on one thread may share an AddendFinder.
class Builder {
 public:
  // `start_layout` is null for one count in a value.
  Builder(const BoardTables& tables, const StartLayout* start_layout, Kernel kernel, AddendFinder& finder,
          MemoryBudget& budget);

  // A high estimate of what one thread's buffers grow to, once the blocks are full.
  static size_t working_bytes(const BoardTables& tables);

  // With `within`, it keeps only the positions that are there too.
  BlockContents build(u32 outer, const Sources& sources, ValueKind value_kind,
                      const PagodaPruner* pruner = nullptr, const BlockContents* within = nullptr);

  struct Root {
    Position position;
    int start_index;
  };

  // A block of the given positions, which are distinct and share their outer pattern, each with a count of
  // 2^bits.
  BlockContents build_roots(u32 outer, std::span<const Root> roots, ValueKind value_kind, int bits);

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

  const BoardTables& tables_;
  const StartLayout* start_layout_;
  Kernel kernel_;
  AddendFinder& finder_;
  std::vector<Row> rows_;
  std::vector<LanesByStart> lanes_by_start_;
  BudgetVector<u8> digits_;
  std::array<DigitSums, kMostDigits> block_sums_{};

  // Sums by digit, with the carries left until the level is done.
  struct Totals {
    u64 arrived, onward, ended;
  };
  std::array<Totals, kMostDigits> totals_{};
  LevelSums sums_;
};

}  // namespace pegs::blocks
