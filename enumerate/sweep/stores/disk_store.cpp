// Levels in a work folder: a file of blocks for each segment and each process, and a checkpoint for each
// sweep. The checkpoint has a checksum of each file's index, and an index has a checksum of each block.
//
// The checkpoint is saved after each segment of a level, and names that segment's files before any file that
// they replace is removed.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <set>

#include "enumerate/sweep/folder/formats.h"
#include "enumerate/sweep/stores/block_store.h"

namespace pegs::blocks {
namespace {

constexpr size_t kTransferBytes = size_t{256} << 10;  // Reads and writes are this large where they can be.

std::string file_name(const std::string& level, size_t number) {
  return fmt::format("{}part{}.blocks", level, number);
}

class DiskLevel : public BlockLevel {
 public:
  // `checksums` has one for each file's index.
  DiskLevel(const WorkFolder& folder, std::string name, std::vector<u64> checksums, BlockFormat format,
            Run& run)
      : folder_(folder),
        name_(std::move(name)),
        checksums_(std::move(checksums)),
        format_(format),
        run_(run) {}

  const std::vector<u64>& checksums() const { return checksums_; }

  // It is read again for each use, so that levels that are only kept take no memory.
  std::shared_ptr<const Directory> directory() const override {
    if (!dropped_.empty()) throw damaged(folder_.path_of(file_name(name_, *dropped_.begin())));
    return what_is_left();
  }

  std::shared_ptr<const Directory> what_is_left() const override {
    auto directory = std::make_shared<Directory>(run_.budget());
    for (u32 file = 0; file < checksums_.size(); ++file) {
      if (!dropped_.contains(file)) format_.read_index(open(file), file, checksums_[file], *directory);
    }
    std::ranges::sort(*directory, {}, &BlockEntry::outer);
    return directory;
  }

  // A checkpoint of a partly built level cannot name files of format 1. The store removes the files.
  size_t chunks() const override { return format_.number() == 1 ? 0 : checksums_.size(); }
  std::optional<u32> chunk_of(const BlockEntry& entry) const override { return entry.holder; }
  void drop(std::span<const u32> chunks) override { dropped_.insert(chunks.begin(), chunks.end()); }

  size_t memory_for(const BlockEntry& entry) const override { return format_.memory_for(entry); }
  size_t buffer_for(size_t left) const override { return left; }

  u8* fetch(const Directory& directory, std::vector<u32> places, u8* buffer, Found found) const override {
    std::ranges::sort(places, {},
                      [&](u32 place) { return std::pair(directory[place].holder, directory[place].offset); });
    for (auto first = places.begin(); first != places.end();) {
      const auto end = std::find_if(first, places.end(), [&](u32 place) {
        return directory[place].holder != directory[*first].holder;
      });
      buffer = fetch_from_file(directory, {first, end}, buffer, found);
      first = end;
    }
    return buffer;
  }

 private:
  u8* fetch_from_file(const Directory& directory, std::span<const u32> places, u8* buffer,
                      Found found) const {
    struct Read {  // Of blocks that lie side by side.
      size_t first, count, bytes;
      u8* into;
    };
    std::vector<Read> reads;
    for (size_t index = 0; index < places.size(); ++index) {
      const BlockEntry& entry = directory[places[index]];
      const bool follows = !reads.empty() && reads.back().bytes < kTransferBytes &&
                           directory[places[reads.back().first]].offset + reads.back().bytes == entry.offset;
      if (!follows) reads.push_back({index, 0, 0, buffer});
      ++reads.back().count;
      reads.back().bytes += entry.bytes;
      found(places[index], reinterpret_cast<const Block*>(buffer));
      buffer += memory_for(entry);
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
        if (checksum(block) != entry.checksum || !format_.read_block(block, entry, into))
          throw damaged(file.path());
        into += memory_for(entry);
      }
    });
    return buffer;
  }

  File open(u32 file) const { return folder_.open(file_name(name_, file)); }

  const WorkFolder& folder_;
  std::string name_;
  std::vector<u64> checksums_;
  std::set<u32> dropped_;
  BlockFormat format_;
  Run& run_;
};

class DiskStore : public BlockStore {
 public:
  DiskStore(const BlockSetup& setup, const WorkFolder& folder, std::string name)
      : BlockStore(setup),
        folder_(folder),
        name_(std::move(name)),
        writers_(run_.threads()),
        charge_(run_.budget(), run_.threads() * 3 * kTransferBytes) {}

  Capacity capacity(ValueKind value_kind) const override {
    return {Capacity::Place::kDisk, bytes_each(value_kind), static_cast<double>(folder_.space_for(name_)), 1,
            kLevelsHeld};
  }

  std::string method(bool from_both_ends) const override {
    return BlockStore::method(from_both_ends) + " on disk";
  }

  SweepState resume(std::string_view sweep) override {
    SweepState state;
    Checkpoint& saved = saved_[std::string(sweep)] =
        Checkpoint::load(folder_, sweep_name(sweep)).value_or(Checkpoint{layout()});
    if (saved.layout != layout()) throw damaged(folder_.path_of(sweep_name(sweep) + ".checkpoint"));
    state.solutions = saved.solutions;
    if (saved.format == 1)
      state.recheck_store =
          memory_store({tables_, portable_kernel(), alone_, run_}, chunk_pool(run_.budget()));
    for (const auto& [sums, checksums] : saved.levels) {
      auto kept =
          checksums.empty() ? nullptr : level(level_name(sweep, state.sums.size()), checksums, saved.format);
      if (kept && saved.partial && state.sums.size() + 1 == saved.levels.size())
        kept->drop(saved.partial->dropped);
      state.levels.push_back(std::move(kept));
      state.sums.push_back(sums);
    }
    remove_other_files(sweep, saved);  // An interrupted run may have begun another segment.
    return state;
  }

  void save(std::string_view sweep, const SweepState& state) override {
    Checkpoint checkpoint{.layout = layout(), .solutions = state.solutions};
    for (size_t depth = 0; depth < state.sums.size(); ++depth) {
      const auto* kept = static_cast<const DiskLevel*>(state.levels[depth].get());
      checkpoint.levels.push_back(
          {state.sums[depth], kept == nullptr ? std::vector<u64>() : kept->checksums()});
    }
    Checkpoint& saved = saved_[std::string(sweep)];
    const bool same_last_level = saved.levels.size() == state.sums.size() && state.levels.back();
    if (same_last_level && saved.format == 1) return;  // Its files cannot be named in a later format.
    if (same_last_level) checkpoint.partial = saved.partial;
    write(sweep, saved = checkpoint);
  }

 private:
  struct alignas(64) Writer {
    std::string pending;
    std::vector<BlockEntry*> entries;  // Until `pending` is written, their offsets count from its start.
  };

  Checkpoint::Layout layout() const {
    return {tables_.split(), tables_.tuning().lanes_per_row, tables_.tuning().digit_bits};
  }
  std::string sweep_name(std::string_view sweep) const {
    return fmt::format("{}{}{}", name_, sweep.empty() ? "" : "-", sweep);
  }
  std::string level_name(std::string_view sweep, size_t depth) const {
    return fmt::format("{}-level{}-", sweep_name(sweep), depth);
  }
  std::unique_ptr<DiskLevel> level(const std::string& name, const std::vector<u64>& checksums, int format) {
    return std::make_unique<DiskLevel>(folder_, name, checksums,
                                       BlockFormat(format, tables_.split().middle.size()), run_);
  }

  void write(std::string_view sweep, const Checkpoint& checkpoint) {
    if (ranks_.rank() == 0) checkpoint.save(folder_, sweep_name(sweep));
    remove_other_files(sweep, checkpoint);
  }

  void remove_other_files(std::string_view sweep, const Checkpoint& checkpoint) {
    const Checkpoint::PartialLevel partial = checkpoint.partial.value_or(Checkpoint::PartialLevel());
    std::vector<std::string> kept;
    for (size_t depth = 0; depth <= checkpoint.levels.size(); ++depth) {
      const Checkpoint::SavedLevel& level =
          depth < checkpoint.levels.size() ? checkpoint.levels[depth] : partial;
      for (u32 file = 0; file < level.checksums.size(); ++file) {
        if (depth + 1 != checkpoint.levels.size() || std::ranges::count(partial.dropped, file) == 0)
          kept.push_back(file_name(level_name(sweep, depth), file));
      }
    }
    if (ranks_.rank() == 0) folder_.remove(sweep_name(sweep) + "-level", kept);
    ranks_.gather("");
  }

  Built begin(std::string_view sweep, int depth) override {
    sweep_ = sweep;
    making_ = level_name(sweep, depth);
    const Checkpoint::PartialLevel partial = saved_[sweep_].partial.value_or(Checkpoint::PartialLevel());
    made_ = partial.checksums;
    return {partial.last_sort_key, partial.sums};
  }

  void begin_segment() override {
    end_ = file_.emplace(folder_.create(file_name(making_, made_.size() + ranks_.rank()))).size();
  }

  void put(int worker, const BlockContents& block, BlockEntry& entry) override {
    Writer& writer = writers_[worker];
    entry.bytes = BlockFormat::bytes_for(block);
    if (writer.pending.size() + entry.bytes > kTransferBytes) write(writer);
    writer.pending.reserve(kTransferBytes);
    entry.offset = writer.pending.size();
    BlockFormat::append_block(block, writer.pending);
    entry.checksum = checksum(std::string_view(writer.pending).substr(entry.offset));
    writer.entries.push_back(&entry);
  }

  void write(Writer& writer) {
    const u64 offset = end_.fetch_add(writer.pending.size());
    file_->write(offset, writer.pending);
    for (BlockEntry* entry : writer.entries) entry->offset += offset;
    writer.entries.clear();
    writer.pending.clear();
  }

  void end_segment(Directory& own) override {
    for (Writer& writer : writers_) {
      if (!writer.pending.empty()) write(writer);
    }
    std::erase_if(own, [](const BlockEntry& entry) { return entry.rows == 0; });
    const u64 own_checksum = BlockFormat::write_index(*file_, end_, own);
    file_->sync();
    file_.reset();
    for (const std::string& text : ranks_.gather(std::to_string(own_checksum)))
      made_.push_back(std::stoull(text));
  }

  void save_segment(const Built& built, std::span<const u32> chunks_done) override {
    Checkpoint& saved = saved_[sweep_];
    saved.partial = {{built.sums, made_}, built.last_sort_key, {chunks_done.begin(), chunks_done.end()}};
    write(sweep_, saved);
  }

  std::unique_ptr<StoredLevel> finish() override { return level(making_, made_, kWorkFormat); }

  const WorkFolder& folder_;
  std::string name_;
  std::map<std::string, Checkpoint> saved_;  // By sweep.
  std::string sweep_, making_;               // The names of the sweep and the level being built.
  std::vector<u64> made_;                    // The checksums of its files so far.
  std::optional<File> file_;
  std::atomic<u64> end_ = 0;
  std::vector<Writer> writers_;
  Charge charge_;
  OneProcess alone_;
};

}  // namespace

std::unique_ptr<Store> disk_store(const BlockSetup& setup, const WorkFolder& folder, std::string name) {
  return std::make_unique<DiskStore>(setup, folder, std::move(name));
}

}  // namespace pegs::blocks
