// What every kernel uses: the compiler's own vectors, and a table for turning bits into lists.
#pragma once

#include <array>

#include "engine/bits.h"

namespace pegs::search {

template <class Lane, size_t kCount>
struct VectorOf {
  using Type [[gnu::vector_size(kCount * sizeof(Lane))]] = Lane;
};
template <class Lane>
struct VectorOf<Lane, 1> {
  using Type = Lane;
};
template <size_t kCount>
using Words = typename VectorOf<u64, kCount>::Type;

// For each byte, the places of its set bits.
struct alignas(32) Places {
  std::array<u32, 8> of_set_bits;
};
inline constexpr std::array<Places, 256> kPlaces = [] {
  std::array<Places, 256> all{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (size_t found = 0; const int place : SetBits(byte)) all[byte].of_set_bits[found++] = place;
  }
  return all;
}();

}  // namespace pegs::search
