// The standard library's hash tables: a heap node for each entry, and a pointer to follow on each probe.
#include <unordered_map>
#include <unordered_set>

#include "enumerate/core/key_hash.h"
#include "enumerate/core/memory.h"
#include "enumerate/memo/strategy.h"

namespace pegs {
namespace {

// Sees a table grow by watching its buckets, in a run that is not timed.
class BucketWatch {
 public:
  explicit BucketWatch(const MemoSetup& setup) : watching_(setup.explain) {}

  void after_insert(const auto& table) {
    if (watching_ && std::exchange(buckets_, table.bucket_count()) != table.bucket_count()) ++sizes_;
  }

  // A probe is a node of a bucket's chain.
  MemoFigures figures(const auto& table) const {
    MemoFigures all{.slots = table.bucket_count(), .growths = std::max<u64>(sizes_, 1) - 1};
    for (size_t bucket = 0; bucket < table.bucket_count(); ++bucket) {
      for (size_t probes = table.bucket_size(bucket); probes > 0; --probes) all.add_entry(probes);
    }
    return all;
  }

 private:
  bool watching_;
  size_t buckets_ = 0;
  u64 sizes_ = 0;
};

struct StdMemo {
  static constexpr MemoInfo kInfo{
      .name = "std", .summary = "std::unordered_set, or unordered_map for counts", .bytes_per_position = 56};

  template <class Rules, class Key = typename Rules::Key>
  class Failures {
   public:
    Failures(const Rules& /*rules*/, const MemoSetup& setup) : watch_(setup), failed_(setup.budget) {
      if (setup.presized) failed_.reserve(setup.entries_to_reserve());
    }
    bool contains(Key key) const { return failed_.contains(key); }
    void insert(Key key) {
      failed_.insert(key);
      watch_.after_insert(failed_);
    }
    u64 entries() const { return failed_.size(); }
    MemoFigures figures() const { return watch_.figures(failed_); }

   private:
    BucketWatch watch_;
    std::unordered_set<Key, KeyHash, std::equal_to<>, BudgetAllocator<Key>> failed_;
  };

  template <class Rules, class Key = typename Rules::Key>
  class Counts {
   public:
    Counts(const Rules& /*rules*/, const MemoSetup& setup)
        : watch_(setup), big_counts_(setup.budget), known_(Allocator(setup.budget)) {
      if (setup.presized) known_.reserve(setup.entries_to_reserve());
    }

    bool add_to(Tally& sum, Key key) const {
      const auto found = known_.find(key);
      if (found != known_.end()) sum += found->second;
      return found != known_.end();
    }
    void store(Key key, const Tally& tally) {
      big_counts_.replace(0, tally.heap_bytes());
      known_.emplace(key, tally);
      watch_.after_insert(known_);
    }
    u64 entries() const { return known_.size(); }
    MemoFigures figures() const { return watch_.figures(known_); }

   private:
    using Allocator = BudgetAllocator<std::pair<const Key, Tally>>;

    BucketWatch watch_;
    Charge big_counts_;
    std::unordered_map<Key, Tally, KeyHash, std::equal_to<>, Allocator> known_;
  };
};

}  // namespace

MemoStrategy std_memo() { return compile_strategy<StdMemo>(); }

}  // namespace pegs
