// libcuckoo: each key has two buckets of four slots, behind striped locks.
//
// It does not survive an allocator that throws. So its allocator never does, and it is told the largest size
// that the budget has room for. Below its usual first size its locks grow with it, and then a thread that
// holds an outgrown lock can read freed buckets. So until then, the search stops its threads for a doubling.
#include <pegs/memo.h>

#include <libcuckoo/cuckoohash_map.hh>
#include <mutex>

namespace {

struct CuckooMemo {
  static constexpr pegs::MemoInfo kInfo{
      .name = "cuckoo", .summary = "libcuckoo::cuckoohash_map", .thread_safe = true};

  template <class Rules, class Key = typename Rules::Key>
  class Counts {
   public:
    Counts(const Rules& /*rules*/, const pegs::MemoSetup& setup)
        : budget_(setup.budget), shared_(setup.threads > 1), known_(0, {}, {}, Allocator(setup.budget)) {
      for (const pegs::u64 left = budget_.left(); peak_bytes(size_t{2} << most_power_) <= left;)
        ++most_power_;
      if (setup.entries_to_reserve() > kSlots << most_power_) throw pegs::OutOfMemory(budget_);
      known_.reserve(setup.entries_to_reserve());
      limit_growth();
    }

    // find_fn reads the value in place, where find would copy it.
    bool add_to(pegs::Tally& sum, Key key) const {
      return known_.find_fn(key, [&](const pegs::Tally& found) { sum += found; });
    }
    void store(Key key, const pegs::Tally& tally) {
      try {
        known_.insert(key, tally);
      } catch (const libcuckoo::maximum_hashpower_exceeded&) {
        if (known_.hashpower() >= most_power_) throw pegs::OutOfMemory(budget_);
        const std::lock_guard lock(mutex_);
        refused_ = {key, tally};
        throw pegs::MemoFull();
      }
    }
    void grow(pegs::Run& /*run*/) {
      known_.maximum_hashpower(most_power_);
      store(refused_.first, refused_.second);  // An insert doubles it in libcuckoo's own way.
      limit_growth();
    }
    pegs::u64 entries() const { return known_.size(); }
    pegs::MemoFigures figures() const { return {.slots = known_.capacity()}; }

   private:
    using Entry = std::pair<const Key, pegs::Tally>;
    using Allocator = pegs::BudgetAllocator<Entry, pegs::Overdraft::kAllowed>;

    static constexpr size_t kSlots = libcuckoo::DEFAULT_SLOT_PER_BUCKET, kMostLocks = 1 << 16,
                            kLockBytes = 64;

    // While it doubles, it has the buckets of half the size too. It keeps every list of locks that it
    // outgrew.
    static size_t peak_bytes(size_t buckets) {
      const size_t bucket_bytes = pegs::round_up(kSlots * (sizeof(Entry) + 2), alignof(Entry));
      return (buckets + buckets / 2) * bucket_bytes + 2 * std::min(buckets, kMostLocks) * kLockBytes;
    }

    void limit_growth() {
      const bool is_unsafe = shared_ && known_.bucket_count() < kMostLocks;
      known_.maximum_hashpower(is_unsafe ? known_.hashpower() : std::max(most_power_, known_.hashpower()));
    }

    pegs::MemoryBudget& budget_;
    bool shared_;
    size_t most_power_ = 0;
    std::mutex mutex_;
    std::pair<Key, pegs::Tally> refused_;
    libcuckoo::cuckoohash_map<Key, pegs::Tally, pegs::KeyHash, std::equal_to<>, Allocator> known_;
  };

  template <class Rules>
  using Failures = pegs::FailuresInCounts<Counts<Rules>, Rules>;
};

}  // namespace

pegs::MemoStrategy cuckoo_memo() { return pegs::compile_strategy<CuckooMemo>(); }
