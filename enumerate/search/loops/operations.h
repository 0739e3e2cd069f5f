// Operations on vectors of `kLanes` words. With one lane, a vector is a plain word.

using Vector = Words<kLanes>;
constexpr auto kEachLane = std::make_index_sequence<kLanes>();

template <size_t kCount = kLanes>
[[PEGS_TARGET]] Words<kCount> load(const u64* from) {
  Words<kCount> words{};
  std::memcpy(&words, from, sizeof(words));
  return words;
}

template <class Any>
[[PEGS_TARGET]] void store(void* to, Any vector) {
  std::memcpy(to, &vector, sizeof(vector));
}

// Of words that have kOrdered.
template <class Some>
[[PEGS_TARGET]] Some least(Some left, Some right) {
  if constexpr (sizeof(Some) == sizeof(u64)) {
    return std::min(left, right);
  } else {
    using Doubles = typename VectorOf<double, sizeof(Some) / sizeof(double)>::Type;
    return Some(Doubles(left) < Doubles(right) ? Doubles(left) : Doubles(right));
  }
}

template <class Half, size_t... kLane>
[[PEGS_TARGET]] Words<sizeof...(kLane)> joined(Half low, Half high, std::index_sequence<kLane...>) {
  if constexpr (sizeof(Half) == sizeof(u64)) {
    return Words<2>{low, high};
  } else {
    return __builtin_shufflevector(low, high, kLane...);
  }
}

// Halves each group of 2 × kHalf lanes by taking the least of lanes that are kHalf apart. The left vector's
// go to the first half of the group, and the right one's to the second.
template <size_t kHalf, size_t... kLane>
[[PEGS_TARGET]] Words<sizeof...(kLane)> halved(Words<sizeof...(kLane)> left, Words<sizeof...(kLane)> right,
                                               std::index_sequence<kLane...>) {
  return least(__builtin_shufflevector(left, right, ((kLane & kHalf) == 0 ? kLane : kLanes + kLane)...),
               __builtin_shufflevector(left, right,
                                       ((kLane & kHalf) == 0 ? kLane + kHalf : kLanes + kLane - kHalf)...));
}

// The candidates of items `first`, `first + kWidth` and so on, side by side.
template <size_t kCount, class Items>
[[PEGS_TARGET]] Words<kCount> side_by_side(const Items& items, size_t first) {
  if constexpr (kCount == Items::kWidth) {
    return items.candidates(first);
  } else {
    return joined(side_by_side<kCount / 2>(items, first), side_by_side<kCount / 2>(items, first + kCount / 2),
                  std::make_index_sequence<kCount>());
  }
}

// Lane i is the least of the `kWidth` candidates of item `first + i`. With four lanes and items a to d:
//
//   a0  a1  a2  a3      b0  b1  b2  b3      c0  c1  c2  c3      d0  d1  d2  d3
//             a01 b01 a23 b23                         c01 d01 c23 d23
//                                 a   b   c   d
template <class Items, size_t kGroup = Items::kWidth>
[[PEGS_TARGET]] Vector least_of_each(const Items& items, size_t first) {
  if constexpr (kGroup == 1) {
    return side_by_side<kLanes>(items, first);
  } else {
    return halved<kGroup / 2>(least_of_each<Items, kGroup / 2>(items, first),
                              least_of_each<Items, kGroup / 2>(items, first + kGroup / 2), kEachLane);
  }
}

// Appends `base` plus the place of each set bit, a byte at a time, and returns the new end. Each byte writes
// eight numbers, of which the next overwrites those that were not wanted.
template <class Number>
[[PEGS_TARGET]] Number* list_bits(u64 bits, size_t bytes, u32 base, Number* out) {
  using Eight = typename VectorOf<u32, 8>::Type;
  Eight first = Eight{} + base;
#pragma GCC unroll 8
  for (size_t byte = 0; byte < 8; ++byte, first += 8) {
    if (byte == bytes) break;
    const auto some = static_cast<u8>(bits >> 8 * byte);
    Eight places{};
    std::memcpy(&places, &kPlaces[some], sizeof(places));
    places += first;
    std::memcpy(out, &places, sizeof(places));
    out += std::popcount(u32{some});
  }
  return out;
}
