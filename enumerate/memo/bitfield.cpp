// The bitfield memos. For failures, a bit is all that is needed. For counts, a first pass marks the
// positions reached, and then each one's rank among the set bits indexes a dense array.
#include <atomic>
#include <cmath>
#include <vector>

#include "enumerate/memo/strategy.h"
#include "enumerate/memo/tally_words.h"
#include "enumerate/search/memo.h"

namespace pegs {
namespace {

// One bit for every position that a board could have, reached or not.
//
// A probe is one load, with no hash and no collision. The price is the size: 2^33 bits, or 1 GiB, for the
// English board. Within one position class a few holes follow from the rest, and leaving those out of
// the index makes the table 16 times smaller on the square lattice.
struct Variant {
  std::string_view name, summary;
  Pages pages;
  bool within_class = false;
};

constexpr std::array<Variant, 4> kVariants{{
    {"bitfield", "2^holes bits, zeroed up front", Pages::kZeroed},
    {"bitfield-lazy", "2^holes bits, each page zeroed when first touched", Pages::kLazy},
    {"bitfield-huge", "2^holes bits on huge pages, zeroed up front", Pages::kHugeZeroed},
    {"bitfield-ranked", "a bit for each position of the start's class only", Pages::kHugeZeroed, true},
}};

class BitTable {
 public:
  // Throws LimitReached if the table cannot fit.
  BitTable(int index_bits, std::vector<int> dropped_bits, MemoryBudget& budget, Pages pages)
      : words_(budget, table_bytes(index_bits - static_cast<int>(dropped_bits.size()), budget), pages),
        ranks_(budget) {
    std::ranges::sort(dropped_bits, std::greater());
    for (const int dropped : dropped_bits) below_dropped_.push_back(low_bits<u64>(dropped));
  }

  template <SearchRules Rules>
  static BitTable for_rules(const Rules& rules, const MemoSetup& setup) {
    const Variant& variant = *std::ranges::find(kVariants, setup.name, &Variant::name);
    return {rules.index_bits(), variant.within_class ? rules.redundant_bits() : std::vector<int>(),
            setup.budget, variant.pages};
  }

  u64 place_of(u64 index) const {
    for (const u64 below : below_dropped_) index = (index & below) | (index >> 1 & ~below);
    return index;
  }

  u64 places() const { return 8 * words_.size(); }
  const void* bit_address(u64 place) const { return &word(place); }
  bool test(u64 place) const { return (word(place) >> place % 64 & 1) != 0; }
  void set(u64 place) { word(place) |= u64{1} << place % 64; }

  // For many threads at once. Returns whether the bit was clear.
  bool claim(u64 place) {
    const std::atomic_ref shared(word(place));
    const u64 own = u64{1} << place % 64;
    return (shared.load(std::memory_order_relaxed) & own) == 0 &&
           (shared.fetch_or(own, std::memory_order_relaxed) & own) == 0;
  }

  // Prepares `rank`, once no more bits will be set, and returns how many are.
  u64 count_ranks() {
    ranks_.resize(words_.size() * 8 / kLineBits);
    u64 count = 0;
    const u64* next = words_.as<u64>();
    for (u32& rank : ranks_) {
      rank = count;
      for (u64 in_line = 0; in_line < kLineBits / 64; ++in_line, ++next)
        count += *next == 0 ? 0 : count_bits(*next);
    }
    if (count > ~u32{0})
      throw LimitReached(LimitKind::kSize, "a bitfield memo holds at most 2^32 counts",
                         "try " + option("method", "sweep"));
    return count;
  }

  const void* rank_address(u64 place) const { return &ranks_[place / kLineBits]; }

  // The number of set bits before this place.
  u64 rank(u64 place) const {
    u64 before =
        ranks_[place / kLineBits] + count_bits(word(place) & low_bits<u64>(static_cast<int>(place % 64)));
    const u64* const line = &word(place / kLineBits * kLineBits);
    for (u64 earlier = 0; earlier < kLineBits / 64 - 1; ++earlier)  // A mask avoids a branch.
      before += count_bits(line[earlier] & -static_cast<u64>(earlier < place % kLineBits / 64));
    return before;
  }

 private:
  static constexpr u64 kLineBits = 512;

  static size_t table_bytes(int bits, const MemoryBudget& budget) {
    const double bytes = std::max(64.0, std::ldexp(1, bits - 3));
    budget.require(bytes, "a bitfield of 2^" + std::to_string(bits) + " bits",
                   "try " + option("memo", "hash") + " or " + option("method", "sweep"));
    return static_cast<size_t>(bytes);
  }

  u64& word(u64 place) const { return words_.as<u64>()[place / 64]; }

  std::vector<u64> below_dropped_;  // For each dropped bit, highest first, a mask of the bits below it.
  Region words_;
  BudgetVector<u32> ranks_;  // One for each cache line of words.
};

template <class Rules, class Key = typename Rules::Key>
class BitFailures {
 public:
  BitFailures(const Rules& rules, const MemoSetup& setup)
      : rules_(rules), table_(BitTable::for_rules(rules, setup)) {}

  void prefetch(std::span<const Key> keys) const {
    for (const Key& key : keys) start_loading(table_.bit_address(place_of(key)));
  }
  bool contains(Key key) const { return table_.test(place_of(key)); }
  void insert(Key key) {
    table_.set(place_of(key));
    ++entries_;
  }
  u64 entries() const { return entries_; }
  MemoFigures figures() const { return {.slots = table_.places()}; }

 private:
  u64 place_of(Key key) const { return table_.place_of(rules_.index(key)); }

  const Rules& rules_;
  BitTable table_;
  u64 entries_ = 0;
};

template <class Rules, class Key = typename Rules::Key>
class BitCounts {
 public:
  BitCounts(const Rules& rules, const MemoSetup& setup)
      : rules_(rules),
        table_(BitTable::for_rules(rules, setup)),
        words_(setup.budget),
        slots_(setup.budget) {}

  bool mark(Key key) { return table_.claim(place_of(key)); }
  void seal() { slots_.resize(table_.count_ranks()); }

  void prefetch(std::span<const Key> keys) const {
    start_loading_all(keys, [&](const Key& key) { return table_.bit_address(place_of(key)); });
    if (slots_.empty()) return;
    start_loading_all(keys, [&](const Key& key) { return table_.rank_address(place_of(key)); });
    start_loading_all(keys, [&](const Key& key) { return &slots_[table_.rank(place_of(key))]; });
  }

  bool add_to(Tally& sum, Key key) {
    const u64 word = word_at(table_.rank(place_of(key)));
    if (word != 0) TallyWords::read(word, [&](const Tally& tally) { sum += tally; });
    return word != 0;
  }

  // A look-up reads the bits and their rank, and then a slot. Each stage is done for a whole group of keys,
  // so that its cache misses overlap.
  void add_all(std::span<const Key> keys, auto found) {
    std::array<u64, kGroup> numbers;  // NOLINT(*-member-init): places, then ranks, and then words.
    std::array<u32, kGroup> known;    // NOLINT(*-member-init)
    for (size_t first = 0; first < keys.size(); first += kGroup) {
      const std::span group(numbers.data(), std::min(kGroup, keys.size() - first));
      for (size_t index = first; u64 & place : group) place = place_of(keys[index++]);
      for (const u64 place : group) start_loading(table_.bit_address(place));
      for (const u64 place : group) start_loading(table_.rank_address(place));
      for (u64& number : group) number = table_.rank(number);
      for (const u64 rank : group) start_loading(&slots_[rank]);
      size_t count = 0;
      for (u32 index = 0; u64 & number : group) {
        known[count] = index++;
        number = word_at(number);
        count += number != 0;
      }
      for (const u32 index : std::span(known.data(), count))
        TallyWords::read(group[index], [&](const Tally& tally) { found(first + index, tally); });
    }
  }

  void store(Key key, const Tally& tally) {
    std::atomic_ref(slots_[table_.rank(place_of(key))])
        .store(words_.word_for(tally), std::memory_order_release);
  }

  u64 entries() const { return slots_.size() - 1; }  // The start has a slot, and is never stored.
  MemoFigures figures() const { return {.slots = table_.places()}; }

 private:
  static constexpr size_t kGroup = 256;

  u64 word_at(u64 rank) { return std::atomic_ref(slots_[rank]).load(std::memory_order_acquire); }
  u64 place_of(Key key) const { return table_.place_of(rules_.index(key)); }

  const Rules& rules_;
  BitTable table_;
  TallyWords words_;
  BudgetVector<u64> slots_;  // Zero until the position has been counted.
};

struct Bitfield {
  static constexpr MemoInfo kInfo{.thread_safe = true, .bytes_per_position = 8};

  template <class Rules>
  using Failures = BitFailures<Rules>;
  template <class Rules>
  using Counts = BitCounts<Rules>;
};

MemoStrategy compile_variant(const Variant& variant) {
  MemoInfo info = Bitfield::kInfo;
  info.name = variant.name;
  info.summary = variant.summary;
  if (variant.pages != Pages::kHugeZeroed) info.pages = "small for the bits";
  return compile_strategy<Bitfield>(info);
}

}  // namespace

MemoStrategy zeroed_bitfield_memo() { return compile_variant(kVariants[0]); }
MemoStrategy lazy_bitfield_memo() { return compile_variant(kVariants[1]); }
MemoStrategy huge_bitfield_memo() { return compile_variant(kVariants[2]); }
MemoStrategy ranked_bitfield_memo() { return compile_variant(kVariants[3]); }

}  // namespace pegs
