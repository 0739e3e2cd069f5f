#include "enumerate/sweep/stores/chunks.h"

#include <utility>

#include "enumerate/sweep/blocks/block.h"

namespace pegs::blocks {

Chunk ChunkPool::take(size_t least_bytes) {
  std::unique_ptr<Region> region;
  Pages pages = Pages::kHuge;
  {
    const std::lock_guard lock(mutex_);
    if (!free_.empty() && free_.back()->size() >= least_bytes) {
      region = std::move(free_.back());
      free_.pop_back();
    } else {
      free_.reserve(2 * ++made_);            // So that giving a chunk back cannot throw.
      if (made_ <= 2) pages = Pages::kLazy;  // A small job should not wait for a huge page to be zeroed.
    }
  }
  if (!region) region = std::make_unique<Region>(budget_, round_up(least_bytes, kHugePage), pages);
  return {region.release(), [this](Region* done) {
            const std::lock_guard lock(mutex_);
            free_.emplace_back(done);
          }};
}

u8* ChunkWriter::allocate(size_t bytes) {
  if (!current_ || used_ + bytes + kBlockPadding > current_->size()) {
    current_ = pool_.take(bytes + kBlockPadding);
    used_ = 0;
  }
  if (written_.empty() || written_.back() != current_) written_.push_back(current_);
  return current_->as<u8>() + std::exchange(used_, used_ + bytes);
}

std::vector<Chunk> ChunkWriter::take_chunks() {
  // Kernels read past the end of this level's last block while the next level's first is being written.
  if (!written_.empty()) used_ += kBlockPadding;
  return std::exchange(written_, {});
}

}  // namespace pegs::blocks
