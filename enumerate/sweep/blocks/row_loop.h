// The loop over a block's rows, written once. Each kernel supplies the operations on 64 lanes and inlines
// this loop into a function that is compiled for its instruction set.
#pragma once

#include <concepts>

#include "enumerate/sweep/blocks/kernel.h"

namespace pegs::blocks {

inline constexpr u64 kEachByte = 0x0101010101010101;
inline constexpr u64 kBitOfByte = 0x8040201008040201;

// For each 8 lanes' mask, the shuffle that packs their bytes.
inline constexpr auto kPackings = [] {
  std::array<u64, 256> packings{};
  for (u32 mask = 0; mask < 256; ++mask) {
    packings[mask] = ~low_bits<u64>(8 * count_bits(mask));
    for (int place = 0; const int lane : SetBits(mask))
      packings[mask] |= static_cast<u64>(lane) << 8 * place++;
  }
  return packings;
}();

// A row's counts before packing: one vector for each digit.
struct Digits {
  std::array<LaneBytes, kMostDigits> at;
  int width;
};

template <class T>
concept LaneOperations = requires(T adder, const Target& target, Digits& digits, LaneBytes& bytes,
                                  DigitSums& sums, std::span<const LaneBytes> allowed_by_lanes,
                                  const JumpSet& allowed, u64 lanes, int digit_bits, u8* out) {
  // The lanes that the target's inflows reach.
  { T::reach(target) } -> std::same_as<u64>;
  // The same, and their counts, with every carry made. The top digit may be zero throughout.
  { adder.add(target, digit_bits, digits) } -> std::same_as<u64>;
  // Writes the number of legal jumps for each of `lanes` and zero elsewhere. Returns the lanes with any.
  { T::count_jumps(allowed_by_lanes, allowed, lanes, bytes) } -> std::same_as<u64>;
  // Adds a digit to `sums.arrived`, and the digit times the jumps to `sums.onward`.
  T::weigh(bytes, bytes, sums);
  // Writes the bytes of `lanes` side by side, digit after digit. Returns how many digits they need.
  { T::pack(digits, lanes, out) } -> std::same_as<int>;
};

// Starts to load what later inflows will read: first the row, and then, once that is here, its digits.
inline void prefetch_ahead(const Inflow& inflow) {
  const Inflow& soon = (&inflow)[kInflowsAhead / 2];
  start_loading((&inflow)[kInflowsAhead].row);
  start_loading(soon.map);
  start_loading(soon.row->digits());
  start_loading(soon.row->digits() + 64);
}

template <LaneOperations Lanes>
[[gnu::always_inline]] inline void count_rows(BlockWork& work) {
  Row* row = work.rows;
  u8* out = work.digits;
  u64 positions = 0;
  Lanes adder;
  Digits digits;    // NOLINT(*-member-init): `add` writes what is read.
  LaneBytes jumps;  // NOLINT(*-member-init)
  for (const Target& target : work.targets) {
    const u64 lanes = adder.add(target, work.digit_bits, digits) & target.keep;
    const JumpSet allowed = work.allowed_by_outer & work.legal_jumps->allowed_by_middle(target.middle);
    const u64 live =
        Lanes::count_jumps(work.legal_jumps->allowed_by_lanes(target.kind), allowed, lanes, jumps);
    const size_t count = count_bits(lanes);
    for (int digit = 0; digit < digits.width; ++digit)
      Lanes::weigh(digits.at[digit], jumps, work.sums[digit]);
    const int width = Lanes::pack(digits, lanes, out);
    for (const int lane : SetBits(lanes & ~live)) {
      ++work.end_positions;
      for (int digit = 0; digit < width; ++digit) work.sums[digit].ended += digits.at[digit].at[lane];
    }
    *row = {lanes, static_cast<u32>(out - work.digits), target.middle, target.kind, static_cast<u8>(width)};
    row += lanes != 0 ? 1 : 0;
    out += width * count;
    positions += count;
  }
  work.row_count = row - work.rows;
  work.digit_count = out - work.digits;
  work.positions = positions;
}

template <LaneOperations Lanes>
[[gnu::always_inline]] inline void mark_rows(BlockWork& work) {
  Row* row = work.rows;
  u64 positions = 0;
  for (const Target& target : work.targets) {
    const u64 lanes = Lanes::reach(target) & target.keep;
    *row = {lanes, 0, target.middle, target.kind, 0};
    row += lanes != 0 ? 1 : 0;
    positions += count_bits(lanes);
  }
  work.row_count = row - work.rows;
  work.positions = positions;
}

}  // namespace pegs::blocks
