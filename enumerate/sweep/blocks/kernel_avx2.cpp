// The shuffle kernel for AVX2. A row is two registers.
#include "enumerate/sweep/blocks/kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define PEGS_VECTOR_BYTES 32
#define PEGS_TARGET gnu::target("avx2,bmi,bmi2,popcnt")
#include "enumerate/sweep/blocks/shuffle_kernel.h"

namespace pegs::blocks {
namespace {

[[PEGS_TARGET]] Bytes load_16(const u8* bytes) {
  return Bytes(_mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes))));
}
[[PEGS_TARGET]] Bytes pick(Bytes table, Bytes indices) {
  return Bytes(_mm256_shuffle_epi8(__m256i(table), __m256i(indices)));
}
[[PEGS_TARGET]] Bytes interleave_first_8(Bytes left, Bytes right) {
  return Bytes(_mm256_unpacklo_epi8(__m256i(left), __m256i(right)));
}
template <int kPlaces>
[[PEGS_TARGET]] Bytes moved_up(Bytes bytes) {
  return Bytes(_mm256_slli_si256(__m256i(bytes), kPlaces));
}
[[PEGS_TARGET]] Bytes add_saturating(Bytes left, Bytes right) {
  return Bytes(_mm256_adds_epu8(__m256i(left), __m256i(right)));
}
[[PEGS_TARGET]] u32 nonzero_bytes(Bytes bytes) { return ~_mm256_movemask_epi8(__m256i(bytes == 0)); }

[[PEGS_TARGET]] void add_digit_to_sums(const LaneBytes& digit, const LaneBytes& jumps, DigitSums& sums) {
  for (size_t index = 0; index < kVectorsInRow; ++index) {
    const auto bytes = Pairs(vectors_of(digit)[index]);
    const auto legal = Pairs(vectors_of(jumps)[index]);
    reinterpret_cast<Quads*>(&sums.arrived)[index] += Quads(_mm256_sad_epu8(__m256i(bytes), __m256i{}));
    reinterpret_cast<Quads*>(&sums.onward)[index] +=
        Quads(_mm256_madd_epi16(__m256i(bytes & 0xff), __m256i(legal & 0xff))) +
        Quads(_mm256_madd_epi16(__m256i(bytes >> 8), __m256i(legal >> 8)));
  }
}

}  // namespace

std::optional<Kernel> avx2_kernel() {
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return std::nullopt;
  return Kernel{"avx2", count, mark};
}

}  // namespace pegs::blocks

#else

std::optional<pegs::blocks::Kernel> pegs::blocks::avx2_kernel() { return std::nullopt; }

#endif
