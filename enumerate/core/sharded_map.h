// An abseil hash map that threads can share: many maps, each behind its own lock.
//
// One lock would serialise the threads, and one table would need twice its size at once in order to grow.
#pragma once

#include <tbb/spin_mutex.h>

#include <mutex>
#include <span>
#include <vector>

#include "enumerate/core/flat_tables.h"

namespace pegs {

template <class Key, class Value>
class ShardedMap {
 public:
  using Map = FlatMap<Key, Value>;

  struct alignas(64) Shard {
    Shard(MemoryBudget& budget) : map(budget) {}  // NOLINT(*-explicit-*)
    Shard(const Shard& other) : map(other.map) {}

    tbb::spin_mutex mutex;
    Map map;
  };

  static constexpr size_t kMostShards = 256;

  // The number of shards is a power of two.
  explicit ShardedMap(MemoryBudget& budget, size_t shards = kMostShards)
      : shards_(shards, budget), shard_mask_(shards - 1) {}

  // Calls `use` with the map that `key` belongs in, locked, and with room for one more entry.
  template <class Use>
  auto with(const Key& key, Use use) {
    Shard& shard = shard_of(key);
    const std::lock_guard lock(shard.mutex);
    return use(shard.map.for_insert());
  }

  // Starts to load all of the keys' slots, so that the cache misses overlap.
  void prefetch(std::span<const Key> keys) {
    for (const Key& key : keys) start_loading<Load::kWrite>(&shard_of(key));
    for (const Key& key : keys) {
      Shard& shard = shard_of(key);
      const std::lock_guard lock(shard.mutex);  // Abseil's prefetch reads the table.
      shard.map->prefetch(key);
    }
  }

  // Abseil finds a slot by the low bits of the hash, and from version 20250814 takes a tag from the top
  // seven.
  size_t index_of(const Key& key) const { return KeyHash()(key) >> 48 & shard_mask_; }
  Shard& shard_of(const Key& key) { return shards_[index_of(key)]; }

  // These take no lock: they are for when no thread is writing.
  const Value* find(const Key& key) const {
    const Map& map = shards_[index_of(key)].map;
    const auto found = map->find(key);
    return found == map->end() ? nullptr : &found->second;
  }
  std::span<Shard> shards() { return shards_; }
  std::span<const Shard> shards() const { return shards_; }
  size_t size() const {
    size_t total = 0;
    for (const Shard& shard : shards_) total += shard.map->size();
    return total;
  }

 private:
  std::vector<Shard> shards_;
  size_t shard_mask_;
};

}  // namespace pegs
