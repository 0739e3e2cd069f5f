// The kernel for 128-bit vectors: NEON on Arm, and SSSE3 on an x86 without AVX2. A row is up to four
// registers, and a shuffle reaches only 16 source bytes, so a packed source row is taken 16 counts at a time.
#include <cstring>

#include "enumerate/sweep/blocks/row_loop.h"
#include "enumerate/sweep/blocks/vector128.h"

#ifdef PEGS_SIMD128

namespace pegs::blocks {
namespace {

using namespace vector128;  // NOLINT(google-build-using-namespace)

constexpr size_t kVector = sizeof(Bytes);
constexpr size_t kVectorsInRow = kLanes / kVector;

Bytes vector_of(const LaneBytes& bytes, size_t index) {
  return reinterpret_cast<const Bytes*>(&bytes)[index];
}
Bytes& vector_of(LaneBytes& bytes, size_t index) { return reinterpret_cast<Bytes*>(&bytes)[index]; }
Bytes twice(u64 word) { return Bytes(Words{word, word}); }
u64 above_zero(Bytes bytes, size_t index) { return u64{zeros(bytes) ^ 0xffff} << kVector * index; }

Bytes unaligned(const u8* first) {
  Bytes bytes{};
  std::memcpy(&bytes, first, kVector);
  return bytes;
}

// Each byte moves this many places up, and zeros come in.
template <int kPlaces>
Bytes moved_up(Bytes bytes) {
  return [&]<int... kIndex>(std::integer_sequence<int, kIndex...>) {
    return __builtin_shufflevector(Bytes{}, bytes, (16 + kIndex - kPlaces)...);
  }(std::make_integer_sequence<int, 16>());
}

[[PEGS_SIMD128]] Bytes bits_in_nibbles(Bytes nibbles) {
  return pick(Bytes{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4}, nibbles);
}

// Finds where each of a source row's lanes lies among its packed counts, from its lanes in groups of four.
class Packing {
 public:
  [[PEGS_SIMD128]] explicit Packing(u64 lanes)
      : bits_(__builtin_shufflevector(twice(lanes), twice(lanes >> 4), 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5,
                                      21, 6, 22, 7, 23) &
              15),
        before_(moved_up<1>(bits_in_nibbles(bits_))) {
    before_ += moved_up<1>(before_);
    before_ += moved_up<2>(before_);
    before_ += moved_up<4>(before_);
    before_ += moved_up<8>(before_);
  }

  // 0xff for a lane that was not reached, and for kNoLane.
  [[PEGS_SIMD128]] Bytes places_of(Bytes lanes) const {
    const Bytes group = lanes >> 2;
    const Bytes bits = pick(bits_, group);
    const Bytes within = bits_in_nibbles(bits & pick(twice(0x0703010007030100), lanes));
    return (pick(before_, group) + within) | Bytes((bits & pick(twice(0x0804020108040201), lanes)) == 0);
  }

 private:
  Bytes bits_;
  Bytes before_;
};

class Simd128 {
 public:
  [[PEGS_SIMD128]] static u64 reach(const TargetRow& target) {
    std::array<Bytes, kVectorsInRow> reached{};
    for (const Inflow& inflow : target.inflows()) {
      for (size_t index = 0; index < kVectorsInRow; ++index) {
        const Bytes lanes = vector_of(OneCount::map_of(inflow), index);
        reached[index] |= pick(twice(inflow.row->lanes), lanes >> 3) & pick(twice(kBitOfByte), lanes);
      }
    }
    return above_zero_in(reached);
  }

  template <class CountLayout>
  [[PEGS_SIMD128]] void add(const TargetRow& target, int digit_bits, CountLayout layout, Digits& digits) {
    if (target.lane_count <= 2 * kVector) return add_vectors<2>(target, digit_bits, layout, digits);
    if (target.lane_count <= 3 * kVector) return add_vectors<3>(target, digit_bits, layout, digits);
    add_vectors<4>(target, digit_bits, layout, digits);
  }

  [[PEGS_SIMD128]] static u64 count_jumps(std::span<const LaneBytes> allowed_by_lanes, const JumpSet& allowed,
                                          u64 lanes, LaneBytes& jumps) {
    std::array<Bytes, kVectorsInRow> legal{};
    legal.fill(Bytes{} + static_cast<u8>(count_bits(allowed.others)));
    for (u128 elsewhere = allowed.touching_lanes; const LaneBytes& here : allowed_by_lanes) {
      const Bytes mask = Bytes{} + static_cast<u8>(std::exchange(elsewhere, elsewhere >> 8));
      for (size_t index = 0; index < kVectorsInRow; ++index) {
        const Bytes both = vector_of(here, index) & mask;
        legal[index] += bits_in_nibbles(both & 15) + bits_in_nibbles(both >> 4);
      }
    }
    for (size_t index = 0; index < kVectorsInRow; ++index) {
      const Bytes kept =
          pick(twice(lanes >> kVector * index), Bytes(Words{0, kEachByte})) & twice(kBitOfByte);
      vector_of(jumps, index) = legal[index] &= ~Bytes(kept == 0);
    }
    return above_zero_in(legal);
  }

  // A position has fewer than 128 jumps, so two products fit 16 bits.
  static void add_to_sums(const LaneBytes& digit, const LaneBytes& jumps, DigitSums& sums) {
    const auto widened = [](Pairs pairs) { return (Quads(pairs) & 0xffff) + (Quads(pairs) >> 16); };
    Pairs arrived{};
    for (size_t index = 0; index < kVectorsInRow; ++index) {
      const auto bytes = Pairs(vector_of(digit, index));
      const auto legal = Pairs(vector_of(jumps, index));
      arrived += (bytes & 0xff) + (bytes >> 8);
      reinterpret_cast<Quads*>(&sums.onward)[index] +=
          widened((bytes & 0xff) * (legal & 0xff) + (bytes >> 8) * (legal >> 8));
    }
    reinterpret_cast<Quads*>(&sums.arrived)[0] += widened(arrived);
  }

  [[PEGS_SIMD128]] static int pack(const Digits& digits, u64 lanes, u8* out) {
    std::array<size_t, 9> before{};
    for (int group = 1; group <= 8; ++group) before[group] = count_bits(lanes << (64 - 8 * group));
    std::array<Bytes, kVectorsInRow> packings{};
    for (size_t index = 0; index < kVectorsInRow; ++index) {
      const auto own = static_cast<u16>(lanes >> kVector * index);
      packings[index] = Bytes(Words{kPackings[own & 0xff], kPackings[own >> 8] | 8 * kEachByte});
    }
    int width = 0;
    for (int digit = 0; digit < digits.width; ++digit, out += before[8]) {
      Bytes any{};
      for (size_t index = 0; index < kVectorsInRow; ++index) {
        const Bytes packed = pick(vector_of(digits.at[digit], index), packings[index]);
        const std::array<u64, 2> groups{Words(packed)[0], Words(packed)[1]};
        for (size_t half = 0; half < 2; ++half)
          std::memcpy(out + before[2 * index + half], &groups[half], sizeof(u64));
        any |= packed;
      }
      width = zeros(any) != 0xffff ? digit + 1 : width;
    }
    return width;
  }

 private:
  // Sums of bytes in pairs: whole pairs, which may wrap, and their high bytes alone.
  struct Sum {
    Pairs all, odd;
  };
  using RowSum = std::array<Sum, kVectorsInRow>;

  static u64 above_zero_in(const std::array<Bytes, kVectorsInRow>& row) {
    return above_zero(row[0], 0) | above_zero(row[1], 1) | above_zero(row[2], 2) | above_zero(row[3], 3);
  }

  // Adds the 32 counts from `packed` on, and the same ones of every further digit.
  template <size_t kVectors, class DigitOrder>
  [[PEGS_SIMD128]] void add_pieces(const u8* packed, size_t stride, int width, DigitOrder order,
                                   const std::array<Bytes, kVectors>& places) {
    std::array<std::array<Bytes, 2>, kVectors> indices;  // NOLINT(*-member-init)
    for (size_t index = 0; index < kVectors; ++index) {
      for (size_t piece = 0; piece < 2; ++piece)  // From place 16 on, this sets the top bit.
        indices[index][piece] =
            add_saturating(places[index] - static_cast<u8>(kVector * piece), Bytes{} + 0x70);
    }
    for (int digit = 0; digit < width; ++digit) {
      const u8* const first = packed + order[digit] * stride;
      for (size_t index = 0; index < kVectors; ++index) {
        const Bytes bytes =
            pick(unaligned(first), indices[index][0]) | pick(unaligned(first + kVector), indices[index][1]);
        sums_[digit][index].all += Pairs(bytes);
        sums_[digit][index].odd += Pairs(bytes) >> 8;
      }
    }
  }

  template <size_t kVectors, class CountLayout>
  [[PEGS_SIMD128]] void add_inflow(const Inflow& inflow, CountLayout layout) {
    prefetch_ahead(inflow, layout);
    const Row row = *inflow.row;
    const size_t count = count_bits(row.lanes);
    const Packing packing(row.lanes);
    std::array<Bytes, kVectors> places;  // NOLINT(*-member-init)
    for (size_t index = 0; index < kVectors; ++index)
      places[index] = packing.places_of(vector_of(layout.map_of(inflow), index));
    add_pieces(inflow.row->digits(), count, row.width, layout.order_of(inflow), places);
    if (count <= 2 * kVector) return;
    for (Bytes& some : places) some -= u8{2 * kVector};
    add_pieces(inflow.row->digits() + 2 * kVector, count, row.width, layout.order_of(inflow), places);
  }

  template <size_t kVectors, class CountLayout>
  [[PEGS_SIMD128]] void add_vectors(const TargetRow& target, int digit_bits, CountLayout layout,
                                    Digits& digits) {
    for (const Inflow& inflow : target.inflows()) add_inflow<kVectors>(inflow, layout);
    const int width = digits.width = target.width + carry_digits(digit_bits) * layout.size();
    const Pairs digit_mask = Pairs{} + low_bits<u16>(digit_bits);
    for (int start_index = 0; start_index < layout.size(); ++start_index) {
      std::array<Pairs, kVectors> even{};
      std::array<Pairs, kVectors> odd{};
      std::array<Bytes, kVectorsInRow> any{};
      for (int digit = start_index; digit < width; digit += layout.size()) {
        for (size_t index = kVectors; index < kVectorsInRow; ++index)
          vector_of(digits.at[digit], index) = Bytes{};
        for (size_t index = 0; index < kVectors; ++index) {
          Sum& sum = sums_[digit][index];
          even[index] += sum.all - (sum.odd << 8);
          odd[index] += sum.odd;
          sum.all = sum.odd = Pairs{};
          any[index] |= vector_of(digits.at[digit], index) =
              Bytes((even[index] & digit_mask) | (odd[index] & digit_mask) << 8);
          even[index] >>= digit_bits;
          odd[index] >>= digit_bits;
        }
      }
      digits.reached[start_index] = above_zero_in(any);
    }
  }

  std::array<RowSum, kMostDigits> sums_{};  // All zero between rows.
};

[[PEGS_SIMD128, gnu::flatten]] void count(BlockWork& work) { count_rows<Simd128>(work); }
[[PEGS_SIMD128, gnu::flatten]] void mark(BlockWork& work) { mark_rows<Simd128>(work); }

}  // namespace

std::optional<Kernel> simd128_kernel() {
  return supported() ? std::optional(Kernel{"simd128", count, mark}) : std::nullopt;
}

}  // namespace pegs::blocks

#else

std::optional<pegs::blocks::Kernel> pegs::blocks::simd128_kernel() { return std::nullopt; }

#endif
