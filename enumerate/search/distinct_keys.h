// Takes the repeats out of a short list of keys, millions of times over. A hash set would spend its time on
// being cleared; this one never is.
#pragma once

#include <vector>

#include "enumerate/core/key_hash.h"

namespace pegs {

template <class Key>
class DistinctKeys {
 public:
  void start(size_t most) {
    keys.clear();
    const size_t slots = std::bit_ceil(4 * most + 1);
    if (places_.size() < slots) places_.resize(slots);
    mask_ = slots - 1;
  }

  // The key's place in `keys`. A stale entry of the table is recognised because its key does not point back
  // at that slot.
  u32 add(const Key& key) {
    for (size_t slot = KeyHash()(key) & mask_;; slot = (slot + 1) & mask_) {
      const u32 place = places_[slot];
      if (place >= keys.size() || slots_[place] != slot) return append(key, slot);
      if (keys[place] == key) return place;
    }
  }

  std::vector<Key> keys;

 private:
  u32 append(const Key& key, size_t slot) {
    const auto place = static_cast<u32>(keys.size());
    if (place == slots_.size()) slots_.resize(2 * place + 64);
    slots_[place] = slot;
    keys.push_back(key);
    return places_[slot] = place;
  }

  std::vector<u32> places_;
  std::vector<u32> slots_;
  size_t mask_ = 0;
};

}  // namespace pegs
