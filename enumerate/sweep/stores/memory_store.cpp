// Levels in the memory of one process or of many. In each round of fetching, every process first says which
// blocks it wants, and then all of them are sent at once, from where they lie to where they are needed.
#include <algorithm>
#include <bit>
#include <mutex>

#include "enumerate/sweep/stores/block_store.h"

namespace pegs::blocks {

// A region that blocks are laid in, one after another. It lives while any level has a block in it.
using Chunk = std::shared_ptr<Region>;

// Reuses chunks, since the system must zero a fresh page. It must outlive them.
class ChunkPool {
 public:
  explicit ChunkPool(MemoryBudget& budget) : budget_(budget) {}

  Chunk take(size_t least_bytes) {
    std::unique_ptr<Region> region;
    Pages pages = Pages::kHuge;
    if (const std::lock_guard lock(mutex_); !free_.empty() && free_.back()->size() >= least_bytes) {
      region = std::move(free_.back());
      free_.pop_back();
    } else {
      free_.reserve(2 * ++made_);            // So that giving a chunk back cannot throw.
      if (made_ <= 2) pages = Pages::kLazy;  // A small job should not wait for a huge page to be zeroed.
    }
    if (!region) region = std::make_unique<Region>(budget_, round_up(least_bytes, kHugePage), pages);
    return {region.release(), [this](Region* done) {
              const std::lock_guard lock(mutex_);
              free_.emplace_back(done);
            }};
  }

 private:
  MemoryBudget& budget_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Region>> free_;
  size_t made_ = 0;
};

namespace {

// The chunks that one thread fills.
class alignas(64) ChunkWriter {
 public:
  // Memory for a block, with kBlockPadding after it.
  u8* allocate(size_t bytes, ChunkPool& pool) {
    if (!current_ || used_ + bytes + kBlockPadding > current_->size()) {
      current_ = pool.take(bytes + kBlockPadding);
      used_ = 0;
    }
    if (written_.empty() || written_.back() != current_) written_.push_back(current_);
    return current_->as<u8>() + std::exchange(used_, used_ + bytes);
  }

  // The chunks written to since the last call.
  std::vector<Chunk> take_chunks() {
    // Kernels read past the end of this level's last block while the next level's first is being written.
    if (!written_.empty()) used_ += kBlockPadding;
    return std::exchange(written_, {});
  }

 private:
  Chunk current_;
  size_t used_ = 0;
  std::vector<Chunk> written_;
};

class MemoryLevel : public BlockLevel {
 public:
  MemoryLevel(Directory directory, std::vector<Chunk> chunks, Communicator& ranks)
      : directory_(std::make_shared<Directory>(std::move(directory))),
        chunks_(std::move(chunks)),
        ranks_(ranks),
        rank_(ranks.rank()) {
    std::ranges::sort(chunks_, {}, first_byte);
  }

  size_t chunks() const override { return chunks_.size(); }
  std::optional<u32> chunk_of(const BlockEntry& entry) const override {
    if (entry.holder != rank_) return std::nullopt;
    return std::ranges::upper_bound(chunks_, address_of(entry), {}, first_byte) - chunks_.begin() - 1;
  }
  void drop(std::span<const u32> chunks) override {
    for (const u32 chunk : chunks) chunks_[chunk].reset();
  }

  std::shared_ptr<const Directory> directory() const override { return directory_; }
  size_t memory_for(const BlockEntry& entry) const override {
    return entry.holder == rank_ ? 0 : entry.bytes;
  }

  // A small fraction of this process's blocks, so that more processes need less memory each.
  size_t buffer_for(size_t left) const override {
    constexpr size_t kLeast = size_t{8} << 20;
    size_t own = 0;
    for (const BlockEntry& entry : *directory_) own += entry.bytes - memory_for(entry);
    return std::min(left / 4, std::max(kLeast, own / 4));
  }

  u8* fetch(const Directory& directory, std::vector<u32> places, u8* buffer, Found found) const override {
    std::vector<std::vector<u32>> wanted(ranks_.size());
    std::vector<Communicator::Receive> receives;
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
    std::vector<Communicator::Send> sends;
    for (int other = 0; const std::string& request : ranks_.trade(requests)) {
      for (const u32 place : records_in<u32>(request))
        sends.push_back({other, {address_of(directory[place]), directory[place].bytes}});
      ++other;
    }
    ranks_.exchange(sends, receives);
    return buffer;
  }

 private:
  static const u8* first_byte(const Chunk& chunk) { return chunk->as<u8>(); }
  static const u8* address_of(const BlockEntry& entry) { return std::bit_cast<const u8*>(entry.offset); }

  std::shared_ptr<const Directory> directory_;
  std::vector<Chunk> chunks_;
  Communicator& ranks_;
  u32 rank_;
};

class MemoryStore : public BlockStore {
 public:
  MemoryStore(const BlockSetup& setup, std::shared_ptr<ChunkPool> pool)
      : BlockStore(setup), pool_(std::move(pool)), writers_(run_.threads()), made_(run_.budget()) {}

  Capacity capacity(ValueKind value_kind) const override {
    return {Capacity::Place::kBlocksInMemory, bytes_each(value_kind),
            static_cast<double>(run_.budget().limit()), ranks_.size(), kLevelsHeld};
  }

 private:
  Built begin(std::string_view /*sweep*/, int /*depth*/) override {
    made_.clear();
    return {};
  }

  void end_segment(Directory& own) override {
    std::ranges::copy_if(own, std::back_inserter(made_), &BlockEntry::rows);
  }

  void put(int worker, const BlockContents& block, BlockEntry& entry) override {
    const int middle_holes = tables_.split().middle.size();
    entry.bytes = Block::bytes_for(middle_holes, block.rows.size(), block.digits.size());
    entry.offset = std::bit_cast<std::uintptr_t>(
        lay_out(block, middle_holes, writers_[worker].allocate(entry.bytes, *pool_)));
  }

  std::unique_ptr<StoredLevel> finish() override {
    Directory own(made_, made_.get_allocator());
    made_ = Directory(made_.get_allocator());
    std::vector<Chunk> chunks;
    for (ChunkWriter& writer : writers_) std::ranges::move(writer.take_chunks(), std::back_inserter(chunks));
    if (ranks_.size() > 1) {
      const std::vector<std::string> messages = ranks_.gather(as_message(own));
      own.clear();
      for (const std::string& message : messages)
        std::ranges::copy(records_in<BlockEntry>(message), std::back_inserter(own));
    }
    std::ranges::sort(own, {}, &BlockEntry::outer);
    return std::make_unique<MemoryLevel>(std::move(own), std::move(chunks), ranks_);
  }

  std::shared_ptr<ChunkPool> pool_;
  std::vector<ChunkWriter> writers_;
  Directory made_;  // This process's blocks of the level being built.
};

}  // namespace

std::shared_ptr<ChunkPool> chunk_pool(MemoryBudget& budget) { return std::make_shared<ChunkPool>(budget); }

std::unique_ptr<Store> memory_store(const BlockSetup& setup, std::shared_ptr<ChunkPool> pool) {
  return std::make_unique<MemoryStore>(setup, std::move(pool));
}

}  // namespace pegs::blocks
