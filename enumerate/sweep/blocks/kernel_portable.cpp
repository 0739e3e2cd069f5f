// The kernel in plain C++. It runs anywhere, and it is the one to read first.
#include <algorithm>

#include "enumerate/sweep/blocks/row_loop.h"

namespace pegs::blocks {
namespace {

constexpr u8 bits_in(u8 byte) {  // In a form that compilers vectorise.
  byte -= byte >> 1 & 0x55;
  byte = (byte & 0x33) + (byte >> 2 & 0x33);
  return (byte + (byte >> 4)) & 0x0f;
}

struct Portable {
  static u64 reach(const TargetRow& target) {
    u64 reached = 0;
    for (const auto [row, map] : target.addends()) {
      for (int lane = 0; lane < kLanes; ++lane) {
        const u8 source = map[lane];
        reached |= (row->lanes >> source % kLanes & static_cast<u64>(source != kNoLane)) << lane;
      }
    }
    return reached;
  }

  template <class CountLayout>
  static void add(const TargetRow& target, int digit_bits, CountLayout layout, Digits& digits) {
    digits.width = target.width + carry_digits(digit_bits) * layout.size();
    Sums sums;  // NOLINT(*-member-init)
    std::fill_n(sums.begin(), digits.width, std::array<u16, kLanes>{});
    for (const Addend& addend : target.addends()) add_addend(addend, layout, sums);

    for (int start_index = 0; start_index < layout.size(); ++start_index) {
      std::array<u16, kLanes> carry{};
      std::array<u8, kLanes> any{};
      for (int digit = start_index; digit < digits.width; digit += layout.size()) {
        for (int lane = 0; lane < kLanes; ++lane) {
          const u16 sum = sums[digit][lane] + carry[lane];
          any[lane] |= digits.at[digit].at[lane] = sum & low_bits<u32>(digit_bits);
          carry[lane] = sum >> digit_bits;
        }
      }
      digits.reached[start_index] = above_zero(any);
    }
  }

  static u64 count_jumps(std::span<const LaneBytes> allowed_by_lanes, const JumpSet& allowed, u64 lanes,
                         LaneBytes& jumps) {
    LaneBytes legal{};
    legal.at.fill(count_bits(allowed.others));
    for (size_t byte = 0; byte < allowed_by_lanes.size(); ++byte) {
      const auto elsewhere = static_cast<u8>(allowed.touching_lanes >> 8 * byte);
      for (int lane = 0; lane < kLanes; ++lane)
        legal.at[lane] += bits_in(allowed_by_lanes[byte].at[lane] & elsewhere);
    }
    jumps = {};
    for (const int lane : SetBits(lanes)) jumps.at[lane] = legal.at[lane];
    return above_zero(jumps.at);
  }

  static void add_to_sums(const LaneBytes& digit, const LaneBytes& jumps, DigitSums& sums) {
    u32 arrived = 0;
    u32 onward = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      arrived += digit.at[lane];
      onward += digit.at[lane] * jumps.at[lane];
    }
    // Spread out, so that a block's sums cannot overflow a word.
    sums.arrived[0] += arrived;
    for (u32& word : sums.onward) word += onward / 16;
    sums.onward[0] += onward % 16;
  }

  static int pack(const Digits& digits, u64 lanes, u8* out) {
    int width = 0;
    for (int digit = 0; digit < digits.width; ++digit) {
      u8 any = 0;
      for (const int lane : SetBits(lanes)) any |= * out++ = digits.at[digit].at[lane];
      if (any != 0) width = digit + 1;
    }
    return width;
  }

 private:
  using Sums = std::array<std::array<u16, kLanes>, kMostDigits>;

  template <class CountLayout>
  static void add_addend(const Addend& addend, CountLayout layout, Sums& sums) {
    prefetch_ahead(addend, layout);
    const LaneMap& map = layout.map_of(addend);
    const auto order = layout.order_of(addend);
    std::array<u8, kNoLane + 1> place_after{};  // One past each source lane's place in the packed row.
    u8 count = 0;
    for (const int lane : SetBits(addend.row->lanes)) place_after[lane] = ++count;

    std::array<u8, kLanes + 1> fed;  // NOLINT(*-member-init): the target lanes that receive a count.
    size_t fed_count = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      fed[fed_count] = lane;
      fed_count += place_after[map.at[lane]] != 0 ? 1 : 0;
    }
    const int width = addend.row->width;
    for (const u8 lane : std::span(fed).first(fed_count)) {
      const u8* source = addend.row->digits() + place_after[map.at[lane]] - 1;
      for (int digit = 0; digit < width; ++digit) sums[digit][lane] += source[order[digit] * count];
    }
  }

  static u64 above_zero(const std::array<u8, kLanes>& bytes) {
    u64 lanes = 0;
    for (int lane = 0; lane < kLanes; ++lane) lanes |= static_cast<u64>(bytes[lane] != 0) << lane;
    return lanes;
  }
};

}  // namespace

Kernel portable_kernel() { return {"portable", count_rows<Portable>, mark_rows<Portable>}; }

}  // namespace pegs::blocks
