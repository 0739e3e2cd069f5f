// A running sum, a vector at a time.

// Adds to each lane those before it: first its neighbour, then the sum of two, and so on.
template <size_t kDistance = 1, size_t... kLane>
[[PEGS_TARGET]] Vector sums_within(Words<sizeof...(kLane)> words, std::index_sequence<kLane...> lanes) {
  if constexpr (kDistance == kLanes) {
    return words;
  } else {
    words += __builtin_shufflevector(
        words, decltype(words){}, ((kLane & kDistance) == 0 ? kLanes + kLane : (kLane & -kDistance) - 1)...);
    return sums_within<2 * kDistance>(words, lanes);
  }
}

template <size_t... kLane>
[[PEGS_TARGET]] Vector last_in_every_lane(Words<sizeof...(kLane)> words, std::index_sequence<kLane...>) {
  if constexpr (sizeof...(kLane) == 1) {
    return words;
  } else {
    return __builtin_shufflevector(words, words, (kLane | (kLanes - 1))...);
  }
}

[[PEGS_TARGET, gnu::flatten]] void running_sum(u64* numbers, size_t count) {
  Vector before{};
  for (size_t first = 0; first < count; first += kLanes) {
    const Vector sums = sums_within(load(numbers + first), kEachLane);
    store(numbers + first, before + sums);
    before += last_in_every_lane(sums, kEachLane);
  }
}
