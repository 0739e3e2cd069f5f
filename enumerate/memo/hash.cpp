// Abseil's open-addressing tables: entries lie in one array, and a probe compares 16 tags at once.
#include "enumerate/core/heap_charge.h"
#include "enumerate/core/sharded_map.h"
#include "enumerate/memo/strategy.h"

namespace pegs {
namespace {

struct HashMemo {
  static constexpr MemoInfo kInfo{.name = "hash",
                                  .summary = "absl::flat_hash_set, or sharded flat_hash_maps for counts",
                                  .thread_safe = true,
                                  .bytes_per_position = 28};

  template <class Rules, class Key = typename Rules::Key>
  class Failures {
   public:
    Failures(const Rules& /*rules*/, const MemoSetup& setup) : failed_(BudgetAllocator<Key>(setup.budget)) {}
    bool contains(Key key) const { return failed_.contains(key); }
    void insert(Key key) { make_room(failed_).insert(key); }
    u64 entries() const { return failed_.size(); }

   private:
    FlatSet<Key> failed_;
  };

  template <class Rules, class Key = typename Rules::Key>
  class Counts {
   public:
    Counts(const Rules& /*rules*/, const MemoSetup& setup)
        : big_counts_(setup.budget), known_(setup.budget) {}

    void prefetch(std::span<const Key> keys) { known_.prefetch(keys); }

    bool add_to(Tally& sum, Key key) {
      return known_.with(key, [&](const auto& map) {
        const auto found = map.find(key);
        if (found != map.end()) sum += found->second;
        return found != map.end();
      });
    }
    void store(Key key, const Tally& tally) {
      if (known_.with(key, [&](auto& map) { return map.try_emplace(key, Tally(tally)).second; })) {
        big_counts_.replace(0, tally.heap_bytes());
      }
    }
    u64 entries() const { return known_.size(); }

   private:
    HeapCharge big_counts_;
    ShardedMap<Key, Tally> known_;
  };
};

}  // namespace

MemoStrategy hash_memo() { return compile_strategy<HashMemo>(); }

}  // namespace pegs
