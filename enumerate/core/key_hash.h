// Hashes a position's key with one wide multiplication, which mixes every bit into both ends of the result.
#pragma once

#include "engine/frogs.h"

namespace pegs {

struct KeyHash {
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
