// Finds, for one block, which rows of the level before add up to each of its rows.
//
// A block pulls from its sources, so it has one writer and needs no lock. Symmetry is applied once for each
// source block: it only selects which tables are used.
//
// The addends are listed first and sorted by target afterwards. Where speculative store bypass is off, as on
// many cloud machines, a load waits until every earlier store's address is known. Storing each addend under
// its target as it is found would then stop cache misses from overlapping. The sorted list also lets a kernel
// prefetch.
#pragma once

#include <vector>

#include "enumerate/sweep/blocks/block.h"
#include "enumerate/sweep/blocks/board_tables.h"
#include "enumerate/sweep/blocks/kernel.h"

namespace pegs::blocks {

// The blocks of a level, and the changes that lead from them to those being built.
struct Sources {
  BlockIndex index;
  std::span<const OuterChange> changes;
};

class AddendFinder {
 public:
  // With `name_symmetries`, each addend says which symmetry it went through, as StartLayout needs.
  AddendFinder(const BoardTables& tables, bool name_symmetries, MemoryBudget& budget);

  // The rows of block `outer` that some source reaches, in order. They last until the next call.
  std::span<TargetRow> find(u32 outer, const Sources& sources);

 private:
  struct SourceBlock {
    const Block* block;
    const SymmetryTables* symmetry;
    const OuterChange* change;
  };

  // There is a slot for each middle pattern and sibling.
  struct Slot {
    u16 addends;
    u8 lane_set;
    u8 width;
  };
  // An addend's slot. `width_or_place` is the source row's width until count_addends runs, and then the
  // addend's index among the slot's addends.
  struct Address {
    u16 slot;
    u16 width_or_place;
    u32 lane_set;
  };

  void find_sources(u32 outer, const Sources& sources);
  void list_addends(const SourceBlock& source, PatternChange middle, const DestinationTable& destinations);
  void count_addends();
  std::span<TargetRow> lay_out_targets();
  void sort_addends();

  const BoardTables& tables_;
  bool name_symmetries_;
  int sibling_bits_;
  std::vector<SourceBlock> sources_;
  std::vector<Slot> slots_;  // The last takes the addends that carry nothing.
  std::vector<u8> slot_used_;
  std::vector<u32> first_addend_;
  std::vector<TargetRow> targets_;
  size_t listed_count_ = 0;
  BudgetVector<Addend> listed_;
  BudgetVector<Address> addresses_;
  BudgetVector<Addend> sorted_;
};

}  // namespace pegs::blocks
