// Finds, for one block, which rows of the level before flow into each of its rows.
//
// A block pulls from its sources, so it has one writer and needs no lock. Symmetry is applied once for each
// source block: it only selects which tables are used.
//
// The flows are listed first and sorted by target afterwards. Where speculative store bypass is off, as on
// many cloud machines, a load waits until every earlier store's address is known. Storing each flow under its
// target as it is found would then stop cache misses from overlapping. The sorted list also lets a kernel
// prefetch.
#pragma once

#include <vector>

#include "enumerate/sweep/blocks/block_index.h"
#include "enumerate/sweep/blocks/kernel.h"
#include "enumerate/sweep/blocks/plan.h"

namespace pegs::blocks {

class Router {
 public:
  // With `name_symmetries`, each flow says which symmetry it went through, as StartLayout needs.
  Router(const Plan& plan, bool name_symmetries, MemoryBudget& budget);

  // The rows of block `outer` that some source reaches, in order. They last until the next call.
  std::span<TargetRow> route(u32 outer, std::span<const OuterChange> changes, const BlockIndex& sources);

 private:
  struct SourceBlock {
    const Block* block;
    const SymmetryTables* symmetry;
    const OuterChange* change;
  };

  // There is a slot for each middle pattern and slice.
  struct Slot {
    u16 inflows;
    u8 kind;
    u8 width;
  };
  // A flow's slot. `width_or_place` is the source row's width until count_flows runs, and then the flow's
  // index among the slot's inflows.
  struct Address {
    u16 slot;
    u16 width_or_place;
    u32 kind;
  };

  void find_sources(u32 outer, std::span<const OuterChange> changes, const BlockIndex& sources);
  void list_flows(const SourceBlock& source, PatternChange middle, const Routes& routes);
  void count_flows();
  std::span<TargetRow> lay_out_targets();
  void sort_flows();

  template <class T>
  using Buffer = std::vector<T, BudgetAllocator<T>>;

  const Plan& plan_;
  bool name_symmetries_;
  int slice_bits_;
  std::vector<SourceBlock> sources_;
  std::vector<Slot> slots_;  // The last takes the flows that carry nothing.
  std::vector<u8> slot_used_;
  std::vector<u32> first_inflow_;
  std::vector<TargetRow> targets_;
  size_t flow_count_ = 0;
  Buffer<Inflow> flows_;
  Buffer<Address> addresses_;
  Buffer<Inflow> sorted_;
};

}  // namespace pegs::blocks
