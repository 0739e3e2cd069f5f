// An exact table with no locks. A slot is one word, which changes once: from zero to a whole entry.
//
//   | tag | games | solutions | width |      width 1 to 30: one more than the bits of the solutions
//   | tag | the number of a record | 31 |    a record has the whole key, and counts of any size
//
// A key is scrambled one to one. The top bits of the result are its home in the table, and the tag is all of
// the other bits and eight of those. An entry lies less than 2^8 slots past its home, so its slot and its tag
// give the key back exactly. An entry whose key or counts are too wide for that gets a record instead.
//
// Why the ordering is enough, on any processor: an entry in a word is read and written as one atomic word, so
// it is seen whole or not at all. A record is written before the release that publishes its number, read only
// after an acquire of that word, and never changed. A reader that misses an entry only counts it again. The
// table is replaced only in `grow`, when no other thread is running.
#include <atomic>

#include "enumerate/core/heap_charge.h"
#include "enumerate/core/key_hash.h"
#include "enumerate/memo/strategy.h"

namespace pegs {
namespace {

// The words of one size of table. A `code` is a scrambled key.
class WordTable {
 public:
  static constexpr int kReachBits = 8;
  static constexpr u64 kRecord = 31;
  static constexpr int kWidthBits = 5;

  WordTable(int code_bits, bool codes_are_exact, int slot_bits, MemoryBudget& budget)
      : slot_bits_(slot_bits),
        home_shift_(code_bits - slot_bits),
        holds_keys_(codes_are_exact && home_shift_ + kReachBits <= kMostTagBits),
        tag_shift_(64 - (holds_keys_ ? home_shift_ + kReachBits : kHashTagBits)),
        words_(budget, bytes_for(slot_bits), Pages::kHuge) {}

  static size_t bytes_for(int slot_bits) {
    return (bit<size_t>(slot_bits) + bit<size_t>(kReachBits)) * sizeof(u64);
  }

  int slot_bits() const { return slot_bits_; }
  std::span<u64> words() const { return {words_.as<u64>(), words_.size() / sizeof(u64)}; }
  u64* home(u64 code) const { return words_.as<u64>() + (code >> home_shift_); }
  bool has_tag(u64 word, u64 code) const { return (word ^ code << tag_shift_) >> tag_shift_ == 0; }

  static bool is_record(u64 word) { return (word & kRecord) == kRecord; }
  u64 value_in(u64 word) const { return (word & (bit<u64>(tag_shift_) - 1)) >> kWidthBits; }
  u64 record_word(u64 code, u64 record) const { return code << tag_shift_ | record << kWidthBits | kRecord; }

  // Zero if the entry does not fit a word.
  u64 whole_word(u64 code, u64 games, u64 solutions) const {
    const auto width = static_cast<u64>(std::bit_width(solutions));
    if (!holds_keys_ || width + 1 >= kRecord ||
        std::bit_width(games) + width + kWidthBits > static_cast<u64>(tag_shift_))
      return 0;
    return code << tag_shift_ | (games << width | solutions) << kWidthBits | (width + 1);
  }

  // The games and the solutions of a whole word.
  std::pair<u64, u64> counts_in(u64 word) const {
    const int width = static_cast<int>(word & kRecord) - 1;
    return {value_in(word) >> width, value_in(word) & (bit<u64>(width) - 1)};
  }

  u64 code_in(u64 word, size_t slot) const {
    const u64 tag = word >> tag_shift_;
    const u64 home = slot - ((slot - (tag >> home_shift_)) & low_bits<u64>(kReachBits));
    return home << home_shift_ | (tag & low_bits<u64>(home_shift_));
  }

 private:
  static constexpr int kMostTagBits = 27;  // That leaves 32 bits for the number of a record.
  static constexpr int kHashTagBits = 20;

  int slot_bits_;
  int home_shift_;
  bool holds_keys_;
  int tag_shift_;
  Region words_;
};

template <class Rules, class Key = typename Rules::Key>
class LockFreeCounts {
 public:
  LockFreeCounts(const Rules& rules, const MemoSetup& setup)
      : rules_(rules),
        budget_(setup.budget),
        exact_(rules.index_bits() <= 64),
        code_bits_(std::clamp(rules.index_bits(), kLeastSlotBits, 64)),
        code_mask_(low_bits<u64>(code_bits_)),
        reach_(setup.presized ? kLongReach : kShortReach),
        table_(code_bits_, exact_, first_slot_bits(setup), budget_),
        records_(first_records(setup), BudgetAllocator<Record>(budget_)),
        big_counts_(budget_) {}

  void prefetch(std::span<const Key> keys) const {
    start_loading_all(keys, [&](const Key& key) { return table_.home(code_of(key)); });
  }

  bool add_to(Tally& sum, Key key) const {
    bool known = false;
    add_all({&key, 1}, [&](size_t, const Tally& tally) {
      sum += tally;
      known = true;
    });
    return known;
  }

  // While one group of keys is probed, the next group's homes are loading.
  void add_all(std::span<const Key> keys, auto found) const {
    std::array<std::array<u64, kGroup>, 2> codes;  // NOLINT(*-member-init)
    const auto group = [&](size_t number) {
      const auto rest = keys.subspan(std::min(keys.size(), number * kGroup));
      return rest.first(std::min(rest.size(), kGroup));
    };
    for (size_t next = 0; next <= divide_up(keys.size(), kGroup); ++next) {
      u64* const loading = codes[next % 2].data();
      std::ranges::transform(group(next), loading, [&](const Key& key) { return code_of(key); });
      for (const u64 code : std::span(loading, group(next).size())) start_loading(table_.home(code));
      if (next == 0) continue;
      probe(group(next - 1), codes[(next - 1) % 2].data(),
            [&](size_t place, const Tally& tally) { found((next - 1) * kGroup + place, tally); });
    }
  }

  void store(Key key, const Tally& tally) {
    const u64 code = code_of(key);
    u64 entry = table_.whole_word(code, tally.games.saturated(), tally.solutions.saturated());
    if (entry == 0) entry = table_.record_word(code, new_record(key, tally));
    u64* const home = table_.home(code);
    for (u64* slot = home; slot != home + reach_; ++slot) {
      const std::atomic_ref shared(*slot);
      u64 word = shared.load(std::memory_order_acquire);
      if (word == 0 && shared.compare_exchange_strong(word, entry, std::memory_order_acq_rel)) return;
      if (is_entry_of(word, code, key)) return;
    }
    throw MemoFull();
  }

  // Throws OutOfMemory once there is no room to grow, and the table has been filled further.
  void grow(Run& run) {
    if (records_used_ >= records_.size()) {
      if (records_.size() >= kMostRecords)
        throw LimitReached(LimitKind::kSize, "the lock-free memo holds at most 2^32 wide entries");
      records_used_ = records_.size();
      records_.resize(2 * records_.size());
      ++growths_;
    } else if (WordTable::bytes_for(table_.slot_bits() + 1) <= budget_.left() || reach_ == kLongReach) {
      move_to(WordTable(code_bits_, exact_, table_.slot_bits() + 1, budget_), run);
      ++growths_;
    } else {
      reach_ = kLongReach;
    }
  }

  u64 entries() const { return table_.words().size() - std::ranges::count(table_.words(), u64{0}); }

  // A probe is a slot.
  MemoFigures figures() const {
    MemoFigures all{.slots = table_.words().size(), .growths = growths_};
    for (const u64& word : table_.words()) {
      if (word != 0) all.add_entry(&word - table_.home(code_at(&word - table_.words().data())) + 1);
    }
    return all;
  }

 private:
  static constexpr size_t kGroup = 32;
  static constexpr int kLeastSlotBits = 8;
  static constexpr size_t kLeastRecords = 64;
  static constexpr size_t kMostRecords = size_t{1} << 32;

  // A table is full when an entry would lie this far from its home: at about a half, and at three quarters.
  static constexpr size_t kShortReach = 64;
  static constexpr size_t kLongReach = bit<size_t>(WordTable::kReachBits);

  struct Record {
    Key key{};
    Tally tally;
  };

  int first_slot_bits(const MemoSetup& setup) const {
    const double slots =
        std::min(4 * setup.expected_entries, static_cast<double>(budget_.left()) / 2 / sizeof(u64));
    return std::clamp(static_cast<int>(std::bit_width(static_cast<u64>(slots))) - 1, kLeastSlotBits,
                      code_bits_);
  }

  // Few counts are too wide for a word, but keys may all be.
  size_t first_records(const MemoSetup& setup) const {
    const size_t entries = setup.entries_to_reserve();
    return kLeastRecords + (table_.whole_word(0, 0, 0) == 0 ? entries + entries / 16 : entries / 32);
  }

  // Multiplying by an odd number and folding the top half down can each be undone.
  u64 code_of(const Key& key) const {
    if constexpr (sizeof(Key) > sizeof(u64)) {
      if (!exact_) return KeyHash()(key);
    }
    const u64 mixed = rules_.index(key) * 0x9e3779b97f4a7c15 & code_mask_;
    return (mixed ^ mixed >> code_bits_ / 2) * 0xd6e8feb86659fd93 & code_mask_;
  }

  u64 code_at(size_t slot) const {
    const u64 word = table_.words()[slot];
    return WordTable::is_record(word) ? code_of(records_[table_.value_in(word)].key)
                                      : table_.code_in(word, slot);
  }

  bool is_entry_of(u64 word, u64 code, const Key& key) const {
    if (WordTable::is_record(word)) [[unlikely]]
      return table_.has_tag(word, code) && records_[table_.value_in(word)].key == key;
    return table_.has_tag(word, code);
  }

  // Whether a slot holds a key is unpredictable. So each round reads one more slot for all the keys that are
  // still open, and sorts them into bit sets with no branch.
  void probe(std::span<const Key> keys, const u64* codes, auto found) const {
    std::array<u64, kGroup> words;  // NOLINT(*-member-init)
    u64 hits = 0;
    u64 open = low_bits<u64>(static_cast<int>(keys.size()));
    for (size_t distance = 0; open != 0 && distance < reach_; ++distance) {
      u64 filled = 0;
      u64 tagged = 0;
      for (const int place : SetBits(open)) {
        const u64 code = codes[place];
        const u64 word = words[place] =
            std::atomic_ref(table_.home(code)[distance]).load(std::memory_order_acquire);
        filled |= u64{word != 0} << place;
        tagged |= u64{is_entry_of(word, code, keys[place])} << place;
      }
      hits |= filled & tagged;
      open = filled & ~tagged;
    }
    for (const int place : SetBits(hits)) {
      if (WordTable::is_record(words[place])) [[unlikely]] {
        found(place, records_[table_.value_in(words[place])].tally);
      } else {
        const auto [games, solutions] = table_.counts_in(words[place]);
        found(place, Tally{games, solutions});
      }
    }
  }

  u64 new_record(const Key& key, const Tally& tally) {
    const size_t number = records_used_.fetch_add(1, std::memory_order_relaxed);
    if (number >= records_.size()) throw MemoFull();
    big_counts_.replace(0, tally.heap_bytes());
    records_[number] = {key, tally};
    return number;
  }

  // Homes keep their order, so each task reads and writes a stretch of its own. An entry that finds no slot
  // is forgotten, which a memo may do.
  void move_to(WordTable larger, Run& run) {
    constexpr size_t kStretch = size_t{1} << 18;
    const std::span<const u64> words = table_.words();
    run.parallel_for(divide_up(words.size(), kStretch), [&](size_t stretch) {
      run.check();
      for (size_t slot = stretch * kStretch; slot < std::min(words.size(), (stretch + 1) * kStretch);
           ++slot) {
        const u64 word = words[slot];
        if (word == 0) continue;
        const u64 code = code_at(slot);
        const auto [games, solutions] = table_.counts_in(word);
        const u64 entry = WordTable::is_record(word) ? larger.record_word(code, table_.value_in(word))
                                                     : larger.whole_word(code, games, solutions);
        for (u64& place : std::span(larger.home(code), reach_)) {
          const std::atomic_ref shared(place);
          if (u64 empty = 0; shared.load(std::memory_order_relaxed) == 0 &&
                             shared.compare_exchange_strong(empty, entry, std::memory_order_relaxed))
            break;
        }
      }
    });
    table_ = std::move(larger);
  }

  const Rules& rules_;
  MemoryBudget& budget_;
  bool exact_;
  int code_bits_;
  u64 code_mask_;
  size_t reach_;
  u64 growths_ = 0;
  WordTable table_;
  std::vector<Record, BudgetAllocator<Record>> records_;
  alignas(64) std::atomic<size_t> records_used_ = 0;
  HeapCharge big_counts_;
};

struct LockFreeMemo {
  static constexpr MemoInfo kInfo{.name = "lock-free",
                                  .summary = "one word for most entries, and no locks",
                                  .thread_safe = true,
                                  .bytes_per_position = 11};

  template <class Rules>
  using Counts = LockFreeCounts<Rules>;
};

}  // namespace

MemoStrategy lock_free_memo() { return compile_strategy<LockFreeMemo>(); }

}  // namespace pegs
