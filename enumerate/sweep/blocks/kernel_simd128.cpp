// The shuffle kernel for 128-bit vectors: NEON on Arm, and SSSE3 on an x86 without AVX2. A row is four
// registers.
#include "enumerate/sweep/blocks/kernel.h"

#if defined(__x86_64__)
#include <tmmintrin.h>
#define PEGS_TARGET gnu::target("ssse3")
#elif defined(__aarch64__)
#include <arm_neon.h>
#define PEGS_TARGET
#endif

#ifdef PEGS_TARGET
#define PEGS_VECTOR_BYTES 16
#include "enumerate/sweep/blocks/shuffle_kernel.h"

namespace pegs::blocks {
namespace {

#if defined(__x86_64__)

bool supported() { return __builtin_cpu_supports("ssse3"); }

[[PEGS_TARGET]] Bytes pick(Bytes table, Bytes indices) {
  return Bytes(_mm_shuffle_epi8(__m128i(table), __m128i(indices)));
}
[[PEGS_TARGET]] Bytes add_saturating(Bytes left, Bytes right) {
  return Bytes(_mm_adds_epu8(__m128i(left), __m128i(right)));
}
[[PEGS_TARGET]] u32 nonzero_bytes(Bytes bytes) { return _mm_movemask_epi8(__m128i(bytes == 0)) ^ 0xffff; }

#else

bool supported() { return true; }

Bytes pick(Bytes table, Bytes indices) {
  return Bytes(vqtbl1q_u8(uint8x16_t(table), uint8x16_t(indices & 0x8f)));
}
Bytes add_saturating(Bytes left, Bytes right) {
  return Bytes(vqaddq_u8(uint8x16_t(left), uint8x16_t(right)));
}
u32 nonzero_bytes(Bytes bytes) {
  const auto bits = uint8x16_t(Words(bytes != 0) & kBitOfByte);
  return vaddv_u8(vget_low_u8(bits)) | vaddv_u8(vget_high_u8(bits)) << 8;
}

#endif

[[PEGS_TARGET]] Bytes load_16(const u8* bytes) {
  Bytes loaded{};
  std::memcpy(&loaded, bytes, sizeof loaded);
  return loaded;
}
[[PEGS_TARGET]] Bytes interleave_first_8(Bytes left, Bytes right) {
  return __builtin_shufflevector(left, right, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}
template <int kPlaces>
[[PEGS_TARGET]] Bytes moved_up(Bytes bytes) {
  return [&]<int... kIndex>(std::integer_sequence<int, kIndex...>) {
    return __builtin_shufflevector(Bytes{}, bytes, (16 + kIndex - kPlaces)...);
  }(std::make_integer_sequence<int, 16>());
}

// A position has fewer than 128 jumps, so two products fit 16 bits.
[[PEGS_TARGET]] void add_digit_to_sums(const LaneBytes& digit, const LaneBytes& jumps, DigitSums& sums) {
  const auto widened = [](Pairs pairs) { return (Quads(pairs) & 0xffff) + (Quads(pairs) >> 16); };
  Pairs arrived{};
  for (size_t index = 0; index < kVectorsInRow; ++index) {
    const auto bytes = Pairs(vectors_of(digit)[index]);
    const auto legal = Pairs(vectors_of(jumps)[index]);
    arrived += (bytes & 0xff) + (bytes >> 8);
    reinterpret_cast<Quads*>(&sums.onward)[index] +=
        widened((bytes & 0xff) * (legal & 0xff) + (bytes >> 8) * (legal >> 8));
  }
  reinterpret_cast<Quads*>(&sums.arrived)[0] += widened(arrived);
}

}  // namespace

std::optional<Kernel> simd128_kernel() {
  return supported() ? std::optional(Kernel{"simd128", count, mark}) : std::nullopt;
}

}  // namespace pegs::blocks

#else

std::optional<pegs::blocks::Kernel> pegs::blocks::simd128_kernel() { return std::nullopt; }

#endif
