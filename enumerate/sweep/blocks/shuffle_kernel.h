// The kernel for AVX2, SSSE3 and NEON, written once with the compiler's vector types. A row takes several
// registers, and a shuffle reaches only 16 source bytes, so a packed source row is read 16 counts at a time.
//
// The file that includes this one first defines PEGS_VECTOR_BYTES, and PEGS_TARGET as the attribute for its
// instruction set. It then defines the operations that are declared below.
#pragma once

#include <cstring>

#include "enumerate/sweep/blocks/row_loop.h"

namespace pegs::blocks {
namespace {

constexpr size_t kVector = PEGS_VECTOR_BYTES;
constexpr size_t kVectorsInRow = kLanes / kVector;

// The same bytes as numbers of each size. Little-endian, like the rest of a block.
using Bytes [[gnu::vector_size(kVector)]] = u8;
using Pairs [[gnu::vector_size(kVector)]] = u16;
using Quads [[gnu::vector_size(kVector)]] = u32;
using Words [[gnu::vector_size(kVector)]] = u64;

// These four treat each 16 bytes of a vector separately, and `load_16` gives each the same bytes.
[[PEGS_TARGET]] Bytes load_16(const u8* bytes);
[[PEGS_TARGET]] Bytes pick(Bytes table, Bytes indices);  // By an index's low 4 bits; 0 if its top bit is set.
[[PEGS_TARGET]] Bytes interleave_first_8(Bytes left, Bytes right);
template <int kPlaces>
[[PEGS_TARGET]] Bytes moved_up(Bytes bytes);  // Zeros come in.

[[PEGS_TARGET]] Bytes add_saturating(Bytes left, Bytes right);
[[PEGS_TARGET]] u32 nonzero_bytes(Bytes bytes);  // A bit for each.
[[PEGS_TARGET]] void add_digit_to_sums(const LaneBytes& digit, const LaneBytes& jumps, DigitSums& sums);

constexpr u64 kEachByte = 0x0101010101010101;
constexpr u64 kBitOfByte = 0x8040201008040201;

// For each 8 lanes' mask, the shuffle that packs their bytes.
constexpr auto kPackings = [] {
  std::array<u64, 256> packings{};
  for (u32 mask = 0; mask < 256; ++mask) {
    packings[mask] = ~low_bits<u64>(8 * count_bits(mask));
    for (int place = 0; const int lane : SetBits(mask))
      packings[mask] |= static_cast<u64>(lane) << 8 * place++;
  }
  return packings;
}();

const Bytes* vectors_of(const LaneBytes& row) { return reinterpret_cast<const Bytes*>(&row); }
Bytes* vectors_of(LaneBytes& row) { return reinterpret_cast<Bytes*>(&row); }

[[PEGS_TARGET]] Bytes repeat(u64 word) { return Bytes(Words{} + word); }

[[PEGS_TARGET]] Bytes bits_in_nibbles(Bytes nibbles) {
  static constexpr std::array<u8, 16> kBits{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  return pick(load_16(kBits.data()), nibbles);
}

[[PEGS_TARGET]] u64 nonzero_lanes(const std::array<Bytes, kVectorsInRow>& row) {
  u64 lanes = 0;
  for (size_t index = 0; index < kVectorsInRow; ++index)
    lanes |= u64{nonzero_bytes(row[index])} << kVector * index;
  return lanes;
}

// Finds where each of a source row's lanes lies among its packed counts, from its lanes in groups of four.
class Packing {
 public:
  [[PEGS_TARGET]] explicit Packing(const u64& lanes)
      : bits_(interleave_first_8(repeat(lanes), Bytes(Pairs(repeat(lanes)) >> 4)) & 15),
        before_(moved_up<1>(bits_in_nibbles(bits_))) {
    before_ += moved_up<1>(before_);
    before_ += moved_up<2>(before_);
    before_ += moved_up<4>(before_);
    before_ += moved_up<8>(before_);
  }

  // 0xff for a lane that was not reached, and for kNoLane.
  [[PEGS_TARGET]] Bytes places_of(Bytes lanes) const {
    const Bytes group = Bytes(Pairs(lanes) >> 2) & 15;
    const Bytes bits = pick(bits_, group);
    const Bytes within = bits_in_nibbles(bits & pick(repeat(0x0703010007030100), lanes));
    return (pick(before_, group) + within) | Bytes((bits & pick(repeat(0x0804020108040201), lanes)) == 0);
  }

 private:
  Bytes bits_;    // For each group, its four bits.
  Bytes before_;  // For each group, how many lanes are set before it.
};

class ShuffleKernel {
 public:
  [[PEGS_TARGET]] static u64 reach(const TargetRow& target) {
    std::array<Bytes, kVectorsInRow> reached{};
    for (const Addend& addend : target.addends()) {
      for (size_t index = 0; index < kVectorsInRow; ++index) {
        const Bytes lanes = vectors_of(OneCount::map_of(addend))[index];
        reached[index] |= pick(repeat(addend.row->lanes), lanes >> 3) & pick(repeat(kBitOfByte), lanes);
      }
    }
    return nonzero_lanes(reached);
  }

  // A short row takes fewer vectors.
  template <size_t kVectors = kVectorsInRow / 2, class CountLayout>
  [[PEGS_TARGET]] void add(const TargetRow& target, int digit_bits, CountLayout layout, Digits& digits) {
    if constexpr (kVectors < kVectorsInRow) {
      if (target.lane_count > kVectors * kVector)
        return add<kVectors + 1>(target, digit_bits, layout, digits);
    }
    for (const Addend& addend : target.addends()) add_addend<kVectors>(addend, layout);
    digits.width = target.width + carry_digits(digit_bits) * layout.size();
    for (int start_index = 0; start_index < layout.size(); ++start_index)
      digits.reached[start_index] = carry<kVectors>(start_index, layout.size(), digit_bits, digits);
  }

  [[PEGS_TARGET]] static u64 count_jumps(std::span<const LaneBytes> allowed_by_lanes, const JumpSet& allowed,
                                         u64 lanes, LaneBytes& jumps) {
    std::array<Bytes, kVectorsInRow> legal{};
    for (Bytes& some : legal) some += static_cast<u8>(count_bits(allowed.others));
    const u8* elsewhere = reinterpret_cast<const u8*>(&allowed.touching_lanes);
    for (const LaneBytes& here : allowed_by_lanes) {
      const Bytes mask = Bytes{} + *elsewhere++;
      for (size_t index = 0; index < kVectorsInRow; ++index) {
        const Bytes both = vectors_of(here)[index] & mask;
        legal[index] += bits_in_nibbles(both & 15) + bits_in_nibbles(both >> 4);
      }
    }
    for (size_t index = 0; index < kVectorsInRow; ++index) {
      Words byte_of_lane{};
      for (size_t word = 0; word < kWords; ++word) byte_of_lane[word] = (index * kWords + word) * kEachByte;
      const Bytes kept = pick(repeat(lanes), Bytes(byte_of_lane)) & repeat(kBitOfByte);
      vectors_of(jumps)[index] = legal[index] &= ~Bytes(kept == 0);
    }
    return nonzero_lanes(legal);
  }

  static constexpr auto& add_to_sums = add_digit_to_sums;

  // Packs each 8 lanes by themselves, and stores them over the unused bytes of the 8 before.
  [[PEGS_TARGET]] static int pack(const Digits& digits, u64 lanes, u8* out) {
    std::array<size_t, 9> before{};
    for (size_t group = 1; group <= 8; ++group) before[group] = count_bits(lanes << (64 - 8 * group));
    std::array<Words, kVectorsInRow> packings{};
    for (size_t index = 0; index < kVectorsInRow; ++index) {
      Words packing{};
      for (size_t word = 0; word < kWords; ++word)
        packing[word] =
            kPackings[static_cast<u8>(lanes >> 8 * (index * kWords + word))] | word % 2 * 8 * kEachByte;
      packings[index] = packing;
    }
    int width = 0;
    for (int digit = 0; digit < digits.width; ++digit, out += before[8]) {
      Bytes any{};
      for (size_t index = 0; index < kVectorsInRow; ++index) {
        const Bytes packed = pick(vectors_of(digits.at[digit])[index], Bytes(packings[index]));
        for (size_t word = 0; word < kWords; ++word) {
          const u64 group = Words(packed)[word];
          std::memcpy(out + before[index * kWords + word], &group, sizeof group);
        }
        any |= packed;
      }
      width = nonzero_bytes(any) != 0 ? digit + 1 : width;
    }
    return width;
  }

 private:
  static constexpr size_t kWords = kVector / sizeof(u64);

  // Sums of bytes in pairs: whole pairs, which may wrap, and their high bytes alone.
  struct Sum {
    Pairs all, odd;
  };

  template <size_t kVectors, class CountLayout>
  [[PEGS_TARGET]] void add_addend(const Addend& addend, CountLayout layout) {
    prefetch_ahead(addend, layout);
    const Row row = *addend.row;
    const u8* const packed = addend.row->digits();
    const size_t count = count_bits(row.lanes);
    const Packing packing(addend.row->lanes);
    std::array<Bytes, kVectors> places;  // NOLINT(*-member-init)
    for (size_t index = 0; index < kVectors; ++index)
      places[index] = packing.places_of(vectors_of(layout.map_of(addend))[index]);
    add_32_counts(packed, count, row.width, layout.order_of(addend), places);
    if (count <= 32) return;
    for (Bytes& some : places) some -= 32;
    add_32_counts(packed + 32, count, row.width, layout.order_of(addend), places);
  }

  // Adds the 32 bytes from `packed` on, and the same ones of every further digit.
  template <size_t kVectors, class DigitOrder>
  [[PEGS_TARGET]] void add_32_counts(const u8* packed, size_t stride, int width, DigitOrder order,
                                     const std::array<Bytes, kVectors>& places) {
    const Bytes beyond = Bytes{} + 0x70;  // Sets the top bit, which selects zero, from place 16 on.
    std::array<Bytes, kVectors> in_first, in_second;  // NOLINT(*-member-init)
    for (size_t index = 0; index < kVectors; ++index) {
      in_first[index] = add_saturating(places[index], beyond);
      in_second[index] = add_saturating(places[index] - 16, beyond);
    }
    int digit = 0;
    do {
      const Bytes first = load_16(packed + order[digit] * stride);
      const Bytes second = load_16(packed + order[digit] * stride + 16);
      for (size_t index = 0; index < kVectors; ++index) {
        const auto pairs = Pairs(pick(first, in_first[index]) | pick(second, in_second[index]));
        sums_[digit][index].all += pairs;
        sums_[digit][index].odd += pairs >> 8;
      }
    } while (++digit != width);
  }

  // Turns one start's sums into digits, and clears them. Returns the lanes that are not zero.
  template <size_t kVectors>
  [[PEGS_TARGET]] u64 carry(int start_index, int start_count, int digit_bits, Digits& digits) {
    const Pairs digit_mask = Pairs{} + low_bits<u16>(digit_bits);
    std::array<Pairs, kVectors> even{}, odd{};
    std::array<Bytes, kVectorsInRow> any{};
    for (int digit = start_index, width = digits.width; digit < width; digit += start_count) {
      Bytes* const out = vectors_of(digits.at[digit]);
      for (size_t index = kVectors; index < kVectorsInRow; ++index) out[index] = Bytes{};
      for (size_t index = 0; index < kVectors; ++index) {
        Sum& sum = sums_[digit][index];
        even[index] += sum.all - (sum.odd << 8);
        odd[index] += sum.odd;
        sum.all = sum.odd = Pairs{};
        any[index] |= out[index] = Bytes((even[index] & digit_mask) | (odd[index] & digit_mask) << 8);
        even[index] >>= digit_bits;
        odd[index] >>= digit_bits;
      }
    }
    return nonzero_lanes(any);
  }

  std::array<std::array<Sum, kVectorsInRow>, kMostDigits> sums_{};  // All zero between rows.
};

[[PEGS_TARGET, gnu::flatten]] void count(BlockWork& work) { count_rows<ShuffleKernel>(work); }
[[PEGS_TARGET, gnu::flatten]] void mark(BlockWork& work) { mark_rows<ShuffleKernel>(work); }

}  // namespace
}  // namespace pegs::blocks
