#include "enumerate/sweep/blocks/router.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace pegs::blocks {
namespace {

constexpr size_t kBatch = 4;

void prefetch_rows(const Block& block) {
  const std::span<const Row> rows = block.rows();
  for (size_t index = 0; index < rows.size(); index += 64 / sizeof(Row))
    start_loading<Load::kReadLater>(&rows[index]);
}

// One bit for each of 64 bytes that are 0 or 1.
u64 take_flags(u8* flags) {
  u64 bits = 0;
  for (size_t eighth = 0; eighth < 8; ++eighth) {
    u64 word = 0;
    std::memcpy(&word, flags + 8 * eighth, 8);
    bits |= bytes_to_bits(word) << 8 * eighth;
  }
  std::memset(flags, 0, 64);
  return bits;
}

}  // namespace

Router::Router(const Plan& plan, bool name_symmetries, MemoryBudget& budget)
    : plan_(plan),
      name_symmetries_(name_symmetries),
      slice_bits_(static_cast<int>(std::bit_width(static_cast<unsigned>(plan.lanes().most_slices() - 1)))),
      slots_(bit<size_t>(slice_bits_ + plan.split().middle.size()) + 1),
      slot_used_(round_up(slots_.size(), 64)),
      first_inflow_(slots_.size()),
      targets_(slots_.size()),
      flows_(BudgetAllocator<Inflow>(budget)),
      addresses_(BudgetAllocator<Address>(budget)),
      sorted_(BudgetAllocator<Inflow>(budget)) {}

std::span<TargetRow> Router::route(u32 outer, std::span<const OuterChange> changes,
                                   const BlockIndex& sources) {
  find_sources(outer, changes, sources);
  flow_count_ = 0;
  for (const SourceBlock& source : sources_) {
    if (&source != &sources_.back()) prefetch_rows(*(&source)[1].block);
    for (const Shuffle& shuffle : source.change->shuffles) {
      const Routes& routes = source.symmetry->routes[shuffle.lane_change];
      const size_t room =
          flow_count_ + (size_t{source.block->row_count} << slice_bits_) + kBatch + kInflowsAhead;
      if (flows_.size() < room) {
        flows_.resize(room + room / 2);
        addresses_.resize(flows_.size());
        sorted_.resize(flows_.size());
      }
      list_flows(source, shuffle.middle, routes);
    }
  }
  if (flow_count_ == 0) return {};
  count_flows();
  const std::span<TargetRow> targets = lay_out_targets();
  sort_flows();
  return targets;
}

void Router::find_sources(u32 outer, std::span<const OuterChange> changes, const BlockIndex& sources) {
  sources_.clear();
  plan_.for_each_source(outer, changes, [&](Plan::Stored stored, const OuterChange& change) {
    const Block* block = sources.find(stored.outer);
    if (block == nullptr) return;
    for (size_t line = 0; line < 4; ++line) start_loading(reinterpret_cast<const u8*>(block) + 64 * line);
    sources_.push_back({block, stored.symmetry, &change});
  });
}

[[gnu::noinline]] void Router::list_flows(const SourceBlock& source, PatternChange middle,
                                          const Routes& routes) {
  const Block& block = *source.block;
  const Row* const rows = block.rows().data();
  const u32* const from_stored = source.symmetry->middle_from_stored.data();
  const u32 needs = source.symmetry->middle_to_stored[middle.needs];
  const u32 tests = source.symmetry->middle_to_stored[middle.tests];
  const Link* const all_links = routes.links.data();
  if (routes.maps.empty()) return;
  const u8* const maps = reinterpret_cast<const u8*>(routes.maps.data()) +
                         (name_symmetries_ ? source.symmetry - plan_.symmetries().data() : 0);
  const auto nowhere = static_cast<u32>(slots_.size() - 1);
  const size_t kinds = plan_.lanes().kinds();
  const u32 slices = bit<u32>(slice_bits_);
  Inflow* flow = &flows_[flow_count_];
  Address* address = &addresses_[flow_count_];

  for (size_t word = 0; word < block.words(); ++word) {
    u64 allowed = low_bits<u64>(static_cast<int>(block.row_count - 64 * word));
    for (const int hole : SetBits(tests))
      allowed &= block.rows_with_peg(hole)[word] ^ (u64{needs >> hole & 1} - 1);
    for (const Link* links = all_links; allowed != 0; links += kinds) {
      for (const int index : SetBits(std::exchange(allowed, 0))) {
        const Row& row = rows[64 * word + index];
        const Link& link = links[row.kind];
        const u32 slot = (from_stored[row.middle] ^ middle.flips) * slices + link.slice;
        const u32 carries_nothing =
            -static_cast<u32>((row.lanes & link.uses) == 0);  // A mask avoids a branch.
        allowed |= static_cast<u64>(link.more) << index;
        *flow++ = {&row, maps + link.map * sizeof(LaneMap)};
        address->slot = std::min(nowhere, slot | carries_nothing);
        address->width_or_place = row.width;
        address++->kind = link.kind;
      }
    }
  }
  flow_count_ = flow - flows_.data();
}

void Router::count_flows() {
  Slot* const slots = slots_.data();
  u8* const used = slot_used_.data();
  for (Address& address : std::span(addresses_).first(flow_count_)) {
    const size_t index = address.slot;
    Slot& slot = slots[index];
    const u32 place = slot.inflows;
    slot.inflows = place + 1;
    slot.kind = address.kind;
    slot.width = std::max<u32>(slot.width, address.width_or_place);
    used[index] = 1;
    address.width_or_place = place;
  }
  used[slots_.size() - 1] = 0;
}

std::span<TargetRow> Router::lay_out_targets() {
  TargetRow* target = targets_.data();
  u32 inflows = 0;
  for (size_t first = 0; first < slot_used_.size(); first += 64) {
    for (const int offset : SetBits(take_flags(&slot_used_[first]))) {
      const size_t index = first + offset;
      const Slot slot = std::exchange(slots_[index], {});
      first_inflow_[index] = inflows;
      *target++ = {&sorted_[inflows],
                   slot.inflows,
                   static_cast<u16>(index >> slice_bits_),
                   slot.kind,
                   slot.width,
                   static_cast<u8>(plan_.lanes().patterns(slot.kind).size()),
                   ~u64{0}};
      inflows += slot.inflows;
    }
  }
  slots_.back() = {};
  first_inflow_.back() = inflows;
  return {targets_.data(), target};
}

void Router::sort_flows() {
  const Address* const addresses = addresses_.data();
  const u32* const first_inflow = first_inflow_.data();
  const Inflow* const flows = flows_.data();
  Inflow* const sorted = sorted_.data();
  const size_t count = flow_count_;
  std::fill_n(&addresses_[count], kBatch, Address{static_cast<u16>(slots_.size() - 1), 0, 0});
  for (size_t first = 0; first < count; first += kBatch) {
    std::array<u32, kBatch> places{};
    std::array<Inflow, kBatch> batch{};
    for (size_t next = 0; next < kBatch; ++next) {
      places[next] = first_inflow[addresses[first + next].slot] + addresses[first + next].width_or_place;
      batch[next] = flows[first + next];
    }
    for (size_t next = 0; next < kBatch; ++next) sorted[places[next]] = batch[next];
  }
  std::fill_n(&sorted[first_inflow_.back()], kInflowsAhead, flows[0]);
}

}  // namespace pegs::blocks
