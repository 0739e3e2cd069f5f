// The kernel for AVX-512 with its byte instructions (Ice Lake, Zen 4 and later). A row is one register, and
// one shuffle takes a digit of a packed source row to its target lanes.
#include "enumerate/sweep/blocks/row_loop.h"

#if defined(__x86_64__)
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // GCC 12 warns about its own header.
#endif
#include <immintrin.h>

#define PEGS_AVX512 \
  gnu::target("avx512f,avx512bw,avx512vbmi,avx512vbmi2,avx512bitalg,avx512vnni,bmi,bmi2,popcnt")

namespace pegs::blocks {
namespace {

// 0x80, 0x81, ...: the places in a packed row, each with a top bit that says "present".
constexpr LaneBytes kPlaces = [] {
  LaneBytes places{};
  for (int place = 0; place < kLanes; ++place) places.at[place] = 0x80 | place;
  return places;
}();

// Entry kMostDigits + digit - width is all ones if a row of that width has that digit.
constexpr auto kHasDigit = [] {
  std::array<u32, size_t{2} * kMostDigits> masks{};
  for (int index = 0; index < kMostDigits; ++index) masks[index] = ~u32{0};
  return masks;
}();

// Sums of bytes in 16-bit words. `all` adds whole words and may wrap; `odd` adds their high bytes alone,
// which is enough to recover the sum of the low bytes. That saves one instruction in five.
struct Sum {
  __m512i all, odd;
};

struct Avx512 {
  [[PEGS_AVX512]] static __m512i load(const void* bytes) { return _mm512_loadu_si512(bytes); }

  [[PEGS_AVX512]] static u64 reach(const TargetRow& target) {
    __mmask64 reached = 0;
    for (const auto [row, map] : target.addends()) {
      const __m512i sources = load(map);
      const __m512i lanes = _mm512_set1_epi64(static_cast<long long>(row->lanes));
      reached |= _mm512_bitshuffle_epi64_mask(lanes, sources) & ~_mm512_movepi8_mask(sources);
    }
    return reached;
  }

  // Adds `kCount` digits, from `first` on, in registers.
  template <int kCount, class CountLayout>
  [[PEGS_AVX512]] static void add_digits(const TargetRow& target, CountLayout layout, int first, Sum* out) {
    std::array<Sum, kCount> sums{};
    for (const Addend& addend : target.addends()) {
      prefetch_ahead(addend, layout);
      const Row* const row = addend.row;
      const __m512i sources = load(&layout.map_of(addend));
      const __m512i places =
          _mm512_permutexvar_epi8(sources, _mm512_maskz_expand_epi8(row->lanes, load(&kPlaces)));
      const __mmask64 fed = _mm512_movepi8_mask(_mm512_andnot_si512(sources, places));
      const size_t stride = count_bits(row->lanes);
      const auto order = layout.order_of(addend);
      const u32* has_digit = &kHasDigit[kMostDigits + first - row->width];
#pragma GCC unroll 8
      for (int digit = 0; digit < kCount; ++digit) {
        const u8* const packed = row->digits() + order[first + digit] * stride;
        const __m512i bytes = _mm512_maskz_permutexvar_epi8(fed, places, load(packed));
        Sum& sum = sums[digit];
        sum.all = _mm512_mask_add_epi16(sum.all, has_digit[digit], sum.all, bytes);
        sum.odd = _mm512_mask_add_epi16(sum.odd, has_digit[digit], sum.odd, _mm512_srli_epi16(bytes, 8));
      }
    }
#pragma GCC unroll 8
    for (int digit = 0; digit < kCount; ++digit) out[first + digit] = sums[digit];
  }

  template <int kMost = 8, class CountLayout>
  [[PEGS_AVX512]] static void add_some_digits(const TargetRow& target, CountLayout layout, int first,
                                              Sum* out) {
    if constexpr (kMost > 1) {
      if (target.width - first < kMost) return add_some_digits<kMost - 1>(target, layout, first, out);
    }
    add_digits<kMost>(target, layout, first, out);
  }

  template <class CountLayout>
  [[PEGS_AVX512]] static void add(const TargetRow& target, int digit_bits, CountLayout layout,
                                  Digits& digits) {
    std::array<Sum, kMostDigits> sums;  // NOLINT(*-member-init)
    for (int first = 0; first < target.width; first += 8) add_some_digits(target, layout, first, sums.data());

    const int width = digits.width = target.width + carry_digits(digit_bits) * layout.size();
    const __m512i digit_mask = _mm512_set1_epi16(low_bits<short>(digit_bits));
    const __m512i shift = _mm512_set1_epi16(static_cast<short>(digit_bits));
    for (int start_index = 0; start_index < layout.size(); ++start_index) {
      __m512i even = _mm512_setzero_si512();
      __m512i odd = even;
      __m512i any = even;
      for (int digit = start_index; digit < width; digit += layout.size()) {
        if (digit < target.width) {
          const Sum& sum = sums[digit];
          even = _mm512_add_epi16(even, _mm512_sub_epi16(sum.all, _mm512_slli_epi16(sum.odd, 8)));
          odd = _mm512_add_epi16(odd, sum.odd);
        }
        const __m512i bytes = (even & digit_mask) | _mm512_slli_epi16(odd & digit_mask, 8);
        _mm512_store_si512(&digits.at[digit], bytes);
        any |= bytes;
        even = _mm512_srlv_epi16(even, shift);
        odd = _mm512_srlv_epi16(odd, shift);
      }
      digits.reached[start_index] = _mm512_test_epi8_mask(any, any);
    }
  }

  [[PEGS_AVX512]] static u64 count_jumps(std::span<const LaneBytes> allowed_by_lanes, const JumpSet& allowed,
                                         u64 lanes, LaneBytes& jumps) {
    __m512i legal = _mm512_set1_epi8(static_cast<char>(count_bits(allowed.others)));
    const char* elsewhere = reinterpret_cast<const char*>(&allowed.touching_lanes);
    for (const LaneBytes& here : allowed_by_lanes) {
      legal = _mm512_add_epi8(legal, _mm512_popcnt_epi8(load(&here) & _mm512_set1_epi8(*elsewhere++)));
    }
    _mm512_store_si512(&jumps, _mm512_maskz_mov_epi8(lanes, legal));
    return _mm512_test_epi8_mask(legal, legal) & lanes;
  }

  [[PEGS_AVX512]] static void add_to_sums(const LaneBytes& digit, const LaneBytes& jumps, DigitSums& sums) {
    const __m512i bytes = load(&digit);
    _mm512_store_si512(&sums.arrived, _mm512_dpbusd_epi32(load(&sums.arrived), bytes, _mm512_set1_epi8(1)));
    _mm512_store_si512(&sums.onward, _mm512_dpbusd_epi32(load(&sums.onward), bytes, load(&jumps)));
  }

  [[PEGS_AVX512]] static int pack(const Digits& digits, u64 lanes, u8* out) {
    int width = 0;
    for (int digit = 0; digit < digits.width; ++digit, out += count_bits(lanes)) {
      const __m512i packed = _mm512_maskz_compress_epi8(lanes, load(&digits.at[digit]));
      _mm512_storeu_si512(out, packed);
      width = _mm512_test_epi32_mask(packed, packed) != 0 ? digit + 1 : width;
    }
    return width;
  }
};

[[PEGS_AVX512, gnu::flatten]] void count(BlockWork& work) { count_rows<Avx512>(work); }
[[PEGS_AVX512, gnu::flatten]] void mark(BlockWork& work) { mark_rows<Avx512>(work); }

}  // namespace

std::optional<Kernel> avx512_kernel() {
  const bool supported = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi") &&
                         __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bitalg") &&
                         __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("bmi2");
  if (!supported) return std::nullopt;
  return Kernel{"avx512", count, mark};
}

}  // namespace pegs::blocks

#else

std::optional<pegs::blocks::Kernel> pegs::blocks::avx512_kernel() { return std::nullopt; }

#endif
