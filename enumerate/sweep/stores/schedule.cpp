#include "enumerate/sweep/stores/schedule.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "enumerate/sweep/blocks/builder.h"

namespace pegs::blocks {
namespace {

constexpr u64 kMostSegments = 16;  // More would free little sooner, and fetch each source more often.

std::vector<u32> outers_after(std::span<const SourceLevel> sources, const BoardTables& tables, Run& run) {
  BlockIndex after(run.budget(), tables.split().outer.size());
  for (const SourceLevel& source : sources) {
    run.parallel_for(source.index.outers().size(), [&](size_t place) {
      tables.for_each_target(source.index.outers()[place], source.changes,
                             [&](u32 outer) { after.insert(outer); });
    });
  }
  after.seal();
  return {after.outers().begin(), after.outers().end()};
}

std::vector<u64> last_uses_of(const SourceLevel& source, const BoardTables& tables, Run& run) {
  const Directory& directory = *source.directory;
  std::vector<u64> by_block(directory.size());
  run.parallel_for(directory.size(), [&](size_t place) {
    tables.for_each_target(directory[place].outer, source.changes,
                           [&](u32 outer) { by_block[place] = std::max(by_block[place], sort_key(outer)); });
  });
  std::vector<u64> by_chunk(source.level.chunks());
  for (size_t place = 0; place < directory.size(); ++place) {
    if (const auto chunk = source.level.chunk_of(directory[place]))
      by_chunk[*chunk] = std::max(by_chunk[*chunk], by_block[place]);
  }
  return by_chunk;
}

size_t bytes_for_all(std::span<const SourceLevel> sources) {
  size_t bytes = 0;
  for (const SourceLevel& source : sources) bytes += source.fetched_bytes;
  return bytes == 0 ? 0 : bytes + kBlockPadding;
}

std::vector<std::vector<u32>> everything_in(std::span<const SourceLevel> sources) {
  std::vector<std::vector<u32>> all;
  for (const SourceLevel& source : sources) {
    std::vector<u32>& places = all.emplace_back(source.directory->size());
    std::iota(places.begin(), places.end(), 0);
  }
  return all;
}

}  // namespace

Schedule::Schedule(std::span<const SourceLevel> sources, bool frees, u64 done, const BoardTables& tables,
                   Run& run)
    : outers_(outers_after(sources, tables, run)) {
  const SourceLevel& source = sources.front();
  u64 bytes = 0;
  for (const BlockEntry& entry : *source.directory) bytes += entry.bytes;
  const u64 count = frees ? std::clamp<u64>(bytes / tables.tuning().segment_bytes, 1, kMostSegments) : 1;
  std::erase_if(outers_, [&](u32 outer) { return sort_key(outer) <= done; });
  if (count > 1) std::ranges::sort(outers_, {}, sort_key);
  // A block takes about as much work as the one with its outer pattern a level before.
  for (const u32 outer : outers_) {
    const auto place = source.index.place_of(outer);
    work_before_.push_back(work_before_.back() + 256 + (place ? (*source.directory)[*place].bytes : 0));
  }
  const BlockRange all{outers_, work_before_};
  for (u64 index = 0; index < count; ++index) {
    if (const BlockRange segment = all.share(index, count); segment.size() > 0) segments_.push_back(segment);
  }
  if (segments_.empty()) segments_ = {all};
  if (segments_.size() > 1) last_uses_ = last_uses_of(source, tables, run);
}

std::vector<u32> Schedule::chunks_done(u64 last_sort_key) const {
  std::vector<u32> chunks;
  for (u32 chunk = 0; chunk < last_uses_.size(); ++chunk) {
    if (last_uses_[chunk] <= last_sort_key) chunks.push_back(chunk);
  }
  return chunks;
}

// As many of `outers` as have sources that fit the buffer, which grows if those of the first do not.
Batches::Batch Batches::fitting_batch(std::span<const u32> outers, std::span<const SourceLevel> sources) {
  Batch batch{0, std::vector<std::vector<u32>>(sources.size())};
  std::vector<std::vector<bool>> taken;
  for (const SourceLevel& source : sources) taken.emplace_back(source.directory->size());
  std::vector<std::pair<size_t, u32>> needs;  // What the next block adds: each a source and a place.
  for (size_t bytes = 0; batch.blocks < outers.size(); ++batch.blocks) {
    needs.clear();
    for (size_t index = 0; index < sources.size(); ++index) {
      const SourceLevel& source = sources[index];
      const auto add_need = [&](BoardTables::Stored stored, const OuterChange&) {
        const auto place = source.index.place_of(stored.outer);
        if (!place || taken[index][*place]) return;
        taken[index][*place] = true;
        needs.emplace_back(index, *place);
        bytes += source.level.memory_for((*source.directory)[*place]);
      };
      tables_.for_each_source(outers[batch.blocks], source.changes, add_need);
    }
    if (bytes > 0 && bytes + kBlockPadding > buffer_size()) {
      if (batch.blocks > 0) break;
      buffer_.emplace(run_.budget(), bytes + kBlockPadding, Pages::kHuge);
    }
    for (const auto& [index, place] : needs) batch.places[index].push_back(place);
  }
  return batch;
}

// Processes fetch together, so none may take on more work than the one whose buffer fills first.
Batches::Batch Batches::agreed_batch(BlockRange range, std::span<const SourceLevel> sources) {
  Batch batch = fitting_batch(range.outers, sources);
  const u64 work = range.subrange(0, batch.blocks).work();
  const u64 agreed = ranks_.least(batch.blocks == range.size() ? std::numeric_limits<u64>::max() : work);
  return agreed < work ? fitting_batch(range.outers.first(range.blocks_worth(agreed)), sources) : batch;
}

size_t Batches::buffer_wanted(std::span<const SourceLevel> sources) const {
  const size_t whole = bytes_for_all(sources);
  if (whole == 0) return buffer_size();
  // The lists of a batch are not charged one by one, and the threads' buffers grow with the blocks.
  size_t wanted = run_.threads() * Builder::working_bytes(tables_);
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

void Batches::fetch(const std::vector<std::vector<u32>>& places, std::span<SourceLevel> sources) {
  u8* next = buffer_ ? buffer_->as<u8>() : nullptr;
  for (size_t index = 0; SourceLevel & source : sources) {
    next = source.level.fetch(*source.directory, places[index++], next,
                              [&](u32 place, const Block* block) { source.index.set(place, block); });
  }
}

void Batches::for_each(BlockRange range, std::span<SourceLevel> sources, Store::OnProgress report,
                       absl::FunctionRef<void(size_t)> build) {
  using enum SourceLevel::Fetched;
  SourceLevel::Fetched& fetched = sources.front().fetched;
  if (fetched != kAll) {
    if (const size_t bytes = buffer_wanted(sources); bytes != buffer_size())
      buffer_.emplace(run_.budget(), bytes, Pages::kHuge);
    const bool all_fit = ranks_.size() == 1 && fetched == kNone && bytes_for_all(sources) <= buffer_size();
    fetched = all_fit && range.size() > 0 ? kAll : kSome;
    if (fetched == kAll) fetch(everything_in(sources), sources);
  }
  for (size_t first = 0, blocks = range.size(); ranks_.least(first == range.size() ? 1 : 0) == 0;
       first += blocks) {
    if (fetched != kAll) {
      const Batch batch = agreed_batch(range.subrange(first, range.size()), sources);
      fetch(batch.places, sources);
      blocks = batch.blocks;
    }
    constexpr size_t kReportEvery = 64;
    std::atomic<size_t> done = first;
    run_.parallel_for(blocks, [&](size_t index) {
      if (index % kReportEvery == 0) {
        run_.check();
        report(static_cast<double>(done.fetch_add(kReportEvery)) / static_cast<double>(range.size()));
      }
      build(first + index);
    });
  }
}

}  // namespace pegs::blocks
