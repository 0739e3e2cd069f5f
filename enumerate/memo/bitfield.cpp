// The bitfield memos. For failures, a bit is all that is needed. For counts, a first pass marks the
// positions reached, and then each one's rank among the set bits indexes a dense array.
#include "enumerate/memo/bit_table.h"
#include "enumerate/memo/strategy.h"
#include "enumerate/memo/tally_words.h"

namespace pegs {
namespace {

template <class Rules, class Key = typename Rules::Key>
class BitFailures {
 public:
  using Searched = BitFailures;

  BitFailures(const Rules& rules, BitTable table) : rules_(rules), table_(std::move(table)) {}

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
  using Searched = BitCounts;

  BitCounts(const Rules& rules, BitTable table, MemoryBudget& budget)
      : rules_(rules), table_(std::move(table)), words_(budget), slots_(budget) {}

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

template <BitIndex kIndex, Pages kPages>
struct Bitfield {
  template <class Rules>
  struct Failures : BitFailures<Rules> {
    Failures(const Rules& rules, const MemoSetup& setup)
        : BitFailures<Rules>(rules, BitTable::for_rules(rules, kIndex, setup.budget, kPages)) {}
  };

  template <class Rules>
  struct Counts : BitCounts<Rules> {
    Counts(const Rules& rules, const MemoSetup& setup)
        : BitCounts<Rules>(rules, BitTable::for_rules(rules, kIndex, setup.budget, kPages), setup.budget) {}
  };

  static constexpr MemoInfo described(std::string_view name, std::string_view summary) {
    return {.name = name,
            .summary = summary,
            .thread_safe = true,
            .bytes_per_position = 8,
            .pages = kPages == Pages::kHugeZeroed ? "huge" : "small for the bits"};
  }
};

struct Zeroed : Bitfield<BitIndex::kDirect, Pages::kZeroed> {
  static constexpr MemoInfo kInfo = described("bitfield", "2^holes bits, zeroed up front");
};
struct Lazy : Bitfield<BitIndex::kDirect, Pages::kLazy> {
  static constexpr MemoInfo kInfo =
      described("bitfield-lazy", "2^holes bits, each page zeroed when first touched");
};
struct Huge : Bitfield<BitIndex::kDirect, Pages::kHugeZeroed> {
  static constexpr MemoInfo kInfo = described("bitfield-huge", "2^holes bits on huge pages, zeroed up front");
};
struct Ranked : Bitfield<BitIndex::kWithinClass, Pages::kHugeZeroed> {
  static constexpr MemoInfo kInfo =
      described("bitfield-ranked", "a bit for each position of the start's class only");
};

}  // namespace

MemoStrategy zeroed_bitfield_memo() { return compile_strategy<Zeroed>(); }
MemoStrategy lazy_bitfield_memo() { return compile_strategy<Lazy>(); }
MemoStrategy huge_bitfield_memo() { return compile_strategy<Huge>(); }
MemoStrategy ranked_bitfield_memo() { return compile_strategy<Ranked>(); }

}  // namespace pegs
