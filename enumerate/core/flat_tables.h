// Abseil's hash tables, on the memory budget.
//
// Abseil does not promise that a table survives an allocator that throws, and running out of budget is an
// ordinary event here. So the allocator never throws, and the budget is checked before a table grows. A table
// is made with `reserve`, which promises room for that many entries, and is replaced by a larger one when
// they are used.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <iterator>
#include <utility>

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

}  // namespace pegs
