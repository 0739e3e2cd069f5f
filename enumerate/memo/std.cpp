// The standard library's hash tables: a heap node for each entry, and a pointer to follow on each probe.
#include <unordered_map>
#include <unordered_set>

#include "enumerate/core/heap_charge.h"
#include "enumerate/core/key_hash.h"
#include "enumerate/memo/strategy.h"

namespace pegs {
namespace {

struct StdMemo {
  static constexpr MemoInfo kInfo{
      .name = "std", .summary = "std::unordered_set, or unordered_map for counts", .bytes_per_position = 56};

  template <class Rules, class Key = typename Rules::Key>
  class Failures {
   public:
    Failures(const Rules& /*rules*/, const MemoSetup& setup) : failed_(BudgetAllocator<Key>(setup.budget)) {}
    bool contains(Key key) const { return failed_.contains(key); }
    void insert(Key key) { failed_.insert(key); }
    u64 entries() const { return failed_.size(); }

   private:
    std::unordered_set<Key, KeyHash, std::equal_to<>, BudgetAllocator<Key>> failed_;
  };

  template <class Rules, class Key = typename Rules::Key>
  class Counts {
   public:
    Counts(const Rules& /*rules*/, const MemoSetup& setup)
        : big_counts_(setup.budget), known_(Allocator(setup.budget)) {}

    bool add_to(Tally& sum, Key key) const {
      const auto found = known_.find(key);
      if (found != known_.end()) sum += found->second;
      return found != known_.end();
    }
    void store(Key key, const Tally& tally) {
      big_counts_.replace(0, tally.heap_bytes());
      known_.emplace(key, tally);
    }
    u64 entries() const { return known_.size(); }

   private:
    using Allocator = BudgetAllocator<std::pair<const Key, Tally>>;

    HeapCharge big_counts_;
    std::unordered_map<Key, Tally, KeyHash, std::equal_to<>, Allocator> known_;
  };
};

}  // namespace

MemoStrategy std_memo() { return compile_strategy<StdMemo>(); }

}  // namespace pegs
