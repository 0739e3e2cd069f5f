#include "enumerate/sweep/stores/schedule.h"

#include <algorithm>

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

}  // namespace pegs::blocks
