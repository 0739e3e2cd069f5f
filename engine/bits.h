// Fixed-width integers, and the few bit operations that <bit> lacks for 128 bits.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace pegs {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
__extension__ using u128 = unsigned __int128;
using std::size_t;

template <class Word>
constexpr Word bit(int index) {
  return Word{1} << index;
}

template <class Word>
constexpr Word low_bits(int count) {
  return count >= static_cast<int>(8 * sizeof(Word)) ? ~Word{0} : bit<Word>(count) - 1;
}

template <class Word>
constexpr int count_bits(Word word) {
  if constexpr (sizeof(Word) > sizeof(u64)) {
    return std::popcount(static_cast<u64>(word)) + std::popcount(static_cast<u64>(word >> 64));
  } else {
    return std::popcount(word);
  }
}

// The word must not be zero.
template <class Word>
constexpr int lowest_bit(Word word) {
  const auto low = static_cast<u64>(word);
  if constexpr (sizeof(Word) > sizeof(u64)) {
    const u64 in_high = -static_cast<u64>(low == 0);  // A mask, since a branch here is unpredictable.
    return __builtin_ctzll(low | (static_cast<u64>(word >> 64) & in_high)) + static_cast<int>(in_high & 64);
  } else {
    return __builtin_ctzll(low);
  }
}

// One bit for each of eight bytes that are 0 or 1. The multiplication moves them all into the top byte.
constexpr u64 bytes_to_bits(u64 bytes) { return bytes * 0x0102040810204080 >> 56; }

// The indices of a word's set bits, lowest first: `for (int index : SetBits(word))`.
template <class Word>
class SetBits {
 public:
  constexpr explicit SetBits(Word word) : word_(word) {}

  constexpr SetBits begin() const { return *this; }
  constexpr SetBits end() const { return SetBits(0); }
  constexpr int operator*() const { return lowest_bit(word_); }
  constexpr void operator++() { word_ &= word_ - 1; }
  constexpr bool operator==(const SetBits&) const = default;

 private:
  Word word_;
};

enum class Load { kRead, kReadLater, kWrite };

// A prefetch. GCC takes a function that does nothing else for one without effect, and drops the calls to it.
// The empty statement prevents that.
template <Load kUse = Load::kRead>
[[gnu::always_inline]] inline void start_loading(const void* address) {
  __builtin_prefetch(address, kUse == Load::kWrite ? 1 : 0, kUse == Load::kReadLater ? 2 : 3);
  asm volatile("");
}

// Starts to load `address_of(item)` for each item. The addresses are worked out first, so that nothing comes
// between the prefetches and as many as possible are in flight.
template <Load kUse = Load::kRead, class Items, class AddressOf>
[[gnu::noinline]] void start_loading_all(const Items& items, AddressOf address_of) {
  std::array<const void*, 128> addresses;  // NOLINT(*-member-init)
  for (size_t first = 0; first < items.size(); first += addresses.size()) {
    const size_t count = std::min(addresses.size(), items.size() - first);
    for (size_t index = 0; index < count; ++index) addresses[index] = address_of(items[first + index]);
    for (size_t index = 0; index < count; ++index) start_loading<kUse>(addresses[index]);
  }
}

constexpr double ways_to_choose(int all, int some) {
  double ways = 1;
  for (int taken = 0; taken < some; ++taken) ways = ways * (all - taken) / (taken + 1);
  return ways;
}

constexpr size_t divide_up(size_t value, size_t unit) { return (value + unit - 1) / unit; }
constexpr size_t round_up(size_t value, size_t unit) { return divide_up(value, unit) * unit; }

}  // namespace pegs
