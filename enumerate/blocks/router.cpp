#include "enumerate/blocks/router.h"

#include <algorithm>
#include <utility>

namespace pegs::blocks {
namespace {

size_t inflow_stride(const Plan& plan) {
  size_t bundles = 1;
  for (const OuterChange& change : plan.jumps()) bundles += change.bundles.size();
  // An odd number of cache lines, so that the rows' lists spread over the cache's sets.
  constexpr size_t kPerLine = 64 / sizeof(Inflow);
  return (divide_up(bundles * plan.lanes().most_parts() + 1, kPerLine) | 1) * kPerLine;
}

}  // namespace

Router::Router(const Plan& plan, MemoryBudget& budget)
    : plan_(plan),
      parts_(plan.lanes().most_parts()),
      stride_(inflow_stride(plan)),
      slots_(parts_ << plan.split().middle.size()),
      targets_(slots_.size()),
      inflows_(budget, slots_.size() * stride_ * sizeof(Inflow), Pages::kHuge) {}

template <int kLinks>
void Router::route_bundle(const Source& source, Half middle, const Routes& routes) {
  const Block& block = *source.block;
  const Row* const rows = block.rows().data();
  const u32* const from_stored = source.frame->middle_from_stored.data();
  const u32 needs = source.frame->middle_to_stored[middle.needs];
  const u32 tests = source.frame->middle_to_stored[middle.tests];
  const Link* const all_links = routes.links.data();
  const LaneMap* const maps = routes.maps.data();
  Slot* const slots = slots_.data();
  auto* const inflows = inflows_.as<Inflow>();
  const size_t parts = parts_;
  const size_t stride = stride_;

  for (size_t word = 0; word < block.words(); ++word) {
    u64 allowed = low_bits<u64>(static_cast<int>(block.row_count - 64 * word));
    for (const int hole : SetBits(tests)) allowed &= block.rows_with_peg(hole)[word] ^ (u64{needs >> hole & 1} - 1);
    for (const int index : SetBits(allowed)) {
      const Row* const address = &rows[64 * word + index];
      const Row row = *address;
      __builtin_prefetch(address->digits(), 0, 2);
      __builtin_prefetch(address->digits() + 64, 0, 2);
      const size_t first_slot = (from_stored[row.middle] ^ middle.flips) * parts;
      for (const Link& link : std::span<const Link, kLinks>(all_links + size_t{row.kind} * kLinks, kLinks)) {
        // Written in any case and counted only if it carries something, to spare a branch.
        Slot& slot = slots[first_slot + link.part];
        inflows[(first_slot + link.part) * stride + slot.inflows] = {address, maps + link.map};
        slot.inflows += (row.lanes & link.uses) != 0 ? 1 : 0;
        slot.kind |= link.kind;
        slot.width = std::max(slot.width, row.width);
      }
    }
  }
}

std::span<Target> Router::route(u32 outer, std::span<const OuterChange> changes, const BlockLevel& sources) {
  sources_.clear();
  for (const OuterChange& change : changes) {
    const u32 before = outer ^ change.outer.flips;
    if (!change.outer.allows(before)) continue;
    const Plan::Stored stored = plan_.stored(before);
    const Block* block = sources.find(stored.outer);
    if (block == nullptr) continue;
    __builtin_prefetch(block);
    sources_.push_back({block, stored.frame, &change});
  }
  for (const Source& source : sources_) {
    for (const Bundle& bundle : source.change->bundles) {
      const Routes& routes = source.frame->routes[bundle.lane_change];
      if (routes.links_per_kind == 1) route_bundle<1>(source, bundle.middle, routes);
      if (routes.links_per_kind == 2) route_bundle<2>(source, bundle.middle, routes);
      if (routes.links_per_kind == 3) route_bundle<3>(source, bundle.middle, routes);
      if (routes.links_per_kind == 4) route_bundle<4>(source, bundle.middle, routes);
    }
  }
  size_t count = 0;
  size_t index = 0;
  for (u32 middle = 0; index < slots_.size(); ++middle) {
    for (size_t part = 0; part < parts_; ++part, ++index) {
      const Slot slot = std::exchange(slots_[index], {});
      targets_[count] = {inflows_.as<Inflow>() + index * stride_, slot.inflows, static_cast<u16>(middle),
                         slot.kind, slot.width, ~u64{0}};
      count += slot.inflows != 0 ? 1 : 0;
    }
  }
  return std::span(targets_).first(count);
}

}  // namespace pegs::blocks
