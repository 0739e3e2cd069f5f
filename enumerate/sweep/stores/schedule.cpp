#include "enumerate/sweep/stores/schedule.h"

#include <algorithm>
#include <numeric>

namespace pegs::blocks {
namespace {

constexpr u64 kMostSegments = 16;  // More would free little sooner, and fetch each source more often.

std::vector<u64> last_uses_of(const SourceLevel& source, const Plan& plan, Run& run) {
  const Directory& directory = *source.directory;
  std::vector<u64> by_block(directory.size());
  run.parallel_for(directory.size(), [&](size_t place) {
    const u32 outer = directory[place].outer;
    for (const OuterChange& change : source.changes) {
      if (change.outer.allows(outer))
        by_block[place] = std::max(by_block[place], sort_key(plan.stored(outer ^ change.outer.flips).outer));
    }
  });
  std::vector<u64> by_part(source.level.parts());
  for (size_t place = 0; place < directory.size(); ++place) {
    if (const auto part = source.level.part_of(directory[place]))
      by_part[*part] = std::max(by_part[*part], by_block[place]);
  }
  return by_part;
}

}  // namespace

Schedule::Schedule(std::span<const u32> outers, const SourceLevel& source, bool consumes, u64 done,
                   const Plan& plan, Run& run) {
  u64 bytes = 0;
  for (const BlockEntry& entry : *source.directory) bytes += entry.bytes;
  const u64 segments = consumes ? std::clamp<u64>(bytes / plan.tuning().segment_bytes, 1, kMostSegments) : 1;
  std::ranges::copy_if(outers, std::back_inserter(outers_),
                       [&](u32 outer) { return sort_key(outer) > done; });
  if (segments > 1) std::ranges::sort(outers_, {}, sort_key);
  work_ = work_of(outers_, source);
  for (u64 segment = 0; segment < segments; ++segment) {
    const size_t size =
        BlockRange(outers_, work_, static_cast<int>(segment), static_cast<int>(segments)).left().size();
    if (size > 0 || outers_.empty()) ends_.push_back((ends_.empty() ? 0 : ends_.back()) + size);
    if (outers_.empty()) break;
  }
  if (ends_.size() > 1) last_uses_ = last_uses_of(source, plan, run);
}

BlockRange Schedule::range(int segment, const Peers& peers) const {
  const size_t first = segment == 0 ? 0 : ends_[segment - 1], size = ends_[segment] - first;
  return {std::span(outers_).subspan(first, size), std::span(work_).subspan(first, size), peers.rank(),
          peers.size()};
}

std::vector<u32> Schedule::parts_done(int segment) const {
  std::vector<u32> parts;
  for (u32 part = 0; part < last_uses_.size(); ++part) {
    if (last_uses_[part] <= last_sort_key(segment)) parts.push_back(part);
  }
  return parts;
}

}  // namespace pegs::blocks
