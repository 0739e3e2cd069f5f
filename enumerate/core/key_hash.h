// Hashes a position's key with one wide multiplication, which mixes every bit into both ends of the result.
#pragma once

#include "engine/frogs.h"

namespace pegs {

// A key that counts how many others a table compares it with.
template <class Key>
struct CountingKey {
  Key key;
  size_t* compared;

  bool operator==(const Key& other) const {
    ++*compared;
    return key == other;
  }
};

struct KeyHash {
  using is_transparent = void;  // NOLINT(*-identifier-naming)

  template <class Key>
  size_t operator()(const CountingKey<Key>& counting) const {
    return (*this)(counting.key);
  }
  size_t operator()(u64 key) const {
    const u128 product = u128{key} * 0x9e3779b97f4a7c15;
    return static_cast<u64>(product) ^ static_cast<u64>(product >> 64);
  }
  size_t operator()(u128 key) const {
    return (*this)(u64{(*this)(static_cast<u64>(key >> 64)) + static_cast<u64>(key)});
  }
  size_t operator()(const FrogPosition& key) const {
    return (*this)(u64{(*this)(key.facing_right) + key.gap});
  }
};

}  // namespace pegs
