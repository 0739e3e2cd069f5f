// Compiles loops/all.h for each instruction set. Each gives its number of 64-bit lanes, and the two
// operations that the compiler's own vectors lack: `top_bits` gathers each lane's top bit, and
// `multiply_halves` multiplies lanes that are below 2^32.
#include "enumerate/search/kernel.h"

#include <atomic>
#include <cstring>

#include "enumerate/search/vectors.h"
#include "enumerate/sweep/blocks/kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace pegs::search {
namespace {

namespace portable {
#define PEGS_TARGET
constexpr size_t kLanes = 1;
unsigned top_bits(u64 word) { return word >> 63; }
u64 multiply_halves(u64 left, u64 right) { return left * right; }
#include "enumerate/search/loops/all.h"
#undef PEGS_TARGET
}  // namespace portable

namespace simd128 {
#define PEGS_TARGET
constexpr size_t kLanes = 2;
#if defined(__x86_64__)
unsigned top_bits(Words<2> words) { return _mm_movemask_pd(__m128d(words)); }
Words<2> multiply_halves(Words<2> left, Words<2> right) {
  return Words<2>(_mm_mul_epu32(__m128i(left), __m128i(right)));
}
#else
unsigned top_bits(Words<2> words) { return words[0] >> 63 | words[1] >> 63 << 1; }
Words<2> multiply_halves(Words<2> left, Words<2> right) { return left * right; }
#endif
#include "enumerate/search/loops/all.h"
#undef PEGS_TARGET
}  // namespace simd128

#if defined(__x86_64__)
namespace avx2 {
#define PEGS_TARGET gnu::target("avx2,bmi,bmi2")
constexpr size_t kLanes = 4;
[[PEGS_TARGET]] unsigned top_bits(Words<4> words) { return _mm256_movemask_pd(__m256d(words)); }
[[PEGS_TARGET]] Words<4> multiply_halves(Words<4> left, Words<4> right) {
  return Words<4>(_mm256_mul_epu32(__m256i(left), __m256i(right)));
}
#include "enumerate/search/loops/all.h"
#undef PEGS_TARGET
}  // namespace avx2

namespace avx512 {
#define PEGS_TARGET gnu::target("avx512f,avx512dq,bmi,bmi2")
constexpr size_t kLanes = 8;
[[PEGS_TARGET]] unsigned top_bits(Words<8> words) {
  return _mm512_cmplt_epi64_mask(__m512i(words), __m512i{});
}
[[PEGS_TARGET]] Words<8> multiply_halves(Words<8> left, Words<8> right) { return left * right; }
#include "enumerate/search/loops/all.h"
#undef PEGS_TARGET
}  // namespace avx512
#endif

}  // namespace

Kernel choose_kernel(const std::optional<std::string>& name) {
  const std::string_view chosen = blocks::choose_kernel(name).name;
#if defined(__x86_64__)
  if (chosen == "avx512") return avx512::kernel(chosen);
  if (chosen == "avx2") return avx2::kernel(chosen);
#endif
  return chosen == "simd128" ? simd128::kernel(chosen) : portable::kernel("portable");
}

}  // namespace pegs::search
