// Takes the repeats out of a short list of keys, millions of times over. A hash set would spend its time on
// being cleared and on branches that cannot be predicted, and this has neither.
//
// Each key writes its place to its slot of a table, and then reads the slot back. If the place there has an
// equal key, that one stands for it. Otherwise two keys collided, and the loser goes into a further round.
#pragma once

#include <span>
#include <vector>

#include "enumerate/core/key_hash.h"

namespace pegs::search {

template <class Key>
class DistinctKeys {
 public:
  // Moves one of each key to the front, and returns how many there are. `new_place(i)` is then where the key
  // that was at `i` has gone.
  size_t gather(std::span<Key> keys) {
    const size_t count = keys.size();
    const size_t table_size = std::bit_floor(std::clamp(kSparseness * count, kSparseness, kLargestTable));
    if (table_.size() < table_size) table_.resize(table_size);
    if (slots_.size() < count) {
      for (auto* list : {&slots_, &leaders_, &collided_, &numbers_}) list->resize(count);
    }
    u32 *const table = table_.data(), *const slots = slots_.data(), *const leaders = leaders_.data();
    u32 *const collided = collided_.data(), *const numbers = numbers_.data();
    const int shift = 64 - std::countr_zero(table_size);
    for (u32 place = 0; place < count; ++place) table[slots[place] = mixed(keys[place]) >> shift] = place;
    size_t left = 0;
    for (u32 place = 0; place < count; ++place) {
      const u32 leader = leaders[place] = table[slots[place]];
      collided[left] = place;
      left += keys[leader] != keys[place];
    }
    while (left > 0) {
      const std::span round(collided, std::exchange(left, 0));
      for (const u32 place : round) table[slots[place]] = place;
      for (const u32 place : round) {
        leaders[place] = table[slots[place]];
        collided[left] = place;
        left += keys[leaders[place]] != keys[place];
      }
    }
    u32 distinct = 0;
    for (u32 place = 0; place < count; ++place) {
      const bool leads = leaders[place] == place;
      keys[distinct] = keys[place];
      numbers[place] = distinct;
      distinct += leads;
    }
    return distinct;
  }

  u32 new_place(size_t old_place) const { return numbers_[leaders_[old_place]]; }

 private:
  static constexpr size_t kSparseness = 8;
  static constexpr size_t kLargestTable = size_t{1} << 17;

  // Its top bits are used.
  static u64 mixed(const Key& key) {
    if constexpr (std::is_same_v<Key, u64>) return key * 0xd6e8feb86659fd93;
    return KeyHash()(key);
  }

  std::vector<u32> table_;
  std::vector<u32> slots_;
  std::vector<u32> leaders_;  // For each key, the place of the one that stands for it.
  std::vector<u32> collided_;
  std::vector<u32> numbers_;  // For each leader, its new place.
};

}  // namespace pegs::search
