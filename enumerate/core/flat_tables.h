// Abseil's hash tables, on the memory budget.
//
// Abseil does not promise that a table survives an allocator that throws, and running out of budget is an
// ordinary event here. So the allocator never throws, and the budget is checked before a table grows. A table
// is made with `reserve`, which promises room for that many entries, and is replaced by a larger one when
// they are used.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <tbb/spin_mutex.h>

#include <iterator>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "enumerate/core/key_hash.h"
#include "enumerate/core/memory.h"

namespace pegs {

template <class T>
using TableAllocator = BudgetAllocator<T, Overdraft::kAllowed>;

// Only `for_insert` gives a table that may be added to, and then by one entry.
template <class Table>
class BudgetedTable {
 public:
  explicit BudgetedTable(MemoryBudget& budget)
      : budget_(&budget), table_(typename Table::allocator_type(budget)) {}

  const Table& operator*() const { return table_; }
  const Table* operator->() const { return &table_; }
  auto begin() { return table_.begin(); }
  auto end() { return table_.end(); }

  size_t capacity() const { return capacity_; }
  bool full() const { return table_.size() == capacity_; }
  int growths() const { return growths_; }

  Table& for_insert() {
    if (full()) [[unlikely]]
      grow();
    return table_;
  }

  // Throws OutOfMemory, and leaves the table as it was, if a larger one does not fit.
  [[gnu::noinline]] void grow(size_t least = 1) {
    const size_t larger_capacity =
        std::max(kLeastCapacity * std::bit_ceil(divide_up(least, kLeastCapacity)), 2 * capacity_);
    Table larger(table_.get_allocator());
    {
      const Charge asked_first(*budget_,
                               std::bit_ceil(larger_capacity) * (sizeof(typename Table::value_type) + 1));
      larger.reserve(larger_capacity);
    }
    larger.insert(std::make_move_iterator(table_.begin()), std::make_move_iterator(table_.end()));
    table_.swap(larger);
    growths_ += std::exchange(capacity_, larger_capacity) > 0 ? 1 : 0;
  }

  // Nothing may be added afterwards: the promise of room does not cover erased entries.
  void erase(const typename Table::key_type& key) { table_.erase(key); }

  void clear() { *this = BudgetedTable(*budget_); }

 private:
  // Seven eighths of a power of two, which wastes no slots today.
  static constexpr size_t kLeastCapacity = 14;

  MemoryBudget* budget_;
  Table table_;
  size_t capacity_ = 0;
  int growths_ = 0;
};

template <class Key>
using FlatSet = BudgetedTable<absl::flat_hash_set<Key, KeyHash, std::equal_to<>, TableAllocator<Key>>>;

template <class Key, class Value>
using FlatMap = BudgetedTable<
    absl::flat_hash_map<Key, Value, KeyHash, std::equal_to<>, TableAllocator<std::pair<const Key, Value>>>>;

// An abseil hash map that threads can share: many maps, each behind its own lock.
//
// One lock would serialise the threads, and one table would need twice its size at once in order to grow.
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
