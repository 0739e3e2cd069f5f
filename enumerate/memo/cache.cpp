// A cache of fixed size. Each key has one place, and a new key evicts whatever is there. The whole key is
// kept and compared, so the cache may lose an entry but never gives a wrong one. With a short signature, as
// in chess programs, it could.
#include <tbb/spin_mutex.h>

#include <mutex>

#include "enumerate/core/key_hash.h"
#include "enumerate/core/memory.h"
#include "enumerate/memo/strategy.h"

namespace pegs {
namespace {

template <class Slot>
class Slots {
 public:
  explicit Slots(const MemoSetup& setup)
      : explains_(setup.explain), slots_(checked_count(setup), BudgetAllocator<Slot>(setup.budget)) {}

  template <class Key>
  Slot& of(const Key& key) {
    return slots_[static_cast<size_t>(u128{KeyHash()(key)} * slots_.size() >> 64)];
  }
  u64 used() const { return std::ranges::count(slots_, true, &Slot::used); }

  template <class Key>
  void claim(Slot& slot, const Key& key) {
    if (explains_ && slot.used && slot.key != key) ++evictions_;
    slot.key = key;
    slot.used = true;
  }

  MemoFigures figures() const {
    return {.slots = slots_.size(), .evictions = evictions_, .probe_lengths = {used()}};
  }

 private:
  static size_t checked_count(const MemoSetup& setup) {
    setup.budget.require(static_cast<double>(setup.cache_bytes), "the cache",
                         "choose a smaller " + option("cache_size"));
    return std::max<size_t>(1, setup.cache_bytes / sizeof(Slot));
  }

  bool explains_;
  std::atomic<u64> evictions_ = 0;
  BudgetVector<Slot> slots_;
};

struct CacheMemo {
  static constexpr MemoInfo kInfo{.name = "cache",
                                  .summary = "a table of fixed size that forgets on a collision",
                                  .thread_safe = true,
                                  .bounded = true};

  template <class Rules, class Key = typename Rules::Key>
  class Failures {
   public:
    Failures(const Rules& /*rules*/, const MemoSetup& setup) : slots_(setup) {}

    void prefetch(std::span<const Key> keys) {
      for (const Key& key : keys) start_loading(&slots_.of(key));
    }
    bool contains(Key key) { return slots_.of(key).used && slots_.of(key).key == key; }
    void insert(Key key) { slots_.claim(slots_.of(key), key); }
    u64 entries() const { return slots_.used(); }
    MemoFigures figures() const { return slots_.figures(); }

   private:
    struct Slot {
      Key key{};
      bool used = false;
    };
    Slots<Slot> slots_;
  };

  template <class Rules, class Key = typename Rules::Key>
  class Counts {
   public:
    Counts(const Rules& /*rules*/, const MemoSetup& setup) : big_counts_(setup.budget), slots_(setup) {}

    void prefetch(std::span<const Key> keys) {
      start_loading_all<Load::kWrite>(keys, [&](const Key& key) { return &slots_.of(key); });
    }

    bool add_to(Tally& sum, Key key) {
      Slot& slot = slots_.of(key);
      const std::lock_guard lock(slot.mutex);
      if (!slot.used || slot.key != key) return false;
      sum += slot.tally;
      return true;
    }

    void store(Key key, const Tally& tally) {
      Slot& slot = slots_.of(key);
      const std::lock_guard lock(slot.mutex);
      big_counts_.replace(slot.tally.heap_bytes(), tally.heap_bytes());
      slots_.claim(slot, key);
      slot.tally = tally;
    }

    u64 entries() const { return slots_.used(); }
    MemoFigures figures() const { return slots_.figures(); }

   private:
    struct Slot {
      Key key{};
      Tally tally;
      tbb::spin_mutex mutex;
      bool used = false;
    };
    Charge big_counts_;
    Slots<Slot> slots_;
  };
};

}  // namespace

MemoStrategy cache_memo() { return compile_strategy<CacheMemo>(); }

}  // namespace pegs
