// Levels in a work folder: a file of blocks for each process, and a checkpoint for each sweep. The checkpoint
// has a checksum of each file's index, and an index has a checksum of each block.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "enumerate/sweep/folder/block_format.h"
#include "enumerate/sweep/stores/block_store.h"

namespace pegs::blocks {
namespace {

constexpr size_t kWritten = size_t{1} << 20;  // Writes are this large,
constexpr size_t kRead = size_t{256} << 10;   // and reads this large where they can be.

class DiskLevel : public BlockLevel {
 public:
  // `checksums` has one for each file's index.
  DiskLevel(const WorkFolder& folder, std::string name, std::vector<u64> checksums, int format,
            int middle_holes, Run& run)
      : folder_(folder),
        name_(std::move(name)),
        checksums_(std::move(checksums)),
        format_(format, middle_holes),
        run_(run) {}

  const std::string& name() const { return name_; }
  const std::vector<u64>& checksums() const { return checksums_; }
  static std::string file_name(const std::string& level, size_t part) {
    return fmt::format("{}part{}.blocks", level, part);
  }

  // It is read again for each use, so that levels that are only kept take no memory.
  std::shared_ptr<const Directory> directory() const override {
    auto directory = std::make_shared<Directory>(BudgetAllocator<BlockEntry>(run_.budget()));
    for (u32 part = 0; part < checksums_.size(); ++part) {
      for (const IndexEntry& entry : format_.read_index(open(part), checksums_[part], run_.budget().limit()))
        directory->push_back({entry.outer, entry.bytes, entry.offset, entry.checksum, entry.rows, part});
    }
    std::ranges::sort(*directory, {}, &BlockEntry::outer);
    return directory;
  }

  size_t room_for(const BlockEntry& entry) const override {
    return format_.room_for(entry.bytes, entry.rows);
  }
  size_t window_for(size_t left) const override { return left; }

  u8* fetch(const Directory& directory, std::vector<u32> places, u8* window, Found found) const override {
    const auto where = [&](u32 place) { return std::pair(directory[place].holder, directory[place].offset); };
    std::ranges::sort(places, {}, where);
    std::vector<Read> reads;
    for (size_t index = 0; index < places.size(); ++index) {
      const BlockEntry& entry = directory[places[index]];
      const bool follows =
          !reads.empty() && reads.back().bytes < kRead &&
          where(places[reads.back().first]) == std::pair(entry.holder, entry.offset - reads.back().bytes);
      if (!follows) reads.push_back({index, 0, 0, window});
      ++reads.back().count;
      reads.back().bytes += entry.bytes;
      found(places[index], reinterpret_cast<const Block*>(window));
      window += room_for(entry);
    }
    std::vector<File> files;
    for (u32 part = 0; part < checksums_.size(); ++part) files.push_back(open(part));
    run_.parallel_for(reads.size(), [&](size_t index) {
      run_.check();
      const Read& read = reads[index];
      const BlockEntry& first = directory[places[read.first]];
      const std::string bytes = files[first.holder].read(first.offset, read.bytes);
      u8* into = read.into;
      for (const u32 place : std::span(places).subspan(read.first, read.count)) {
        const BlockEntry& entry = directory[place];
        const auto block = std::string_view(bytes).substr(entry.offset - first.offset, entry.bytes);
        if (checksum(block) != entry.checksum || !format_.read_block(block, entry.outer, entry.rows, into))
          throw damaged(files[first.holder].path());
        into += room_for(entry);
      }
    });
    return window;
  }

 private:
  // Blocks that lie side by side in a file.
  struct Read {
    size_t first, count, bytes;
    u8* into;
  };

  File open(u32 part) const { return folder_.open(file_name(name_, part)); }

  const WorkFolder& folder_;
  std::string name_;
  std::vector<u64> checksums_;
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
        charge_(run_.budget(), run_.threads() * (kWritten + 2 * kRead)) {}

  Capacity capacity(Cells cells) const override {
    const u64 room = folder_.free_bytes() + folder_.bytes_in(name_);
    return {Capacity::Place::kDisk, bytes_each(cells), static_cast<double>(room)};
  }

  std::string method(bool from_both_ends) const override {
    return BlockStore::method(from_both_ends) + " on disk";
  }

  SweepState resume(std::string_view sweep) override {
    SweepState state;
    if (const auto saved = Checkpoint::load(folder_, sweep_name(sweep))) {
      if (saved->layout != layout()) throw damaged(folder_.path_of(sweep_name(sweep) + ".checkpoint"));
      state.solutions = saved->solutions;
      if (saved->format == 1) state.witness = memory_store({plan_, portable_kernel(), alone_, run_}, pool_);
      for (const auto& [sums, checksums] : saved->levels) {
        const std::string name = level_name(sweep, state.sums.size());
        state.levels.push_back(checksums.empty() ? nullptr : level(name, checksums, saved->format));
        state.sums.push_back(sums);
      }
    }
    remove_other_levels(sweep, state);  // An interrupted run may have begun the next.
    return state;
  }

  void save(std::string_view sweep, const SweepState& state) override {
    Checkpoint checkpoint{.layout = layout(), .solutions = state.solutions};
    for (size_t depth = 0; depth < state.sums.size(); ++depth) {
      const auto* kept = static_cast<const DiskLevel*>(state.levels[depth].get());
      checkpoint.levels.push_back(
          {state.sums[depth], kept == nullptr ? std::vector<u64>() : kept->checksums()});
    }
    if (peers_.rank() == 0) checkpoint.save(folder_, sweep_name(sweep));
    remove_other_levels(sweep, state);
  }

 private:
  struct alignas(64) Writer {
    std::string piece;
    std::vector<BlockEntry*> entries;  // Until the piece is written, their offsets count from its start.
  };

  Checkpoint::Layout layout() const {
    return {plan_.split(), plan_.tuning().lanes_per_row, plan_.tuning().digit_bits};
  }
  std::string sweep_name(std::string_view sweep) const {
    return fmt::format("{}{}{}", name_, sweep.empty() ? "" : "-", sweep);
  }
  std::string level_name(std::string_view sweep, size_t depth) const {
    return fmt::format("{}-level{}-", sweep_name(sweep), depth);
  }
  std::unique_ptr<StoredLevel> level(const std::string& name, const std::vector<u64>& checksums, int format) {
    return std::make_unique<DiskLevel>(folder_, name, checksums, format, plan_.split().middle.size(), run_);
  }

  void remove_other_levels(std::string_view sweep, const SweepState& state) {
    std::vector<std::string> kept;
    for (const auto& level : state.levels) {
      if (level) kept.push_back(static_cast<const DiskLevel&>(*level).name());
    }
    if (peers_.rank() == 0) folder_.remove(sweep_name(sweep) + "-level", kept);
    peers_.gather("");
  }

  void begin(const Order& order) override {
    pool_.release();
    making_ = level_name(order.sweep, order.depth);
    file_.reset();
    end_ = file_.emplace(folder_.create(DiskLevel::file_name(making_, peers_.rank()))).size();
  }

  void put(int worker, const BlockContents& block, BlockEntry& entry) override {
    Writer& writer = writers_[worker];
    entry.bytes = BlockFormat::bytes_for(block);
    if (writer.piece.size() + entry.bytes > kWritten) write(writer);
    writer.piece.reserve(kWritten);
    entry.offset = writer.piece.size();
    BlockFormat::append_block(block, writer.piece);
    entry.checksum = checksum(std::string_view(writer.piece).substr(entry.offset));
    writer.entries.push_back(&entry);
  }

  void write(Writer& writer) {
    const u64 offset = end_.fetch_add(writer.piece.size());
    file_->write(offset, writer.piece);
    for (BlockEntry* entry : writer.entries) entry->offset += offset;
    writer.entries.clear();
    writer.piece.clear();
  }

  void flush() override {
    for (Writer& writer : writers_) {
      if (!writer.piece.empty()) write(writer);
    }
  }

  std::unique_ptr<StoredLevel> finish(Directory own) override {
    std::vector<IndexEntry> index;
    index.reserve(own.size());
    for (const BlockEntry& entry : own)
      index.push_back({entry.outer, entry.bytes, entry.offset, entry.checksum, entry.rows});
    const u64 own_checksum = BlockFormat::write_index(*file_, end_, index);
    file_->sync();
    std::vector<u64> checksums;
    for (const std::string& part : peers_.gather(std::to_string(own_checksum)))
      checksums.push_back(std::stoull(part));
    return level(making_, checksums, kWorkFormat);
  }

  const WorkFolder& folder_;
  std::string name_;
  std::string making_;
  std::optional<File> file_;
  std::atomic<u64> end_ = 0;
  std::vector<Writer> writers_;
  Charge charge_;
  OneProcess alone_;
  ChunkPool pool_{run_.budget()};
};

}  // namespace

std::unique_ptr<Store> disk_store(const BlockSetup& setup, const WorkFolder& folder, std::string name) {
  return std::make_unique<DiskStore>(setup, folder, std::move(name));
}

}  // namespace pegs::blocks
