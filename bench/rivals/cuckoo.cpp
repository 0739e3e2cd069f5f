// libcuckoo: each key has two buckets of four slots, behind striped locks.
#include <pegs/memo.h>

#include <libcuckoo/cuckoohash_map.hh>

namespace {

struct CuckooMemo {
  static constexpr pegs::MemoInfo kInfo{
      .name = "cuckoo", .summary = "libcuckoo::cuckoohash_map", .thread_safe = true};

  template <class Rules, class Key = typename Rules::Key>
  class Counts {
   public:
    // libcuckoo does not survive an allocator that throws. So its allocator never does, and it is told the
    // largest size that the budget has room for.
    Counts(const Rules& /*rules*/, const pegs::MemoSetup& setup)
        : budget_(setup.budget), known_(0, {}, {}, Allocator(setup.budget)) {
      size_t power = 0;
      for (const pegs::u64 room = budget_.left(); peak_bytes(size_t{2} << power) <= room;) ++power;
      known_.maximum_hashpower(power);
      if (setup.presized) within_budget([&] { known_.reserve(setup.entries_to_reserve()); });
    }

    // find_fn reads the value in place, where find would copy it.
    bool add_to(pegs::Tally& sum, Key key) const {
      return known_.find_fn(key, [&](const pegs::Tally& found) { sum += found; });
    }
    void store(Key key, const pegs::Tally& tally) {
      within_budget([&] { known_.insert(key, tally); });
    }
    pegs::u64 entries() const { return known_.size(); }
    pegs::MemoFigures figures() const { return {.slots = known_.capacity()}; }

   private:
    using Entry = std::pair<const Key, pegs::Tally>;
    using Allocator = pegs::BudgetAllocator<Entry, pegs::Overdraft::kAllowed>;

    // While it doubles, it has the buckets of half the size too. It keeps every list of locks that it
    // outgrew.
    static size_t peak_bytes(size_t buckets) {
      constexpr size_t kMostLocks = 1 << 16, kLockBytes = 64;
      const size_t bucket_bytes =
          pegs::round_up(libcuckoo::DEFAULT_SLOT_PER_BUCKET * (sizeof(Entry) + 2), alignof(Entry));
      return (buckets + buckets / 2) * bucket_bytes + 2 * std::min(buckets, kMostLocks) * kLockBytes;
    }

    void within_budget(auto change) {
      try {
        change();
      } catch (const libcuckoo::maximum_hashpower_exceeded&) {
        throw pegs::OutOfMemory(budget_);
      }
    }

    pegs::MemoryBudget& budget_;
    libcuckoo::cuckoohash_map<Key, pegs::Tally, pegs::KeyHash, std::equal_to<>, Allocator> known_;
  };

  template <class Rules>
  using Failures = pegs::FailuresInCounts<Counts<Rules>, Rules>;
};

}  // namespace

pegs::MemoStrategy cuckoo_memo() { return pegs::compile_strategy<CuckooMemo>(); }
