// Looks keys up in a table of buckets, or stores them, while the buckets of those further on are loading.

// Other threads may be storing to these words. lock_free.cpp says why each kind of load is sound.
[[PEGS_TARGET]] Vector load_shared(u64* words) {
  if constexpr (kLanes == 1) {
    return Vector{std::atomic_ref(*words).load(std::memory_order_acquire)};
  } else {
    return *reinterpret_cast<volatile Vector*>(words);
  }
}

// Where the entries of some keys would be.
struct Located {
  static constexpr size_t kWidth = kLanes;
  static constexpr size_t kMost = 2048;
  static constexpr size_t kAhead = 96;
  alignas(64) std::array<u64, kMost> addresses;  // Of the buckets.
  alignas(64) std::array<u64, kMost> heads;
  size_t to_prefetch;

  // It goes on to a multiple of eight, with keys of zero.
  [[PEGS_TARGET]] void fill(const Buckets table, std::span<const u64> keys, bool prefetch) {
    const auto first_bucket = std::bit_cast<std::uintptr_t>(table.bucket(0));
    const size_t whole = keys.size() / 8 * 8;
    std::array<u64, 8> rest{};
    std::copy(keys.begin() + whole, keys.end(), rest.begin());
    for (size_t first = 0; first < keys.size(); first += 8) {
      const u64* const eight = first < whole ? &keys[first] : rest.data();
#pragma GCC unroll 8
      for (size_t lane = 0; lane < 8; lane += kLanes) {
        const Vector key = load(eight + lane);
        const Vector code = (key ^ key >> table.fold) * table.multiplier;
        const Vector number = multiply_halves(code >> 32, Vector{} + table.count) >> 32;
        store(&addresses[first + lane], first_bucket + number * Buckets::kBytes);
        const Vector tag = code << table.bucket_bits >> (64 - Buckets::kTagEnd) & table.tag_mask;
        store(&heads[first + lane], tag | (Buckets::kUsed | kOrdered));
      }
    }
    to_prefetch = prefetch ? keys.size() : 0;
    for (size_t first = 0; first < std::min(to_prefetch, kAhead); first += 8) prefetch_eight(first);
  }

  u64* bucket(size_t place) const { return std::bit_cast<u64*>(addresses[place]); }

  void prefetch_eight(size_t first) const {
    if (first >= to_prefetch) return;
#pragma GCC unroll 8
    for (size_t place = 0; place < 8; ++place) start_loading(bucket(first + place));
  }

  [[PEGS_TARGET]] Vector candidates(size_t place) const {
    Vector lowest = load_shared(bucket(place)) ^ heads[place];
#pragma GCC unroll 8
    for (size_t slot = kLanes; slot < Buckets::kSlots; slot += kLanes)
      lowest = least(lowest, load_shared(bucket(place) + slot) ^ heads[place]);
    return lowest;
  }
};

// For up to Located::kMost keys, whose places start at `base`.
[[PEGS_TARGET, gnu::flatten]] void probe_some(const Buckets& table, std::span<const u64> keys, size_t base,
                                              bool prefetch, Probes& probes) {
  const u64 no_value = kOrdered + bit<u64>(table.value_bits);
  const u64 not_plain = kOrdered + bit<u64>(table.value_bits - 1);
  const size_t count = keys.size();
  u64* const values = probes.values + base;
  u32* unknown = probes.unknown + probes.unknown_count;
  u32* special = probes.special + probes.special_count;
  Located located;
  located.fill(table, keys, prefetch);
  for (size_t first = 0; first < count; first += 8) {
    located.prefetch_eight(first + Located::kAhead);
    unsigned known = 0, plain = 0;
#pragma GCC unroll 8
    for (size_t lane = 0; lane < 8; lane += kLanes) {
      const Vector value = least_of_each(located, first + lane);
      known |= top_bits(value - no_value) << lane;
      plain |= top_bits(value - not_plain) << lane;
      store(values + first + lane, (value ^ kOrdered) & -((value - no_value) >> 63));
    }
    unknown = list_bits(~known, 1, base + first, unknown);
    special = list_bits(known ^ plain, 1, base + first, special);
  }
  // The last eight may reach past the keys.
  while (unknown != probes.unknown && unknown[-1] >= base + count) --unknown;
  while (special != probes.special && special[-1] >= base + count) --special;
  probes.unknown_count = unknown - probes.unknown;
  probes.special_count = special - probes.special;
}

void probe(const Buckets& table, std::span<const u64> keys, bool prefetch, Probes& probes) {
  for (size_t base = 0; base < keys.size(); base += Located::kMost)
    probe_some(table, keys.subspan(base, std::min(keys.size() - base, Located::kMost)), base, prefetch,
               probes);
  if constexpr (kLanes > 1) std::atomic_thread_fence(std::memory_order_acquire);
}

// A bucket fills in order. The word takes the first slot that is empty or already the key's, or else any.
[[PEGS_TARGET, gnu::flatten]] Inserted insert(const Buckets& table, std::span<const u64> keys,
                                              const u64* values, bool prefetch) {
  static_assert(kMostInserted <= Located::kMost);
  const u64 no_value = kOrdered + bit<u64>(table.value_bits);
  Located located;
  located.fill(table, keys, prefetch);
  Inserted inserted;
  for (size_t place = 0; place < keys.size(); ++place) {
    if (place % 8 == 0) located.prefetch_eight(place + Located::kAhead);
    u64* const bucket = located.bucket(place);
    const u64 head = located.heads[place], word = head ^ kOrdered ^ values[place];
    unsigned own = 0, empty = 0;
#pragma GCC unroll 8
    for (size_t slot = 0; slot < Buckets::kSlots; slot += kLanes) {
      const Vector words = load_shared(bucket + slot);
      own |= top_bits((words ^ head) - no_value) << slot;
      empty |= top_bits(words - 1) << slot;
    }
    const int slot = std::countr_zero(own | empty | 256U << place % 8) % 8;
    std::atomic_ref(bucket[slot]).store(word, std::memory_order_release);
    inserted.repeats += own != 0;
    inserted.evictions += (own | empty) == 0;
  }
  return inserted;
}
