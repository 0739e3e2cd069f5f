// The loop over a block's rows, written once. Each kernel supplies the operations on 64 lanes and inlines
// this loop into a function that is compiled for its instruction set.
#pragma once

#include <concepts>

#include "enumerate/sweep/blocks/kernel.h"

namespace pegs::blocks {

// A row's counts before packing: one vector for each digit.
struct Digits {
  std::array<LaneBytes, kMostDigits> at;
  int width;
  std::array<u64, kMostStarts> reached;  // The lanes that each start has reached.
};

// A kernel is compiled once for one count in a value and once for several, so that several starts do not slow
// the usual case.
struct OneCount {
  struct InOrder {
    size_t operator[](int digit) const { return digit; }
  };

  static constexpr int size() { return 1; }
  static const LaneMap& map_of(const Addend& addend) { return *reinterpret_cast<const LaneMap*>(addend.map); }
  static InOrder order_of(const Addend& /*addend*/) { return {}; }
};

struct SeveralCounts {
  static size_t symmetry_of(const Addend& addend) {
    return reinterpret_cast<std::uintptr_t>(addend.map) % alignof(LaneMap);
  }

  int size() const { return count; }
  static const LaneMap& map_of(const Addend& addend) {
    return *reinterpret_cast<const LaneMap*>(addend.map - symmetry_of(addend));
  }
  const u8* order_of(const Addend& addend) const { return start_layout->order(symmetry_of(addend)); }

  const StartLayout* start_layout;
  int count;
};

template <class T>
concept LaneOperations = requires(T adder, const TargetRow& target, Digits& digits, LaneBytes& bytes,
                                  DigitSums& sums, std::span<const LaneBytes> allowed_by_lanes,
                                  const JumpSet& allowed, u64 lanes, int digit_bits, u8* out) {
  // The lanes that the target's addends reach.
  { T::reach(target) } -> std::same_as<u64>;
  // Their counts, with every carry made. The top digits may be zero throughout.
  adder.add(target, digit_bits, OneCount(), digits);
  // Writes the number of legal jumps for each of `lanes` and zero elsewhere. Returns the lanes with any.
  { T::count_jumps(allowed_by_lanes, allowed, lanes, bytes) } -> std::same_as<u64>;
  // Adds a digit to `sums.arrived`, and the digit times the jumps to `sums.onward`.
  T::add_to_sums(bytes, bytes, sums);
  // Writes the bytes of `lanes` side by side, digit after digit. Returns how many digits they need.
  { T::pack(digits, lanes, out) } -> std::same_as<int>;
};

// Fewer than 256 jumps lead to a position, so a sum outgrows its terms by at most this many digits.
constexpr int carry_digits(int digit_bits) { return digit_bits == 8 ? 1 : (7 + digit_bits) / digit_bits; }

// Starts to load what later addends will read: first the row, and then, once that is here, its digits.
template <class CountLayout>
void prefetch_ahead(const Addend& addend, CountLayout layout) {
  const Addend& soon = (&addend)[kAddendsAhead / 2];
  start_loading((&addend)[kAddendsAhead].row);
  start_loading(soon.map);
  for (size_t line = 0; line < 2 * static_cast<size_t>(layout.size()); line += 2) {
    start_loading(soon.row->digits() + 64 * line);
    start_loading(soon.row->digits() + 64 * line + 64);
  }
}

// Long division of every lane by its legal jumps, in floats so that it vectorises. They are exact for numbers
// this small. A quotient's lowest bit is set, since zero would mean that the position was not reached.
[[gnu::always_inline]] inline void divide_among_jumps(Digits& digits, const LaneBytes& jumps,
                                                      int digit_bits) {
  const auto base = static_cast<float>(1 << digit_bits);
  std::array<float, kLanes> divisors;  // NOLINT(*-member-init)
  std::array<float, kLanes> inverses;  // NOLINT(*-member-init)
  std::array<float, kLanes> rests{};
  for (int lane = 0; lane < kLanes; ++lane) {
    divisors[lane] = std::max<u8>(jumps.at[lane], 1);
    inverses[lane] = 1 / divisors[lane];
  }
  for (int digit = digits.width; digit-- > 0;) {
    for (int lane = 0; lane < kLanes; ++lane) {
      const float dividend = rests[lane] * base + static_cast<float>(digits.at[digit].at[lane]);
      const auto quotient =
          static_cast<int>((dividend + 0.5F) * inverses[lane]);  // NOLINT(*-incorrect-roundings)
      rests[lane] = dividend - static_cast<float>(quotient) * divisors[lane];
      digits.at[digit].at[lane] = static_cast<u8>(quotient);
    }
  }
  for (int lane = 0; lane < kLanes; ++lane) digits.at[0].at[lane] |= jumps.at[lane] > 1 ? 1 : 0;
}

// `arrived` is summed before the division by the legal jumps, and `onward` after it.
template <LaneOperations Lanes>
[[gnu::always_inline]] inline void add_probability_sums(Digits& digits, const LaneBytes& jumps,
                                                        BlockWork& work) {
  for (int digit = 0; digit < digits.width; ++digit)
    Lanes::add_to_sums(digits.at[digit], {}, work.sums[digit]);
  divide_among_jumps(digits, jumps, work.digit_bits);
  for (int digit = 0; digit < digits.width; ++digit) {
    const auto arrived = work.sums[digit].arrived;
    Lanes::add_to_sums(digits.at[digit], jumps, work.sums[digit]);
    work.sums[digit].arrived = arrived;
  }
}

template <LaneOperations Lanes, class CountLayout>
[[gnu::always_inline]] inline void count_rows_of(const CountLayout layout, BlockWork& work) {
  constexpr bool kSeveral = std::same_as<CountLayout, SeveralCounts>;
  Row* row = work.rows;
  u8* out = work.digits;
  u64 positions = 0;
  Lanes adder;
  Digits digits;    // NOLINT(*-member-init): `add` writes what is read.
  LaneBytes jumps;  // NOLINT(*-member-init)
  for (const TargetRow& target : work.targets) {
    adder.add(target, work.digit_bits, layout, digits);
    u64 lanes = 0;
    for (int start_index = 0; start_index < layout.size(); ++start_index)
      lanes |= digits.reached[start_index] & target.keep;
    const JumpSet allowed = work.allowed_by_outer & work.legal_jumps->allowed_by_middle(target.middle);
    const u64 live =
        Lanes::count_jumps(work.legal_jumps->allowed_by_lanes(target.lane_set), allowed, lanes, jumps);
    if constexpr (kSeveral) work.lanes_by_start[row - work.rows] = {digits.reached, live};
    const size_t count = count_bits(lanes);
    if (!kSeveral && work.probabilities) {
      add_probability_sums<Lanes>(digits, jumps, work);
    } else {
      for (int digit = 0; digit < digits.width; ++digit)
        Lanes::add_to_sums(digits.at[digit], jumps, work.sums[digit]);
    }
    const int width = (Lanes::pack(digits, lanes, out) + layout.size() - 1) / layout.size() * layout.size();
    for (const int lane : SetBits(lanes & ~live)) {
      ++work.end_positions;
      for (int digit = 0; digit < width; ++digit) work.sums[digit].ended += digits.at[digit].at[lane];
    }
    *row = {lanes, static_cast<u32>(out - work.digits), target.middle, target.lane_set,
            static_cast<u8>(width)};
    row += lanes != 0 ? 1 : 0;
    out += width * count;
    positions += count;
  }
  work.row_count = row - work.rows;
  work.digit_count = out - work.digits;
  work.positions = positions;
}

template <LaneOperations Lanes>
[[gnu::always_inline]] inline void count_rows(BlockWork& work) {
  if (work.start_layout == nullptr) return count_rows_of<Lanes>(OneCount(), work);
  count_rows_of<Lanes>(SeveralCounts{work.start_layout, work.start_layout->size()}, work);
}

template <LaneOperations Lanes>
[[gnu::always_inline]] inline void mark_rows(BlockWork& work) {
  Row* row = work.rows;
  u64 positions = 0;
  for (const TargetRow& target : work.targets) {
    const u64 lanes = Lanes::reach(target) & target.keep;
    *row = {lanes, 0, target.middle, target.lane_set, 0};
    row += lanes != 0 ? 1 : 0;
    positions += count_bits(lanes);
  }
  work.row_count = row - work.rows;
  work.positions = positions;
}

}  // namespace pegs::blocks
