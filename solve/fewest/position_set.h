// A set of positions that a proof has reached in the same number of moves, in memory or in a work folder.
//
// It is cut into shards by a hash, so two sets are compared a shard at a time, and a set on disk never
// has to be in memory whole.
#pragma once

#include <mutex>

#include "enumerate/core/flat_tables.h"
#include "enumerate/core/run.h"
#include "solve/fewest/folder.h"

namespace pegs::fewest {

// This is part of the work folder's format.
template <class Key>
size_t shard_of(Key key) {
  return KeyHash()(key) >> 48 & (kShards - 1);
}

template <class Key>
BudgetVector<Key> read_keys(const KeyFile& file, const Extent& extent, MemoryBudget& budget) {
  const Charge for_the_bytes(budget, extent.bytes);
  BudgetVector<Key> keys(extent.bytes / sizeof(Key), budget);
  file.read(extent).copy(reinterpret_cast<char*>(keys.data()), keys.size() * sizeof(Key));
  return keys;
}

template <class Key>
struct PositionSet {
  // Calls `visit(key)` for each position of a shard.
  template <class Visit>
  void for_each_in(size_t shard, MemoryBudget& budget, Visit visit) const {
    const auto fetched =
        file ? read_keys<Key>(*file, summary.shards[shard], budget) : BudgetVector<Key>(budget);
    for (const Key key : file ? fetched : shards[shard]) visit(key);
  }

  SetSummary summary;
  std::unique_ptr<KeyFile> file;  // Or else:
  std::vector<BudgetVector<Key>> shards;
};

// Gathers positions from many threads, and drops the repeats. With a folder, a shard that cannot grow is
// written out, and read back at the end.
template <class Key>
class PositionSetBuilder {
 public:
  PositionSetBuilder(SearchFolder* folder, Run& run) : folder_(folder), run_(run), waiting_(run.threads()) {
    shards_.reserve(kShards);
    while (shards_.size() < kShards) shards_.push_back(std::make_unique<Shard>(run.budget()));
  }

  void add(Key key, int worker) {
    if (!waiting_[worker]) waiting_[worker] = std::make_unique_for_overwrite<Batches>();
    const size_t shard = shard_of(key);
    Batch& batch = (*waiting_[worker])[shard];
    batch.keys[batch.size++] = key;
    if (batch.size == batch.keys.size()) flush(batch, *shards_[shard]);
  }

  // Leaves out the positions of `earlier`.
  PositionSet<Key> finish(std::span<const PositionSet<Key>> earlier = {}) {
    PositionSet<Key> set{.file = folder_ != nullptr ? folder_->create() : nullptr};
    if (set.file) set.summary = {.file = set.file->number(), .shards = std::vector<Extent>(kShards)};
    if (!set.file) set.shards.resize(kShards, BudgetVector<Key>(run_.budget()));
    std::mutex mutex;
    run_.parallel_for(kShards, [&](size_t shard) {
      BudgetVector<Key> keys = take(shard, earlier);
      int fewest = kMostHoles, most = 0;
      for (const Key key : keys)
        fewest = std::min(fewest, count_bits(key)), most = std::max(most, count_bits(key));
      if (set.file) set.summary.shards[shard] = set.file->append(as_message(keys));
      const std::scoped_lock lock(mutex);
      set.summary.size += keys.size();
      set.summary.fewest_pegs = std::min(set.summary.fewest_pegs, fewest);
      set.summary.most_pegs = std::max(set.summary.most_pegs, most);
      if (!set.file) set.shards[shard] = std::move(keys);
    });
    if (set.file) set.file->sync();
    return set;
  }

 private:
  static constexpr size_t kLeastToSpill = 256;

  struct Batch {  // NOLINT(*-member-init)
    size_t size = 0;
    std::array<Key, 31> keys;
  };
  using Batches = std::array<Batch, kShards>;

  struct Shard {
    explicit Shard(MemoryBudget& budget) : keys(budget) {}

    std::mutex mutex;
    FlatSet<Key> keys;
    std::vector<Extent> spilled;
  };

  BudgetVector<Key> list_of(const FlatSet<Key>& keys) const {
    return {keys->begin(), keys->end(), BudgetAllocator<Key>(run_.budget())};
  }

  void flush(Batch& batch, Shard& shard) {
    const std::span keys(batch.keys.data(), std::exchange(batch.size, 0));
    const std::scoped_lock lock(shard.mutex);
    for (const Key key : keys) shard.keys->prefetch(key);
    for (const Key key : keys) {
      if (shard.keys.full() && folder_ != nullptr) spill_if_short(shard);
      shard.keys.for_insert().insert(key);
    }
  }

  // Most of the memory is left for `finish`.
  void spill_if_short(Shard& shard) {
    if (shard.keys->size() < kLeastToSpill || run_.budget().left() > 2 * run_.budget().used()) return;
    std::call_once(spill_made_, [&] { spill_ = folder_->create(); });
    shard.spilled.push_back(spill_->append(as_message(list_of(shard.keys))));
    const size_t capacity = shard.keys.capacity();
    shard.keys.clear();
    shard.keys.grow(capacity);
  }

  BudgetVector<Key> take(size_t index, std::span<const PositionSet<Key>> earlier) {
    run_.check();
    const std::unique_ptr<Shard> shard = std::move(shards_[index]);
    for (const auto& batches : waiting_) {
      if (batches) flush((*batches)[index], *shard);
    }
    for (const Extent& extent : shard->spilled) {
      for (const Key key : read_keys<Key>(*spill_, extent, run_.budget()))
        shard->keys.for_insert().insert(key);
    }
    for (const PositionSet<Key>& set : shard->keys->empty() ? earlier.first(0) : earlier)
      set.for_each_in(index, run_.budget(), [&](Key key) { shard->keys.erase(key); });
    return list_of(shard->keys);
  }

  SearchFolder* folder_;
  Run& run_;
  std::vector<std::unique_ptr<Shard>> shards_;
  std::vector<std::unique_ptr<Batches>> waiting_;  // For each thread.
  std::once_flag spill_made_;
  std::unique_ptr<KeyFile> spill_;
};

}  // namespace pegs::fewest
