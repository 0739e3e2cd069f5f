// Abseil's hash tables, on the memory budget.
//
// A table whose allocator throws while it grows is left corrupt, and running out of budget is an ordinary
// event here. So no table may grow by itself: call `make_room` before each insertion.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <array>
#include <iterator>
#include <memory>

#include "enumerate/core/key_hash.h"
#include "enumerate/core/memory.h"

namespace pegs {

template <class Key>
using FlatSet = absl::flat_hash_set<Key, KeyHash, std::equal_to<Key>, BudgetAllocator<Key>>;

template <class Key, class Value>
using FlatMap = absl::flat_hash_map<Key, Value, KeyHash, std::equal_to<Key>,
                                    BudgetAllocator<std::pair<const Key, Value>>>;

// Throws LimitReached, and leaves the table as it was, if a larger one does not fit.
template <class Table>
[[gnu::noinline]] void grow(Table& table) {
  // If `reserve` throws, the new table owns nothing, and its destructor must not run.
  alignas(Table) std::array<std::byte, sizeof(Table)> storage{};
  auto* larger = new (storage.data()) Table(table.get_allocator());
  larger->reserve(std::max<size_t>(table.capacity() + 1, 14));
  larger->insert(std::make_move_iterator(table.begin()), std::make_move_iterator(table.end()));
  table.swap(*larger);
  std::destroy_at(larger);
}

// Abseil would grow a table that is seven eighths full. Nothing may have been erased from it.
template <class Table>
bool is_full(const Table& table) {
  return table.size() + 2 >= table.capacity() - table.capacity() / 8;
}

template <class Table>
Table& make_room(Table& table) {
  if (is_full(table)) [[unlikely]]
    grow(table);
  return table;
}

}  // namespace pegs
