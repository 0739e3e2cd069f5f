#include "enumerate/sweep/blocks/addend_finder.h"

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

AddendFinder::AddendFinder(const BoardTables& tables, bool name_symmetries, MemoryBudget& budget)
    : tables_(tables),
      name_symmetries_(name_symmetries),
      sibling_bits_(
          static_cast<int>(std::bit_width(static_cast<unsigned>(tables.lanes().most_siblings() - 1)))),
      slots_(bit<size_t>(sibling_bits_ + tables.split().middle.size()) + 1),
      slot_used_(round_up(slots_.size(), 64)),
      first_addend_(slots_.size()),
      targets_(slots_.size()),
      listed_(budget),
      addresses_(budget),
      sorted_(budget) {}

std::span<TargetRow> AddendFinder::find(u32 outer, const Sources& sources) {
  find_sources(outer, sources);
  listed_count_ = 0;
  for (const SourceBlock& source : sources_) {
    if (&source != &sources_.back()) prefetch_rows(*(&source)[1].block);
    for (const InnerChange& inner : source.change->inner_changes) {
      const DestinationTable& destinations = source.symmetry->destinations[inner.lane_change];
      const size_t needed =
          listed_count_ + (size_t{source.block->row_count} << sibling_bits_) + kBatch + kAddendsAhead;
      if (listed_.size() < needed) {
        listed_.resize(needed + needed / 2);
        addresses_.resize(listed_.size());
        sorted_.resize(listed_.size());
      }
      list_addends(source, inner.middle, destinations);
    }
  }
  if (listed_count_ == 0) return {};
  count_addends();
  const std::span<TargetRow> targets = lay_out_targets();
  sort_addends();
  return targets;
}

void AddendFinder::find_sources(u32 outer, const Sources& sources) {
  sources_.clear();
  tables_.for_each_source(outer, sources.changes, [&](BoardTables::Stored stored, const OuterChange& change) {
    const Block* block = sources.index.find(stored.outer);
    if (block == nullptr) return;
    for (size_t line = 0; line < 4; ++line) start_loading(reinterpret_cast<const u8*>(block) + 64 * line);
    sources_.push_back({block, stored.symmetry, &change});
  });
}

[[gnu::noinline]] void AddendFinder::list_addends(const SourceBlock& source, PatternChange middle,
                                                  const DestinationTable& destinations) {
  const Block& block = *source.block;
  const Row* const rows = block.rows().data();
  const u32* const from_stored = source.symmetry->middle_from_stored.data();
  const u32 needs = source.symmetry->middle_to_stored[middle.needs];
  const u32 tests = source.symmetry->middle_to_stored[middle.tests];
  const Destination* const all_entries = destinations.entries.data();
  if (destinations.maps.empty()) return;
  const u8* const maps = reinterpret_cast<const u8*>(destinations.maps.data()) +
                         (name_symmetries_ ? source.symmetry - tables_.symmetries().data() : 0);
  const auto nowhere = static_cast<u32>(slots_.size() - 1);
  const size_t lane_sets = tables_.lanes().lane_sets();
  const u32 siblings = bit<u32>(sibling_bits_);
  Addend* addend = &listed_[listed_count_];
  Address* address = &addresses_[listed_count_];

  for (size_t word = 0; word < block.words(); ++word) {
    u64 allowed = low_bits<u64>(static_cast<int>(block.row_count - 64 * word));
    for (const int hole : SetBits(tests))
      allowed &= block.rows_with_peg(hole)[word] ^ (u64{needs >> hole & 1} - 1);
    for (const Destination* entries = all_entries; allowed != 0; entries += lane_sets) {
      for (const int index : SetBits(std::exchange(allowed, 0))) {
        const Row& row = rows[64 * word + index];
        const Destination& destination = entries[row.lane_set];
        const u32 slot = (from_stored[row.middle] ^ middle.flips) * siblings + destination.sibling;
        const u32 carries_nothing =
            -static_cast<u32>((row.lanes & destination.uses) == 0);  // A mask avoids a branch.
        allowed |= static_cast<u64>(destination.more) << index;
        *addend++ = {&row, maps + destination.map * sizeof(LaneMap)};
        address->slot = std::min(nowhere, slot | carries_nothing);
        address->width_or_place = row.width;
        address++->lane_set = destination.lane_set;
      }
    }
  }
  listed_count_ = addend - listed_.data();
}

void AddendFinder::count_addends() {
  Slot* const slots = slots_.data();
  u8* const used = slot_used_.data();
  for (Address& address : std::span(addresses_).first(listed_count_)) {
    const size_t index = address.slot;
    Slot& slot = slots[index];
    const u32 place = slot.addends;
    slot.addends = place + 1;
    slot.lane_set = address.lane_set;
    slot.width = std::max<u32>(slot.width, address.width_or_place);
    used[index] = 1;
    address.width_or_place = place;
  }
  used[slots_.size() - 1] = 0;
}

std::span<TargetRow> AddendFinder::lay_out_targets() {
  TargetRow* target = targets_.data();
  u32 addends = 0;
  for (size_t first = 0; first < slot_used_.size(); first += 64) {
    for (const int offset : SetBits(take_flags(&slot_used_[first]))) {
      const size_t index = first + offset;
      const Slot slot = std::exchange(slots_[index], {});
      first_addend_[index] = addends;
      *target++ = {&sorted_[addends],
                   slot.addends,
                   static_cast<u16>(index >> sibling_bits_),
                   slot.lane_set,
                   slot.width,
                   static_cast<u8>(tables_.lanes().patterns(slot.lane_set).size()),
                   ~u64{0}};
      addends += slot.addends;
    }
  }
  slots_.back() = {};
  first_addend_.back() = addends;
  return {targets_.data(), target};
}

void AddendFinder::sort_addends() {
  const Address* const addresses = addresses_.data();
  const u32* const first_addend = first_addend_.data();
  const Addend* const listed = listed_.data();
  Addend* const sorted = sorted_.data();
  const size_t count = listed_count_;
  std::fill_n(&addresses_[count], kBatch, Address{static_cast<u16>(slots_.size() - 1), 0, 0});
  for (size_t first = 0; first < count; first += kBatch) {
    std::array<u32, kBatch> places{};
    std::array<Addend, kBatch> batch{};
    for (size_t next = 0; next < kBatch; ++next) {
      places[next] = first_addend[addresses[first + next].slot] + addresses[first + next].width_or_place;
      batch[next] = listed[first + next];
    }
    for (size_t next = 0; next < kBatch; ++next) sorted[places[next]] = batch[next];
  }
  std::fill_n(&sorted[first_addend_.back()], kAddendsAhead, listed[0]);
}

}  // namespace pegs::blocks
