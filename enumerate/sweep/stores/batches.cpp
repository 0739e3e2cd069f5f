#include "enumerate/sweep/stores/batches.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "enumerate/sweep/blocks/builder.h"

namespace pegs::blocks {
namespace {

OuterSet outers_in(const Directory& directory, const Plan& plan, MemoryBudget& budget) {
  OuterSet outers(budget, plan.split().outer.size());
  for (const BlockEntry& entry : directory) outers.insert(entry.outer);
  return outers;
}

size_t room_for_all(std::span<const SourceLevel> sources) {
  size_t room = 0;
  for (const SourceLevel& source : sources) room += source.room;
  return room == 0 ? 0 : room + kBlockPadding;
}

}  // namespace

SourceLevel::SourceLevel(const StoredLevel& stored, std::span<const OuterChange> by, const Plan& plan,
                         MemoryBudget& budget, bool is_partly_freed)
    : level(static_cast<const BlockLevel&>(stored)),
      changes(by),
      directory(is_partly_freed ? level.what_is_left() : level.directory()),
      index(budget, outers_in(*directory, plan, budget)) {
  for (const BlockEntry& entry : *directory) room += level.room_for(entry);
}

// A block takes about as much work as the one with its outer pattern a level before.
std::vector<u64> work_of(std::span<const u32> outers, const SourceLevel& source) {
  std::vector<u64> work;
  work.reserve(outers.size());
  for (const u32 outer : outers) {
    const auto place = source.index.place_of(outer);
    work.push_back(256 + (place ? (*source.directory)[*place].bytes : 0));
  }
  return work;
}

void Batches::resize_buffer(size_t bytes) {
  buffer_.reset();
  buffer_.emplace(run_.budget(), bytes, Pages::kHuge);
}

// As many of `outers` as have sources that fit the buffer, which grows if those of the first do not.
Batches::Batch Batches::fitting_batch(std::span<const u32> outers, std::span<const SourceLevel> sources) {
  Batch batch{outers, std::vector<std::vector<u32>>(sources.size())};
  if (sources.front().fetched == SourceLevel::Fetched::kAll) {
    for (size_t index = 0; std::vector<u32> & places : batch.places) {
      places.resize(sources[index++].directory->size());
      std::iota(places.begin(), places.end(), 0);
    }
    return batch;
  }
  struct Need {
    u32 source, place;
  };
  std::vector<Need> needs;
  std::vector<std::vector<bool>> taken;
  for (const SourceLevel& source : sources) taken.emplace_back(source.directory->size());
  size_t bytes = 0;
  const auto add_needs = [&](u32 outer, u32 index) {
    const SourceLevel& source = sources[index];
    plan_.for_each_source(outer, source.changes, [&](Plan::Stored stored, const OuterChange&) {
      const auto place = source.index.place_of(stored.outer);
      if (!place || taken[index][*place]) return;
      taken[index][*place] = true;
      needs.push_back({index, static_cast<u32>(*place)});
      bytes += source.level.room_for((*source.directory)[*place]);
    });
  };
  for (size_t count = 0; count < batch.outers.size(); ++count) {
    const size_t earlier = needs.size();
    for (u32 index = 0; index < sources.size(); ++index) add_needs(outers[count], index);
    if (bytes == 0 || bytes + kBlockPadding <= buffer_size()) continue;
    if (count == 0) {
      resize_buffer(bytes + kBlockPadding);
    } else {
      needs.resize(earlier);
      batch.outers = outers.first(count);
    }
  }
  for (const Need need : needs) batch.places[need.source].push_back(need.place);
  return batch;
}

// Processes fetch together, so none may take on more work than the one whose buffer fills first.
Batches::Batch Batches::agreed_batch(const BlockRange& range, std::span<const SourceLevel> sources) {
  Batch batch = fitting_batch(range.left(), sources);
  const u64 work = range.work_in(batch.outers.size());
  const bool is_last = batch.outers.size() == range.left().size();
  const u64 agreed = peers_.least(is_last ? std::numeric_limits<u64>::max() : work);
  return agreed < work ? fitting_batch(range.first_worth(agreed), sources) : batch;
}

size_t Batches::buffer_wanted(std::span<const SourceLevel> sources) const {
  const size_t whole = room_for_all(sources);
  if (whole == 0) return buffer_size();
  // The lists of a batch are not charged one by one, and the threads' buffers grow with the blocks.
  size_t wanted = run_.threads() * Builder::working_bytes(plan_);
  for (const SourceLevel& source : sources) wanted += 3 * source.directory->size() * sizeof(BlockEntry);
  const size_t left = run_.budget().left() + buffer_size();
  const size_t reserve = std::min(wanted, left / 2);
  if (left < reserve + kBlockPadding) throw OutOfMemory(run_.budget());
  // Fresh pages are slow, so a buffer that is near enough in size is kept, and a new one has room to grow.
  const size_t most = std::max(kBlockPadding, sources.front().level.buffer_for(left - reserve));
  if (buffer_size() >= std::min(whole, most / 8 * 7) && buffer_size() <= std::min(left - reserve, 2 * whole))
    return buffer_size();
  return std::min(most, whole + whole / 2);
}

void Batches::for_each(BlockRange range, std::span<SourceLevel> sources, Store::OnProgress report,
                       Build build) {
  using enum SourceLevel::Fetched;
  if (sources.front().fetched == kAll) return build(range.left(), report);
  if (const size_t bytes = buffer_wanted(sources); bytes != buffer_size()) resize_buffer(bytes);
  const bool all_fit =
      peers_.size() == 1 && sources.front().fetched == kNone && room_for_all(sources) <= buffer_size();
  sources.front().fetched = all_fit && !range.left().empty() ? kAll : kSome;
  while (peers_.least(range.left().empty() ? 1 : 0) == 0) {
    Batch batch = agreed_batch(range, sources);
    u8* room = buffer_ ? buffer_->as<u8>() : nullptr;
    for (size_t index = 0; SourceLevel & source : sources) {
      room = source.level.fetch(*source.directory, std::move(batch.places[index++]), room,
                                [&](u32 place, const Block* block) { source.index.set(place, block); });
    }
    build(batch.outers, [&](double fraction) {
      report(range.fraction_after(fraction * static_cast<double>(batch.outers.size())));
    });
    range.finish(batch.outers.size());
  }
}

}  // namespace pegs::blocks
