// Finds, for one block, which rows of the level before flow into each of its rows.
//
// A block pulls from its sources, so it has one writer and needs no lock. Symmetry is paid for once a
// source block: it only selects which tables are used.
#pragma once

#include <vector>

#include "enumerate/blocks/kernel.h"
#include "enumerate/blocks/plan.h"
#include "enumerate/blocks/store.h"

namespace pegs::blocks {

class Router {
 public:
  Router(const Plan& plan, MemoryBudget& budget);

  // The rows of block `outer` that some source reaches, in order. They last until the next call.
  std::span<Target> route(u32 outer, std::span<const OuterChange> changes, const BlockLevel& sources);

 private:
  struct Source {
    const Block* block;
    const Frame* frame;
    const OuterChange* change;
  };
  // One for each middle pattern and part.
  struct Slot {
    u16 inflows;
    u8 kind;
    u8 width;
  };

  template <int kLinks>
  void route_bundle(const Source& source, Half middle, const Routes& routes);

  const Plan& plan_;
  size_t parts_;
  size_t stride_;  // Room for one row's inflows.
  std::vector<Source> sources_;
  std::vector<Slot> slots_;
  std::vector<Target> targets_;
  Region inflows_;
};

}  // namespace pegs::blocks
