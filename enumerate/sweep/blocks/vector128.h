// The three operations on 16 bytes that the compiler's own vectors lack, for NEON and for SSSE3. Everything
// else in the 128-bit kernel is the same on both.
#pragma once

#include "engine/bits.h"

#if defined(__x86_64__)
#include <tmmintrin.h>
#define PEGS_SIMD128 gnu::target("ssse3")
#elif defined(__aarch64__)
#include <arm_neon.h>
#define PEGS_SIMD128
#endif

#ifdef PEGS_SIMD128

namespace pegs::blocks::vector128 {

using Bytes [[gnu::vector_size(16)]] = u8;

// The same bytes as other numbers. Little-endian, like the rest of a block.
using Pairs [[gnu::vector_size(16)]] = u16;
using Quads [[gnu::vector_size(16)]] = u32;
using Words [[gnu::vector_size(16)]] = u64;

// pick             the table's byte for the low four bits of each index, or zero if its top bit is set
// add_saturating   sums that stop at 255
// zeros            a bit for each byte that is zero
#if defined(__x86_64__)

inline bool supported() { return __builtin_cpu_supports("ssse3"); }

[[PEGS_SIMD128]] inline Bytes pick(Bytes table, Bytes indices) {
  return Bytes(_mm_shuffle_epi8(__m128i(table), __m128i(indices)));
}
inline Bytes add_saturating(Bytes left, Bytes right) {
  return Bytes(_mm_adds_epu8(__m128i(left), __m128i(right)));
}
inline u32 zeros(Bytes bytes) { return _mm_movemask_epi8(__m128i(bytes == 0)); }

#else

inline bool supported() { return true; }

inline Bytes pick(Bytes table, Bytes indices) {
  return Bytes(vqtbl1q_u8(uint8x16_t(table), uint8x16_t(indices & 0x8f)));
}
inline Bytes add_saturating(Bytes left, Bytes right) {
  return Bytes(vqaddq_u8(uint8x16_t(left), uint8x16_t(right)));
}
inline u32 zeros(Bytes bytes) {
  const auto bits = uint8x16_t(Words(bytes == 0) & 0x8040201008040201);
  return vaddv_u8(vget_low_u8(bits)) | vaddv_u8(vget_high_u8(bits)) << 8;
}

#endif

}  // namespace pegs::blocks::vector128

#endif
