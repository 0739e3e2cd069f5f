#include "enumerate/sweep/stores/disk_level.h"

#include <algorithm>

namespace pegs::blocks {

std::shared_ptr<const Directory> DiskLevel::directory() const {
  if (!dropped_.empty()) throw damaged(folder_.path_of(file_name(name_, *dropped_.begin())));
  return what_is_left();
}

std::shared_ptr<const Directory> DiskLevel::what_is_left() const {
  auto directory = std::make_shared<Directory>(BudgetAllocator<BlockEntry>(run_.budget()));
  for (u32 part = 0; part < checksums_.size(); ++part) {
    if (dropped_.contains(part)) continue;
    for (const IndexEntry& entry : format_.read_index(open(part), checksums_[part], run_.budget().limit()))
      directory->push_back({entry.outer, entry.bytes, entry.offset, entry.checksum, entry.rows, part});
  }
  std::ranges::sort(*directory, {}, &BlockEntry::outer);
  return directory;
}

u8* DiskLevel::fetch(const Directory& directory, std::vector<u32> places, u8* buffer, Found found) const {
  std::ranges::sort(places, {},
                    [&](u32 place) { return std::pair(directory[place].holder, directory[place].offset); });
  for (auto first = places.begin(); first != places.end();) {
    const auto end = std::find_if(
        first, places.end(), [&](u32 place) { return directory[place].holder != directory[*first].holder; });
    buffer = fetch_from_file(directory, {first, end}, buffer, found);
    first = end;
  }
  return buffer;
}

u8* DiskLevel::fetch_from_file(const Directory& directory, std::span<const u32> places, u8* buffer,
                               Found found) const {
  struct Read {  // Of blocks that lie side by side.
    size_t first, count, bytes;
    u8* into;
  };
  std::vector<Read> reads;
  for (size_t index = 0; index < places.size(); ++index) {
    const BlockEntry& entry = directory[places[index]];
    const bool follows = !reads.empty() && reads.back().bytes < kRead &&
                         directory[places[reads.back().first]].offset + reads.back().bytes == entry.offset;
    if (!follows) reads.push_back({index, 0, 0, buffer});
    ++reads.back().count;
    reads.back().bytes += entry.bytes;
    found(places[index], reinterpret_cast<const Block*>(buffer));
    buffer += room_for(entry);
  }
  const File file = open(directory[places.front()].holder);
  run_.parallel_for(reads.size(), [&](size_t index) {
    constexpr size_t kAhead = 16;  // The threads are too few to keep a disk busy.
    run_.check();
    if (index + kAhead < reads.size())
      file.expect_read(directory[places[reads[index + kAhead].first]].offset, reads[index + kAhead].bytes);
    const Read& read = reads[index];
    const u64 offset = directory[places[read.first]].offset;
    const std::string bytes = file.read(offset, read.bytes);
    u8* into = read.into;
    for (const u32 place : places.subspan(read.first, read.count)) {
      const BlockEntry& entry = directory[place];
      const auto block = std::string_view(bytes).substr(entry.offset - offset, entry.bytes);
      if (checksum(block) != entry.checksum || !format_.read_block(block, entry.outer, entry.rows, into))
        throw damaged(file.path());
      into += room_for(entry);
    }
  });
  return buffer;
}

}  // namespace pegs::blocks
