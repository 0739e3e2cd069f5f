// A table of buckets with no locks and no compare-and-swap. A look-up reads one cache line; buckets.h shows
// how. A word's value is one of:
//
//   | 0 | games |                          for the usual position, which has no solution
//   | 1 | games | solutions | width |      where `width` is the bits of the solutions, from 1 to 31
//   | 1 | the number of a record | 0 |     a record has the whole key, and counts of any size
//
// An entry whose bucket is full takes another's place, and two threads may write the same slot. Either way
// the table forgets an entry, which the search then counts again. It never gives a wrong one, on any
// processor:
//
// - A word is whole in itself, and is written with one atomic store. Whichever word a reader sees in a slot,
//   old or new, is true for the key that it names, so the order in which words arrive does not matter.
// - A record is written before the kernel's release store of the word that numbers it, and is never
//   changed. It is read only after an acquire: the portable kernel's loads are acquires, and the others end
//   with a fence.
// - The vector kernels load several words at once, which C++ has no atomic for. They need only that no word
//   is torn. Arm defines a vector load of aligned 64-bit elements as an atomic load of each. On x86 the
//   vector is aligned and within one cache line, and a processor that splits such a load splits it into
//   aligned parts of at least 64 bits. The loads are volatile, so the compiler makes each just once.
// - The table and the list of records' chunks change only in `grow`, when no other thread is running.
#include <atomic>

#include "enumerate/core/key_hash.h"
#include "enumerate/core/memory.h"
#include "enumerate/memo/bucket_table.h"
#include "enumerate/memo/strategy.h"

namespace pegs {
namespace search {
namespace {

// The values of one size of table.
class Values {
 public:
  explicit Values(const Buckets& table)
      : special_(bit<u64>(table.value_bits - 1)), names_keys_(table.names_keys) {}

  bool is_record(u64 value) const { return (value & (special_ | kWidthMask)) == special_; }
  u64 record_in(u64 value) const { return (value ^ special_) >> kWidthBits; }
  u64 for_record(u64 number) const { return special_ | number << kWidthBits; }

  // The value that holds the counts, or `for_record(0)` if none can.
  u64 for_counts(u64 games, u64 solutions) const {
    const u64 width = std::bit_width(solutions);
    const u64 packed = special_ | (games << (width & kWidthMask) | solutions) << kWidthBits | width;
    const u64 most_games = solutions == 0 ? special_ : special_ >> kWidthBits >> (width & kWidthMask);
    const bool fits = names_keys_ & (games < most_games) & (width <= kWidthMask);
    const u64 value = solutions == 0 ? games : packed;
    return fits ? value : special_;
  }

  // Of a value that is neither plain nor a record.
  u64 games_in(u64 value) const { return record_in(value) >> (value & kWidthMask); }
  u64 solutions_in(u64 value) const { return record_in(value) & (bit<u64>(value & kWidthMask) - 1); }

  // The same for a table whose values are no narrower.
  u64 as_in(const Values& larger, u64 value) const {
    return (value & (special_ - 1)) | ((value & special_) == 0 ? 0 : larger.special_);
  }

 private:
  static constexpr int kWidthBits = 5;
  static constexpr u64 kWidthMask = low_bits<u64>(kWidthBits);

  u64 special_;
  bool names_keys_;
};

template <class Rules, class Key = typename Rules::Key>
class LockFreeCounts : public BatchMemo<Key> {
 public:
  LockFreeCounts(const Rules& rules, const MemoSetup& setup)
      : rules_(rules),
        budget_(setup.budget),
        table_(rules.index_bits(), first_buckets(setup), budget_),
        most_stores_(
            static_cast<u64>((setup.expected_entries > 0 ? kMostForecastLoad : kMostLoad) * table_.slots())),
        big_counts_(budget_) {
    const size_t records = table_.buckets().names_keys ? 0 : setup.entries_to_reserve();
    while (record_capacity() <= records) chunks_.emplace_back(kChunk, BudgetAllocator<Record>(budget_));
  }

  size_t look_up(const LookUps<Key>& given, const BatchSettings& settings) override {
    const LookUps<Key> batch = given;
    Probes probes{batch.games, batch.unknown, batch.spare};
    probe(batch.keys, settings, probes);
    const Values values(table_.buckets());
    size_t recorded = 0;
    for (const u32 place : std::span(probes.special, probes.special_count)) {
      const u64 value = batch.games[place];
      const bool is_record = values.is_record(value);
      probes.special[recorded] = place;
      recorded += is_record;
      batch.games[place] = is_record ? value : values.games_in(value);
      batch.parents[batch.origins[place].parent].solutions += values.solutions_in(value);
    }
    const std::span records(probes.special, recorded);
    const auto record_for = [&](u32 place) -> const Record& {
      return record(values.record_in(batch.games[place]));
    };
    if (settings.prefetch) {
      for (const u32 place : records) {
        start_loading(&record_for(place).key);
        start_loading(&record_for(place).tally.solutions);
      }
    }
    size_t unknown = probes.unknown_count;
    for (const u32 place : records) {
      if (const Record& found = record_for(place); found.key == batch.keys[place]) [[likely]] {
        batch.found(place, found.tally);
      } else {
        batch.games[place] = 0;
        batch.unknown[unknown++] = place;
      }
    }
    if (unknown > probes.unknown_count) std::sort(batch.unknown, batch.unknown + unknown);
    return unknown;
  }

  size_t store(std::span<const Key> keys, const Tally* tallies, const BatchSettings& settings) override {
    size_t stored = 0;
    for (size_t some = 0; stored < keys.size(); stored += some) {
      some = std::min(kMostInserted, keys.size() - stored);
      if (!store_group(keys.subspan(stored, some), tallies + stored, settings)) break;
    }
    return stored;
  }

  // Throws OutOfMemory once there is no room to grow, and the table has been filled further.
  void grow(Run& run, const Kernel& kernel) override {
    if (records_used_ > record_capacity()) {
      records_used_ = record_capacity();
      add_records(std::min<u64>(record_capacity() / 4, budget_.left() / 2 / sizeof(Record)), run);
      return;
    }
    const auto buckets = static_cast<double>(table_.buckets().count);
    const double table_bytes = buckets * Buckets::kBytes;
    const double spare = static_cast<double>(budget_.left()) - table_.overlap_bytes(run.threads());
    const double affordable = 0.9 * spare / (table_bytes + record_capacity() * sizeof(Record));
    const double more =
        std::min({table_bytes < kDoublesBelow ? 1 : 0.5, affordable, Buckets::kMostCount / buckets - 1});
    if (more >= kLeastGrowth) {
      enlarge(static_cast<u64>(buckets * (1 + more)), run, kernel);
    } else if (std::exchange(most_stores_, table_.slots()) == table_.slots()) {
      throw OutOfMemory(budget_);
    }
  }

  u64 entries() const { return stores_ - evictions_; }

  // A probe is a bucket.
  MemoFigures figures() const {
    return {
        .slots = table_.slots(), .growths = growths_, .evictions = evictions_, .probe_lengths = {entries()}};
  }

 private:
  static constexpr u64 kLeastBuckets = 64;

  // Stores for each slot. A table forgets about 1%, 4% and 8% of its entries at these three.
  static constexpr double kExpectedLoad = 0.5;
  static constexpr double kMostLoad = 0.7;
  static constexpr double kMostForecastLoad = 0.85;  // A search that has passed its forecast may soon end.

  static constexpr double kDoublesBelow = 256 << 20;  // Bytes. A larger table grows by half.
  static constexpr double kLeastGrowth = 0.05;
  static constexpr size_t kChunk = 1024;  // Records.
  static constexpr u64 kMostRecords = u64{1} << 31;

  struct Record {
    Key key{};
    Tally tally;
  };
  using Chunk = BudgetVector<Record>;

  // Where the keys need records, those take most of the memory.
  u64 first_buckets(const MemoSetup& setup) const {
    const double wanted = setup.expected_entries / kExpectedLoad / Buckets::kSlots;
    const auto most = static_cast<double>(std::min(budget_.left() / Buckets::kBytes, Buckets::kMostCount));
    const u64 buckets = std::max(kLeastBuckets, static_cast<u64>(std::min(wanted, 0.6 * most)));
    if (Buckets(rules_.index_bits(), nullptr, buckets).names_keys) return buckets;
    return std::max(kLeastBuckets, static_cast<u64>(std::min(wanted, 0.15 * most)));
  }

  u64 index_of(const Key& key) const {
    return sizeof(Key) > sizeof(u64) && rules_.index_bits() > 64 ? KeyHash()(key) : rules_.index(key);
  }

  void probe(std::span<const Key> keys, const BatchSettings& settings, Probes& probes) const {
    if constexpr (std::is_same_v<Key, u64>) {
      settings.kernel.probe(table_.buckets(), keys, settings.prefetch, probes);
    } else {
      // The kernel reads each key before it writes that key's value.
      std::ranges::transform(keys, probes.values, [&](const Key& key) { return index_of(key); });
      settings.kernel.probe(table_.buckets(), {probes.values, keys.size()}, settings.prefetch, probes);
    }
  }

  u64 record_capacity() const { return kChunk * chunks_.size(); }
  Record& record(u64 number) { return chunks_[number / kChunk][number % kChunk]; }

  void add_records(u64 count, Run& run) {
    if (record_capacity() + count + kChunk > kMostRecords)
      throw LimitReached(LimitKind::kSize, "the lock-free memo holds at most 2^31 wide entries");
    const size_t first = chunks_.size(), more = count / kChunk + 1;
    chunks_.resize(first + more, Chunk(BudgetAllocator<Record>(budget_)));
    run.parallel_for(more, [&](size_t chunk) { chunks_[first + chunk].resize(kChunk); });
  }

  // Stores all of the keys, or none if the memo must grow.
  bool store_group(std::span<const Key> keys, const Tally* tallies, const BatchSettings& settings) {
    if (stores_.load(std::memory_order_relaxed) + keys.size() > most_stores_) return false;
    std::array<u64, kMostInserted> indices, words;  // NOLINT(*-member-init)
    std::array<u32, kMostInserted> wide;            // NOLINT(*-member-init)
    const Values values(table_.buckets());
    size_t wide_count = 0;
    for (u32 place = 0; place < keys.size(); ++place) {
      indices[place] = index_of(keys[place]);
      words[place] =
          values.for_counts(tallies[place].games.saturated(), tallies[place].solutions.saturated());
      wide[wide_count] = place;
      wide_count += words[place] == values.for_record(0);
    }
    if (wide_count > 0) {
      u64 number = records_used_.fetch_add(wide_count, std::memory_order_relaxed);
      if (number + wide_count > record_capacity()) return false;
      for (const u32 place : std::span(wide.data(), wide_count)) {
        write_record(number, keys[place], tallies[place]);
        words[place] = values.for_record(number++);
      }
    }
    const Inserted inserted = settings.kernel.insert(table_.buckets(), {indices.data(), keys.size()},
                                                     words.data(), settings.prefetch);
    stores_.fetch_add(keys.size() - inserted.repeats, std::memory_order_relaxed);
    if (inserted.evictions > 0) evictions_.fetch_add(inserted.evictions, std::memory_order_relaxed);
    return true;
  }

  void write_record(u64 number, const Key& key, const Tally& tally) {
    big_counts_.replace(0, tally.heap_bytes());
    record(number) = {key, tally};
  }

  void enlarge(u64 buckets, Run& run, const Kernel& kernel) {
    static_assert(BucketTable::kMovedTogether * Buckets::kSlots <= kMostInserted);
    table_.enlarge(buckets, run, [&](const Buckets old, u64 first, u64 end, const Buckets& larger) {
      const Values before(old), after(larger);
      std::array<u64, kMostInserted> indices, words;             // NOLINT(*-member-init)
      std::array<u64, BucketTable::kMovedTogether> first_codes;  // NOLINT(*-member-init)
      for (u64 number = first; number < end; ++number) first_codes[number - first] = old.first_code(number);
      size_t count = 0;
      // A slot at a time, since a load of a bucket waits long for a store that was just made to it.
      for (size_t slot = 0; slot < Buckets::kSlots; ++slot) {
        for (u64 number = first; number < end; ++number) {
          const u64 word = old.bucket(number)[slot], value = word & low_bits<u64>(old.value_bits);
          indices[count] = old.names_keys || word == 0 ? old.key_in(word, first_codes[number - first])
                                                       : index_of(record(before.record_in(value)).key);
          words[count] = before.as_in(after, value);
          count += word != 0;
        }
      }
      const Inserted inserted = kernel.insert(larger, {indices.data(), count}, words.data(), false);
      if (inserted.evictions + inserted.repeats > 0) evictions_ += inserted.evictions + inserted.repeats;
    });
    most_stores_ = static_cast<u64>(kMostLoad * table_.slots());
    ++growths_;
  }

  const Rules& rules_;
  MemoryBudget& budget_;
  BucketTable table_;
  u64 most_stores_;
  u64 growths_ = 0;
  std::vector<Chunk> chunks_;
  alignas(64) std::atomic<u64> stores_ = 0;
  std::atomic<u64> evictions_ = 0;
  std::atomic<u64> records_used_ = 0;
  Charge big_counts_;
};

struct LockFreeMemo {
  static constexpr MemoInfo kInfo{
      .name = "lock-free",
      .summary = "buckets of one cache line, a word for most entries, and no locks",
      .thread_safe = true,
      .bytes_per_position = 9};

  template <class Rules>
  using Counts = LockFreeCounts<Rules>;
};

}  // namespace
}  // namespace search

MemoStrategy lock_free_memo() { return compile_strategy<search::LockFreeMemo>(); }

}  // namespace pegs
