// Levels in a work folder, with a checkpoint for each sweep. It is saved after each segment of a level, and
// names that segment's files before any file that they replace is removed.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "enumerate/sweep/stores/block_store.h"
#include "enumerate/sweep/stores/disk_level.h"

namespace pegs::blocks {
namespace {

constexpr size_t kWritten = size_t{256} << 10;  // Writes are this large.

class DiskStore : public BlockStore {
 public:
  DiskStore(const BlockSetup& setup, const WorkFolder& folder, std::string name)
      : BlockStore(setup),
        folder_(folder),
        name_(std::move(name)),
        writers_(run_.threads()),
        charge_(run_.budget(), run_.threads() * (kWritten + 2 * DiskLevel::kRead)) {}

  Capacity capacity(ValueKind value_kind) const override {
    const u64 room = folder_.free_bytes() + folder_.bytes_in(name_);
    return {Capacity::Place::kDisk, bytes_each(value_kind), static_cast<double>(room), 1, kLevelsHeld};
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
      state.recheck_store = memory_store({plan_, portable_kernel(), alone_, run_}, pool_);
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
  std::unique_ptr<DiskLevel> level(const std::string& name, const std::vector<u64>& checksums, int format) {
    return std::make_unique<DiskLevel>(folder_, name, checksums, format, plan_.split().middle.size(), run_);
  }

  void write(std::string_view sweep, const Checkpoint& checkpoint) {
    if (peers_.rank() == 0) checkpoint.save(folder_, sweep_name(sweep));
    remove_other_files(sweep, checkpoint);
  }

  void remove_other_files(std::string_view sweep, const Checkpoint& checkpoint) {
    const Checkpoint::PartialLevel partial = checkpoint.partial.value_or(Checkpoint::PartialLevel());
    std::vector<std::string> kept;
    for (size_t depth = 0; depth <= checkpoint.levels.size(); ++depth) {
      const Checkpoint::SavedLevel& level =
          depth < checkpoint.levels.size() ? checkpoint.levels[depth] : partial;
      for (u32 part = 0; part < level.checksums.size(); ++part) {
        if (depth + 1 != checkpoint.levels.size() || std::ranges::count(partial.dropped, part) == 0)
          kept.push_back(DiskLevel::file_name(level_name(sweep, depth), part));
      }
    }
    if (peers_.rank() == 0) folder_.remove(sweep_name(sweep) + "-level", kept);
    peers_.gather("");
  }

  Built begin(const LevelRequest& request) override {
    pool_.release();
    sweep_ = request.sweep;
    making_ = level_name(request.sweep, request.depth);
    const Checkpoint::PartialLevel partial = saved_[sweep_].partial.value_or(Checkpoint::PartialLevel());
    made_ = partial.checksums;
    return {partial.last_sort_key, partial.sums};
  }

  void begin_segment() override {
    file_.reset();
    end_ = file_.emplace(folder_.create(DiskLevel::file_name(making_, made_.size() + peers_.rank()))).size();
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

  void end_segment(const Directory& own) override {
    std::vector<IndexEntry> index;
    index.reserve(own.size());
    for (const BlockEntry& entry : own)
      index.push_back({entry.outer, entry.bytes, entry.offset, entry.checksum, entry.rows});
    const u64 own_checksum = BlockFormat::write_index(*file_, end_, index);
    file_->sync();
    file_.reset();
    for (const std::string& part : peers_.gather(std::to_string(own_checksum)))
      made_.push_back(std::stoull(part));
  }

  void save_segment(const Built& built, std::span<const u32> parts_done) override {
    Checkpoint& saved = saved_[sweep_];
    saved.partial = {{built.sums, made_}, built.last_sort_key, {parts_done.begin(), parts_done.end()}};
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
  ChunkPool pool_{run_.budget()};
};

}  // namespace

std::unique_ptr<Store> disk_store(const BlockSetup& setup, const WorkFolder& folder, std::string name) {
  return std::make_unique<DiskStore>(setup, folder, std::move(name));
}

}  // namespace pegs::blocks
