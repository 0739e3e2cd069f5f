// A level in a work folder: a file of blocks for each segment and each process. The checkpoint has a checksum
// of each file's index, and an index has a checksum of each block.
#pragma once

#include <set>

#include "enumerate/core/run.h"
#include "enumerate/sweep/folder/block_format.h"
#include "enumerate/sweep/folder/work_folder.h"
#include "enumerate/sweep/stores/block_level.h"

namespace pegs::blocks {

class DiskLevel : public BlockLevel {
 public:
  static constexpr size_t kRead = size_t{256} << 10;  // Reads are this large where they can be.

  // `checksums` has one for each file's index.
  DiskLevel(const WorkFolder& folder, std::string name, std::vector<u64> checksums, int format,
            int middle_holes, Run& run)
      : folder_(folder),
        name_(std::move(name)),
        checksums_(std::move(checksums)),
        is_format_1_(format == 1),
        format_(format, middle_holes),
        run_(run) {}

  const std::vector<u64>& checksums() const { return checksums_; }
  static std::string file_name(const std::string& level, size_t part) {
    return level + "part" + std::to_string(part) + ".blocks";
  }

  // It is read again for each use, so that levels that are only kept take no memory.
  std::shared_ptr<const Directory> directory() const override;
  std::shared_ptr<const Directory> what_is_left() const override;

  // A checkpoint that names a part of a level cannot name files of format 1. The store removes the files.
  size_t parts() const override { return is_format_1_ ? 0 : checksums_.size(); }
  std::optional<u32> part_of(const BlockEntry& entry) const override { return entry.holder; }
  void drop(std::span<const u32> parts) override { dropped_.insert(parts.begin(), parts.end()); }

  size_t room_for(const BlockEntry& entry) const override {
    return format_.room_for(entry.bytes, entry.rows);
  }
  size_t buffer_for(size_t left) const override { return left; }
  u8* fetch(const Directory& directory, std::vector<u32> places, u8* buffer, Found found) const override;

 private:
  u8* fetch_from_file(const Directory& directory, std::span<const u32> places, u8* buffer, Found found) const;
  File open(u32 part) const { return folder_.open(file_name(name_, part)); }

  const WorkFolder& folder_;
  std::string name_;
  std::vector<u64> checksums_;
  std::set<u32> dropped_;
  bool is_format_1_;
  BlockFormat format_;
  Run& run_;
};

}  // namespace pegs::blocks
