// Levels in the memory of one process or of many. In each round of fetching, every process first says which
// blocks it wants, and then all of them are sent at once, from where they lie to where they are needed.
#include <algorithm>
#include <bit>

#include "enumerate/sweep/stores/block_store.h"

namespace pegs::blocks {
namespace {

class MemoryLevel : public BlockLevel {
 public:
  MemoryLevel(Directory directory, std::vector<Chunk> chunks, Peers& peers)
      : directory_(std::make_shared<Directory>(std::move(directory))),
        chunks_(std::move(chunks)),
        peers_(peers),
        rank_(peers.rank()) {
    std::ranges::sort(chunks_, {}, first_byte);
  }

  size_t parts() const override { return chunks_.size(); }
  std::optional<u32> part_of(const BlockEntry& entry) const override {
    if (entry.holder != rank_) return std::nullopt;
    return std::ranges::upper_bound(chunks_, address_of(entry), {}, first_byte) - chunks_.begin() - 1;
  }
  void drop(std::span<const u32> parts) override {
    for (const u32 part : parts) chunks_[part].reset();
  }

  std::shared_ptr<const Directory> directory() const override { return directory_; }
  size_t room_for(const BlockEntry& entry) const override { return entry.holder == rank_ ? 0 : entry.bytes; }

  // A small fraction of this process's blocks, so that more processes need less memory each.
  size_t buffer_for(size_t left) const override {
    constexpr size_t kLeast = size_t{8} << 20;
    size_t own = 0;
    for (const BlockEntry& entry : *directory_) own += entry.bytes - room_for(entry);
    return std::min(left / 4, std::max(kLeast, own / 4));
  }

  u8* fetch(const Directory& directory, std::vector<u32> places, u8* buffer, Found found) const override {
    std::vector<std::vector<u32>> wanted(peers_.size());
    std::vector<Peers::Receive> receives;
    for (const u32 place : places) {
      const BlockEntry& entry = directory[place];
      found(place, reinterpret_cast<const Block*>(entry.holder == rank_ ? address_of(entry) : buffer));
      if (entry.holder == rank_) continue;
      wanted[entry.holder].push_back(place);
      receives.push_back({static_cast<int>(entry.holder), {buffer, entry.bytes}});
      buffer += entry.bytes;
    }
    std::vector<std::string_view> requests(wanted.size());
    std::ranges::transform(wanted, requests.begin(), as_message<std::vector<u32>>);
    std::vector<Peers::Send> sends;
    for (int peer = 0; const std::string& request : peers_.trade(requests)) {
      for (const u32 place : records_in<u32>(request))
        sends.push_back({peer, {address_of(directory[place]), directory[place].bytes}});
      ++peer;
    }
    peers_.exchange(sends, receives);
    return buffer;
  }

 private:
  static const u8* first_byte(const Chunk& chunk) { return chunk->as<u8>(); }
  static const u8* address_of(const BlockEntry& entry) { return std::bit_cast<const u8*>(entry.offset); }

  std::shared_ptr<const Directory> directory_;
  std::vector<Chunk> chunks_;
  Peers& peers_;
  u32 rank_;
};

class MemoryStore : public BlockStore {
 public:
  MemoryStore(const BlockSetup& setup, ChunkPool& pool)
      : BlockStore(setup),
        writers_(setup.run.threads(), ChunkWriter(pool)),
        made_(BudgetAllocator<BlockEntry>(setup.run.budget())) {}

  Capacity capacity(ValueKind value_kind) const override {
    return {Capacity::Place::kBlocksInMemory, bytes_each(value_kind),
            static_cast<double>(run_.budget().limit()), peers_.size(), kLevelsHeld};
  }

 private:
  Built begin(const LevelRequest& /*request*/) override {
    made_.clear();
    return {};
  }

  void end_segment(const Directory& own) override { made_.insert(made_.end(), own.begin(), own.end()); }

  void put(int worker, const BlockContents& block, BlockEntry& entry) override {
    const int middle_holes = plan_.split().middle.size();
    entry.bytes = Block::bytes_for(middle_holes, block.rows.size(), block.digits.size());
    entry.offset =
        std::bit_cast<std::uintptr_t>(lay_out(block, middle_holes, writers_[worker].allocate(entry.bytes)));
  }

  std::unique_ptr<StoredLevel> finish() override {
    Directory own(made_, made_.get_allocator());
    made_ = Directory(made_.get_allocator());
    std::vector<Chunk> chunks;
    for (ChunkWriter& writer : writers_) std::ranges::move(writer.take_chunks(), std::back_inserter(chunks));
    if (peers_.size() > 1) {
      const std::vector<std::string> messages = peers_.gather(as_message(own));
      own.clear();
      for (const std::string& message : messages)
        std::ranges::copy(records_in<BlockEntry>(message), std::back_inserter(own));
    }
    std::ranges::sort(own, {}, &BlockEntry::outer);
    return std::make_unique<MemoryLevel>(std::move(own), std::move(chunks), peers_);
  }

  std::vector<ChunkWriter> writers_;
  Directory made_;  // This process's blocks of the level being built.
};

}  // namespace

std::unique_ptr<Store> memory_store(const BlockSetup& setup, ChunkPool& pool) {
  return std::make_unique<MemoryStore>(setup, pool);
}

}  // namespace pegs::blocks
