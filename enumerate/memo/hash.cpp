// Abseil's open-addressing tables: entries lie in one array, and a probe compares 16 tags at once.
#include <cmath>
#include <numeric>

#include "enumerate/core/flat_tables.h"
#include "enumerate/memo/strategy.h"
#include "enumerate/memo/tally_words.h"

namespace pegs {
namespace {

// A probe here is a comparison of keys. The tags have ruled out nearly all of the others before it.
template <class Table, class KeyOf>
void add_figures(const BudgetedTable<Table>& table, KeyOf key_of, MemoFigures& figures) {
  figures.slots = figures.slots.value_or(0) + table->capacity();
  figures.growths = figures.growths.value_or(0) + table.growths();
  for (const auto& entry : *table) {
    size_t probes = 0;
    if (table->contains(CountingKey<typename Table::key_type>{key_of(entry), &probes}))
      figures.add_entry(probes);
  }
}

struct HashMemo {
  static constexpr MemoInfo kInfo{.name = "hash",
                                  .summary = "absl::flat_hash_set, or sharded flat_hash_maps for counts",
                                  .thread_safe = true,
                                  .bytes_per_position = 19};

  template <class Rules, class Key = typename Rules::Key>
  class Failures {
   public:
    Failures(const Rules& /*rules*/, const MemoSetup& setup) : failed_(setup.budget) {
      if (setup.presized) failed_.grow(setup.entries_to_reserve());
    }
    bool contains(Key key) const { return failed_->contains(key); }
    void insert(Key key) { failed_.for_insert().insert(key); }
    u64 entries() const { return failed_->size(); }

    MemoFigures figures() const {
      MemoFigures all;
      add_figures(failed_, std::identity(), all);
      return all;
    }

   private:
    FlatSet<Key> failed_;
  };

  template <class Rules, class Key = typename Rules::Key>
  class Counts {
   public:
    Counts(const Rules& /*rules*/, const MemoSetup& setup)
        : words_(setup.budget),
          known_(setup.budget, std::min(std::bit_ceil(kShardsEach * setup.threads), Map::kMostShards)) {
      // An empty map is full, and the first store would pause the search. A guess may be too high, and
      // chance fills the shards unevenly.
      const double affordable = static_cast<double>(setup.budget.left()) / 4 / (sizeof(Key) + sizeof(u64));
      const double entries =
          setup.presized ? setup.expected_entries : std::min(0.75 * setup.expected_entries, affordable);
      const double each = entries / static_cast<double>(known_.shards().size());
      for (auto& shard : known_.shards()) shard.map.grow(static_cast<size_t>(each + 5 * std::sqrt(each)) + 1);
    }

    // A lock would make each prefetch wait for the one before. None is needed: a prefetch reads only where a
    // map's slots are, and the maps grow only while no search is running.
    void prefetch(std::span<const Key> keys) {
      for (const Key& key : keys) start_loading<Load::kWrite>(&known_.shard_of(key));
      for (const Key& key : keys) known_.shard_of(key).map->prefetch(key);
    }

    bool add_to(Tally& sum, Key key) {
      auto& shard = known_.shard_of(key);
      const std::lock_guard lock(shard.mutex);
      const auto found = shard.map->find(key);
      if (found != shard.map->end())
        TallyWords::read(found->second, [&](const Tally& tally) { sum += tally; });
      return found != shard.map->end();
    }

    void store(Key key, const Tally& tally) {
      auto& shard = known_.shard_of(key);
      const std::lock_guard lock(shard.mutex);
      insert(shard.map, key, tally);
    }

    void add_all(std::span<const Key> keys, auto found) {
      by_shard(keys, [&](const auto& map, size_t place) {
        const auto entry = map->find(keys[place]);
        if (entry != map->end())
          TallyWords::read(entry->second, [&](const Tally& tally) { found(place, tally); });
      });
    }

    void store_all(std::span<const Key> keys, const Tally* tallies) {
      by_shard(keys, [&](auto& map, size_t place) { insert(map, keys[place], tallies[place]); });
    }

    // The shards fill at about the same rate, so those that are nearly full grow too.
    void grow(Run& run) {
      run.parallel_for(known_.shards().size(), [&](size_t index) {
        auto& map = known_.shards()[index].map;
        if (map->size() >= map.capacity() / 7 * 4) map.grow();
      });
    }

    u64 entries() const { return known_.size(); }

    MemoFigures figures() const {
      MemoFigures all;
      for (const auto& shard : known_.shards())
        add_figures(
            shard.map, [](const auto& entry) { return entry.first; }, all);
      return all;
    }

   private:
    using Map = ShardedMap<Key, u64>;
    static constexpr size_t kShardsEach = 16;  // For each thread.
    static constexpr size_t kAhead = 16;
    static constexpr size_t kGroup = 4096;

    void insert(typename Map::Map& map, Key key, const Tally& tally) {
      if (map.full()) throw MemoFull();
      map.for_insert().try_emplace(key, words_.word_for(tally));
    }

    // Calls `visit(map, place)` for each key, with its map locked. A lock costs more than a look-up, so the
    // keys are sorted by shard, and one lock covers all of a shard's.
    void by_shard(std::span<const Key> all, auto visit) {
      std::array<u16, kGroup> places, ranks;  // NOLINT(*-member-init)
      std::array<u8, kGroup> numbers;         // NOLINT(*-member-init)
      const std::span shards = known_.shards();
      for (size_t first = 0; first < all.size(); first += kGroup) {
        const std::span keys = all.subspan(first, std::min(kGroup, all.size() - first));
        std::array<u16, Map::kMostShards + 1> starts{};
        for (size_t place = 0; place < keys.size(); ++place) numbers[place] = known_.index_of(keys[place]);
        for (size_t place = 0; place < keys.size(); ++place) ranks[place] = starts[numbers[place] + 1]++;
        std::partial_sum(starts.begin(), starts.begin() + shards.size() + 1, starts.begin());
        for (size_t place = 0; place < keys.size(); ++place)
          places[starts[numbers[place]] + ranks[place]] = place;
        for (size_t next = 0, loaded = 0; next < keys.size();) {
          const size_t number = numbers[places[next]], end = starts[number + 1];
          for (; loaded < std::min(keys.size(), end + kAhead); ++loaded)
            shards[numbers[places[loaded]]].map->prefetch(keys[places[loaded]]);
          const std::lock_guard lock(shards[number].mutex);
          for (; next < end; ++next) visit(shards[number].map, first + places[next]);
        }
      }
    }

    TallyWords words_;
    Map known_;
  };
};

}  // namespace

MemoStrategy hash_memo() { return compile_strategy<HashMemo>(); }

}  // namespace pegs
