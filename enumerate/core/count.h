// An exact count of any size, in one machine word.
//
// A memo holds millions of counts and nearly all are small, so a big-number type in every slot would
// quadruple it. Below 2^63 the word is the value; above, it owns a big number on the heap.
#pragma once

#include <algorithm>
#include <compare>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "engine/bits.h"

namespace pegs {

class Count {
 public:
  Count() = default;
  Count(u64 value) : word_(value < kBig ? value : widen(value)) {}  // NOLINT(*-explicit-*): it is a number.
  Count(const Count& other) : word_(other.is_big() ? other.clone() : other.word_) {}
  Count(Count&& other) noexcept : word_(std::exchange(other.word_, 0)) {}
  Count& operator=(Count other) noexcept {
    std::swap(word_, other.word_);
    return *this;
  }
  ~Count() {
    if (is_big()) destroy();
  }

  // From decimal digits and nothing else.
  static std::optional<Count> parse(std::string_view digits);
  friend std::istream& operator>>(std::istream& text, Count& count);
  std::string decimal() const;
  u64 saturated() const { return std::min(word_, kBig); }  // The count, or 2^63 if it is that or more.
  size_t heap_bytes() const { return is_big() ? big_bytes() : 0; }

  [[gnu::always_inline]] Count& operator+=(const Count& other) {
    const u64 sum = word_ + other.word_;
    if ((word_ | other.word_ | sum) >= kBig) [[unlikely]]
      return add_big(other);
    word_ = sum;
    return *this;
  }
  [[gnu::always_inline]] Count& operator+=(u64 other) {
    const u64 sum = word_ + other;
    if ((word_ | other | sum) >= kBig) [[unlikely]]
      return add_big(other);
    word_ = sum;
    return *this;
  }
  friend Count operator+(Count left, const Count& right) {
    left += right;
    return left;
  }
  Count operator*(const Count& other) const;
  Count operator<<(int bits) const;

  Count divided_by(u64 divisor) const;  // Rounded down.

  u64 remainder(u64 divisor) const;

  // For a division by the size of an orbit. Throws CheckFailed on a remainder.
  Count divided_exactly(u64 divisor) const;

  bool is_zero() const { return word_ == 0; }
  std::strong_ordering operator<=>(const Count& other) const;
  bool operator==(const Count& other) const { return std::is_eq(*this <=> other); }

 private:
  struct Big;
  static constexpr u64 kBig = u64{1} << 63;

  bool is_big() const { return word_ >= kBig; }
  static u64 widen(u64 value);
  u64 clone() const;
  void destroy() const;
  size_t big_bytes() const;
  Count& add_big(const Count& other);
  [[gnu::noinline]] Count& add_big(u64 other) { return add_big(Count(other)); }

  u64 word_ = 0;
};

}  // namespace pegs
