// The kernel for AVX2. A row is two registers, and a shuffle reaches only 16 source bytes, so a packed
// source row is taken 16 counts at a time. Most rows fit two such pieces.
#include "enumerate/sweep/blocks/row_loop.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define PEGS_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")

namespace pegs::blocks {
namespace {

constexpr size_t kHalf = kLanes / 2;

// Sums of bytes in 16-bit words, for half a row: whole words, which may wrap, and their high bytes alone.
struct Sum {
  __m256i all, odd;
};
using RowSum = std::array<Sum, 2>;

// For half a row: each lane's place in the packed source, and the shuffles for two pieces of it.
struct Picks {
  __m256i places, first, second;
};

struct Groups {
  __m256i bits, before;
};

struct Carry {
  __m256i even, odd, any;
};

struct Avx2 {
  std::array<RowSum, kMostDigits> row_sums{};  // All zero between rows.

  [[PEGS_AVX2]] static __m256i load(const LaneBytes& bytes, size_t half) {
    return _mm256_load_si256(reinterpret_cast<const __m256i*>(&bytes) + half);
  }
  [[PEGS_AVX2]] static void store(LaneBytes& bytes, size_t half, __m256i value) {
    _mm256_store_si256(reinterpret_cast<__m256i*>(&bytes) + half, value);
  }
  [[PEGS_AVX2]] static __m256i both_halves(const u8* bytes) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes)));
  }
  [[PEGS_AVX2]] static __m256i repeat(u64 word) { return _mm256_set1_epi64x(static_cast<long long>(word)); }
  [[PEGS_AVX2]] static __m256i is_zero(__m256i bytes) {
    return _mm256_cmpeq_epi8(bytes, _mm256_setzero_si256());
  }
  [[PEGS_AVX2]] static u64 above_zero(__m256i bytes, size_t half) {
    return u64{~static_cast<u32>(_mm256_movemask_epi8(is_zero(bytes)))} << kHalf * half;
  }

  [[PEGS_AVX2]] static __m256i bits_in_nibbles(__m256i nibbles) {
    const __m128i table = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), nibbles);
  }
  [[PEGS_AVX2]] static __m256i bits_in(__m256i bytes) {
    const __m256i nibble = repeat(0x0f * kEachByte);
    return _mm256_add_epi8(bits_in_nibbles(bytes & nibble),
                           bits_in_nibbles(_mm256_srli_epi16(bytes, 4) & nibble));
  }

  // For each source lane, the byte of `word` that has its bit; a table of eight bytes, by lane / 8.
  [[PEGS_AVX2]] static __m256i by_group(u64 word, __m256i sources) {
    return _mm256_shuffle_epi8(repeat(word), _mm256_srli_epi16(sources, 3) & _mm256_set1_epi8(7));
  }
  // The same by lane % 8, and zero for kNoLane.
  [[PEGS_AVX2]] static __m256i by_bit(u64 word, __m256i sources) {
    return _mm256_shuffle_epi8(repeat(word), sources);
  }

  [[PEGS_AVX2]] static u64 reach(const TargetRow& target) {
    __m256i low = _mm256_setzero_si256();
    __m256i high = low;
    for (const Inflow& inflow : target.inflows()) {
      const LaneMap& map = OneCount::map_of(inflow);
      low |= by_group(inflow.row->lanes, load(map, 0)) & by_bit(kBitOfByte, load(map, 0));
      high |= by_group(inflow.row->lanes, load(map, 1)) & by_bit(kBitOfByte, load(map, 1));
    }
    return above_zero(low, 0) | above_zero(high, 1);
  }

  // A row's lanes in groups of four, a byte for each group: its bits, and how many lanes are set before it.
  [[PEGS_AVX2]] static Groups groups_of(const u64& lanes) {
    const __m256i word = repeat(lanes);
    const __m256i bits = _mm256_unpacklo_epi8(word, _mm256_srli_epi16(word, 4)) & repeat(0x0f * kEachByte);
    __m256i before = _mm256_slli_si256(bits_in_nibbles(bits), 1);
    before = _mm256_add_epi8(before, _mm256_slli_si256(before, 1));
    before = _mm256_add_epi8(before, _mm256_slli_si256(before, 2));
    before = _mm256_add_epi8(before, _mm256_slli_si256(before, 4));
    return {bits, _mm256_add_epi8(before, _mm256_slli_si256(before, 8))};
  }

  // Each source lane's place in the packed row, or 0xff if it has none.
  [[PEGS_AVX2]] static __m256i places_of(const Groups& groups, __m256i sources) {
    const __m256i group = _mm256_srli_epi16(sources, 2) & repeat(0x0f * kEachByte);
    const __m256i bits = _mm256_shuffle_epi8(groups.bits, group);
    const __m256i within = bits_in_nibbles(bits & by_bit(0x0703010007030100, sources));
    return _mm256_add_epi8(_mm256_shuffle_epi8(groups.before, group), within) |
           is_zero(bits & by_bit(0x0804020108040201, sources));
  }

  [[PEGS_AVX2]] static void add_bytes(Sum& sum, __m256i bytes) {
    sum.all = _mm256_add_epi16(sum.all, bytes);
    sum.odd = _mm256_add_epi16(sum.odd, _mm256_srli_epi16(bytes, 8));
  }

  // Adds the 32 counts from `packed` on, and the same ones of every further digit.
  template <size_t kHalves, class DigitOrder>
  [[PEGS_AVX2]] void add_pieces(const u8* packed, size_t stride, int width, DigitOrder order,
                                std::array<Picks, kHalves>& picks) {
    const __m256i beyond = _mm256_set1_epi8(0x70);  // Sets the top bit, which selects zero, from place 16 on.
    for (Picks& pick : picks) {
      pick.first = _mm256_adds_epu8(pick.places, beyond);
      pick.second = _mm256_adds_epu8(_mm256_sub_epi8(pick.places, _mm256_set1_epi8(16)), beyond);
    }
    int digit = 0;
    do {
      const __m256i first = both_halves(packed + order[digit] * stride);
      const __m256i second = both_halves(packed + order[digit] * stride + 16);
      for (size_t half = 0; half < kHalves; ++half) {
        add_bytes(row_sums[digit][half], _mm256_shuffle_epi8(first, picks[half].first) |
                                             _mm256_shuffle_epi8(second, picks[half].second));
      }
    } while (++digit != width);
  }

  template <size_t kHalves, class CountLayout>
  [[PEGS_AVX2]] void add_inflow(const Inflow& inflow, CountLayout layout) {
    prefetch_ahead(inflow, layout);
    const Row row = *inflow.row;
    const u8* const packed = inflow.row->digits();
    const size_t count = count_bits(row.lanes);
    const Groups groups = groups_of(inflow.row->lanes);
    std::array<Picks, kHalves> picks;  // NOLINT(*-member-init)
    for (size_t half = 0; half < kHalves; ++half)
      picks[half].places = places_of(groups, load(layout.map_of(inflow), half));
    add_pieces<kHalves>(packed, count, row.width, layout.order_of(inflow), picks);
    if (count <= 32) return;
    for (Picks& pick : picks) pick.places = _mm256_sub_epi8(pick.places, _mm256_set1_epi8(32));
    add_pieces<kHalves>(packed + 32, count, row.width, layout.order_of(inflow), picks);
  }

  template <size_t kHalves, class CountLayout>
  [[PEGS_AVX2]] void add_halves(const TargetRow& target, int digit_bits, CountLayout layout, Digits& digits) {
    for (const Inflow& inflow : target.inflows()) add_inflow<kHalves>(inflow, layout);

    const int width = digits.width = target.width + carry_digits(digit_bits) * layout.size();
    const __m256i digit_mask = _mm256_set1_epi16(low_bits<short>(digit_bits));
    for (int start_index = 0; start_index < layout.size(); ++start_index) {
      std::array<Carry, 2> carries{};
      for (int digit = start_index; digit < width; digit += layout.size()) {
        store(digits.at[digit], 1, _mm256_setzero_si256());
        for (size_t half = 0; half < kHalves; ++half) {
          Sum& sum = row_sums[digit][half];
          auto& [even, odd, any] = carries[half];
          even = _mm256_add_epi16(even, _mm256_sub_epi16(sum.all, _mm256_slli_epi16(sum.odd, 8)));
          odd = _mm256_add_epi16(odd, sum.odd);
          sum.all = sum.odd = _mm256_setzero_si256();
          const __m256i bytes = (even & digit_mask) | _mm256_slli_epi16(odd & digit_mask, 8);
          store(digits.at[digit], half, bytes);
          any |= bytes;
          even = _mm256_srli_epi16(even, digit_bits);
          odd = _mm256_srli_epi16(odd, digit_bits);
        }
      }
      digits.reached[start_index] = above_zero(carries[0].any, 0) | above_zero(carries[1].any, 1);
    }
  }

  template <class CountLayout>
  [[PEGS_AVX2]] void add(const TargetRow& target, int digit_bits, CountLayout layout, Digits& digits) {
    if (target.lane_count <= kHalf) return add_halves<1>(target, digit_bits, layout, digits);
    add_halves<2>(target, digit_bits, layout, digits);
  }

  [[PEGS_AVX2]] static u64 count_jumps(std::span<const LaneBytes> allowed_by_lanes, const JumpSet& allowed,
                                       u64 lanes, LaneBytes& jumps) {
    u64 live = 0;
    for (size_t half = 0; half < 2; ++half) {
      __m256i legal = _mm256_set1_epi8(static_cast<char>(count_bits(allowed.others)));
      const char* elsewhere = reinterpret_cast<const char*>(&allowed.touching_lanes);
      for (const LaneBytes& here : allowed_by_lanes) {
        legal = _mm256_add_epi8(legal, bits_in(load(here, half) & _mm256_set1_epi8(*elsewhere++)));
      }
      const __m256i groups = _mm256_setr_epi64x(0, kEachByte, 2 * kEachByte, 3 * kEachByte);
      const __m256i kept = _mm256_shuffle_epi8(repeat(lanes >> kHalf * half), groups) & repeat(kBitOfByte);
      legal = _mm256_andnot_si256(is_zero(kept), legal);
      store(jumps, half, legal);
      live |= above_zero(legal, half);
    }
    return live;
  }

  [[PEGS_AVX2]] static void add_to_sums(const LaneBytes& digit, const LaneBytes& jumps, DigitSums& sums) {
    const __m256i low_bytes = _mm256_set1_epi16(0xff);
    for (size_t half = 0; half < 2; ++half) {
      const __m256i bytes = load(digit, half);
      const __m256i legal = load(jumps, half);
      const __m256i products =
          _mm256_add_epi32(_mm256_madd_epi16(bytes & low_bytes, legal & low_bytes),
                           _mm256_madd_epi16(_mm256_srli_epi16(bytes, 8), _mm256_srli_epi16(legal, 8)));
      __m256i& arrived = reinterpret_cast<__m256i*>(&sums.arrived)[half];
      __m256i& onward = reinterpret_cast<__m256i*>(&sums.onward)[half];
      arrived = _mm256_add_epi32(arrived, _mm256_sad_epu8(bytes, _mm256_setzero_si256()));
      onward = _mm256_add_epi32(onward, products);
    }
  }

  [[PEGS_AVX2]] static int pack(const Digits& digits, u64 lanes, u8* out) {
    const auto packing = [&](int group) {
      return static_cast<long long>(kPackings[static_cast<u8>(lanes >> 8 * group)] |
                                    (group % 2 == 1 ? 8 * kEachByte : 0));
    };
    const __m256i low_packing = _mm256_setr_epi64x(packing(0), packing(1), packing(2), packing(3));
    const __m256i high_packing = _mm256_setr_epi64x(packing(4), packing(5), packing(6), packing(7));
    std::array<size_t, 9> before{};
    for (int group = 1; group <= 8; ++group) before[group] = count_bits(lanes << (64 - 8 * group));
    int width = 0;
    for (int digit = 0; digit < digits.width; ++digit, out += before[8]) {
      const __m256i low = _mm256_shuffle_epi8(load(digits.at[digit], 0), low_packing);
      const __m256i high = _mm256_shuffle_epi8(load(digits.at[digit], 1), high_packing);
      const auto store_two = [&](__m128i groups, int first) {
        _mm_storeu_si64(out + before[first], groups);
        _mm_storeu_si64(out + before[first + 1], _mm_unpackhi_epi64(groups, groups));
      };
      store_two(_mm256_castsi256_si128(low), 0);
      store_two(_mm256_extracti128_si256(low, 1), 2);
      store_two(_mm256_castsi256_si128(high), 4);
      store_two(_mm256_extracti128_si256(high, 1), 6);
      width = _mm256_testz_si256(low | high, low | high) == 0 ? digit + 1 : width;
    }
    return width;
  }
};

[[PEGS_AVX2, gnu::flatten]] void count(BlockWork& work) { count_rows<Avx2>(work); }
[[PEGS_AVX2, gnu::flatten]] void mark(BlockWork& work) { mark_rows<Avx2>(work); }

}  // namespace

std::optional<Kernel> avx2_kernel() {
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return std::nullopt;
  return Kernel{"avx2", count, mark};
}

}  // namespace pegs::blocks

#else

std::optional<pegs::blocks::Kernel> pegs::blocks::avx2_kernel() { return std::nullopt; }

#endif
