#include "enumerate/core/count.h"

#include <boost/multiprecision/cpp_int.hpp>

#include "engine/errors.h"

namespace pegs {

// A big count's word has its top bit set. The other bits hold the number's address, shifted right by one.
struct Count::Big {
  using Integer =
      boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

  static u64 own(Integer value) {
    return kBig | std::bit_cast<std::uintptr_t>(new Integer(std::move(value))) >> 1;
  }
  static Integer& at(u64 word) { return *std::bit_cast<Integer*>(static_cast<std::uintptr_t>(word << 1)); }
  static Integer value_of(const Count& count) {
    return count.is_big() ? at(count.word_) : Integer(count.word_);
  }

  static Count count_of(Integer value) {
    Count count;
    count.word_ = value < kBig ? value.convert_to<u64>() : own(std::move(value));
    return count;
  }
};

u64 Count::widen(u64 value) { return Big::own(value); }
u64 Count::clone() const { return Big::own(Big::at(word_)); }
void Count::destroy() const { delete &Big::at(word_); }

size_t Count::big_bytes() const {
  constexpr size_t kAllocatorOverhead = 16;
  const size_t limbs = Big::at(word_).backend().capacity();
  return sizeof(Big::Integer) + kAllocatorOverhead + (limbs > 2 ? 8 * limbs + kAllocatorOverhead : 0);
}

Count& Count::add_big(const Count& other) {
  if (!is_big()) return *this = Big::count_of(Big::value_of(other) + word_);
  if (other.is_big()) {
    Big::at(word_) += Big::at(other.word_);
  } else {
    Big::at(word_) += other.word_;
  }
  return *this;
}

std::optional<Count> Count::parse(std::string_view digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  Big::Integer value;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  return Big::count_of(std::move(value));
}

std::istream& operator>>(std::istream& text, Count& count) {
  std::string digits;
  text >> digits;
  const std::optional<Count> parsed = Count::parse(digits);
  if (!parsed) text.setstate(std::ios::failbit);
  count = parsed.value_or(0);
  return text;
}

std::string Count::decimal() const { return is_big() ? Big::at(word_).str() : std::to_string(word_); }

Count Count::operator*(const Count& other) const {
  u64 product = 0;
  if (!is_big() && !other.is_big() && !__builtin_mul_overflow(word_, other.word_, &product)) return product;
  return Big::count_of(Big::value_of(*this) * Big::value_of(other));
}

Count Count::operator<<(int bits) const { return Big::count_of(Big::value_of(*this) << bits); }

Count Count::divided_by(u64 divisor) const {
  return is_big() ? Big::count_of(Big::at(word_) / divisor) : Count(word_ / divisor);
}

u64 Count::remainder(u64 divisor) const {
  return is_big() ? (Big::at(word_) % divisor).convert_to<u64>() : word_ % divisor;
}

Count Count::divided_exactly(u64 divisor) const {
  if (remainder(divisor) == 0) return divided_by(divisor);
  throw CheckFailed(decimal() + " should be a multiple of its " + std::to_string(divisor) + " symmetries");
}

std::strong_ordering Count::operator<=>(const Count& other) const {
  if (!is_big() || !other.is_big()) return word_ <=> other.word_;
  return Big::at(word_).compare(Big::at(other.word_)) <=> 0;
}

}  // namespace pegs
