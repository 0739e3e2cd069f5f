// A memo's `Counts`, a batch at a time. Only these loops are compiled for each memo, and the search once.
#pragma once

#include "enumerate/core/flat_tables.h"
#include "enumerate/search/kernel.h"
#include "enumerate/search/memo.h"
#include "enumerate/search/outcome.h"

namespace pegs::search {

// The look-ups for a batch's children. Most positions have few games, so those are given as plain numbers,
// which the search adds up in vectors. Anything else goes straight to the parent's tally.
template <class Key>
struct LookUps {
  static constexpr u64 kPlainGames = u64{1} << 54;  // A position has at most 2^9 children.

  std::span<const Key> keys;
  const Origin* origins;
  Tally* parents;

  u64* games;    // For each key: below kPlainGames, and zero if it is unknown.
  u32* unknown;  // The places of those, in order.
  u32* spare;    // A list as long, for the memo's own use.

  void found(size_t place, const Tally& tally) const {
    Tally& parent = parents[origins[place].parent];
    games[place] = tally.games.saturated();
    if (games[place] >= kPlainGames) [[unlikely]] {
      games[place] = 0;
      parent.games += tally.games;
    }
    parent.solutions += tally.solutions;
  }
};

// How the search would have a memo work.
struct BatchSettings {
  Kernel kernel;
  bool prefetch;
};

template <class Key>
class BatchMemo {
 public:
  virtual ~BatchMemo() = default;

  // Returns the number of keys that are unknown.
  virtual size_t look_up(const LookUps<Key>& batch, const BatchSettings& settings) = 0;

  // Returns the number of keys, from the first, that were stored. Fewer than all means that it must grow.
  virtual size_t store(std::span<const Key> keys, const Tally* tallies, const BatchSettings& settings) = 0;
  virtual void grow(Run& run, const Kernel& kernel) = 0;

  // For a memo that has a first pass. `mark` lists the keys that are new, and says how many.
  virtual bool marks_first() const { return false; }
  virtual size_t mark(std::span<const Key> /*keys*/, Key* /*fresh*/, const BatchSettings& /*settings*/) {
    return 0;
  }
  virtual void seal() {}
};

template <SearchRules Rules, CountMemo<Rules> Memo, class Key = typename Rules::Key>
class InBatches : public BatchMemo<Key> {
 public:
  explicit InBatches(Memo& memo) : memo_(memo) {}

  [[gnu::flatten]] size_t look_up(const LookUps<Key>& given, const BatchSettings& settings) override {
    const LookUps<Key> batch = given;  // A copy stays in registers.
    const size_t size = batch.keys.size();
    size_t count = 0;
    std::fill_n(batch.games, size, 0);
    if constexpr (LooksUpInBulk<Memo, Key>) {
      if (settings.prefetch) {
        std::fill_n(batch.spare, size, 1);
        memo_.add_all(batch.keys, [&](size_t place, const Tally& tally) {
          batch.spare[place] = 0;
          batch.found(place, tally);
        });
        for (u32 place = 0; place < size; ++place) {
          batch.unknown[count] = place;
          count += batch.spare[place];
        }
        return count;
      }
    }
    for_each_loaded(batch.keys, settings, [&](u32 place) {
      if (Tally tally; memo_.add_to(tally, batch.keys[place])) {
        batch.found(place, tally);
      } else {
        batch.unknown[count++] = place;
      }
    });
    return count;
  }

  size_t store(std::span<const Key> keys, const Tally* tallies, const BatchSettings& settings) override {
    size_t stored = 0;
    try {
      if constexpr (StoresInBulk<Memo, Key>) {
        if (settings.prefetch) {
          memo_.store_all(keys, tallies);
          return keys.size();
        }
      }
      for_each_loaded(keys, settings, [&](u32 place) {
        memo_.store(keys[place], tallies[place]);
        ++stored;
      });
    } catch (const MemoFull&) {
      if constexpr (!Grows<Memo>) throw CheckFailed("a memo that has no `grow` threw MemoFull");
    }
    return stored;
  }

  void grow([[maybe_unused]] Run& run, const Kernel& /*kernel*/) override {
    if constexpr (Grows<Memo>) memo_.grow(run);
  }

  bool marks_first() const override { return MarksFirst<Memo, Key>; }

  size_t mark([[maybe_unused]] std::span<const Key> keys, [[maybe_unused]] Key* fresh,
              [[maybe_unused]] const BatchSettings& settings) override {
    size_t count = 0;
    if constexpr (MarksFirst<Memo, Key>) {
      for_each_loaded(keys, settings, [&](u32 place) {
        if (memo_.mark(keys[place])) fresh[count++] = keys[place];
      });
    }
    return count;
  }

  void seal() override {
    if constexpr (MarksFirst<Memo, Key>) memo_.seal();
  }

 private:
  static constexpr size_t kBurst = 16;
  static constexpr size_t kAhead = 32;

  // Calls `visit(place)` for each key, while the memo loads those that are some way ahead. A prefetch holds
  // the processor up until its address is translated, so they come in bursts whose translations overlap.
  template <class Visit>
  void for_each_loaded(std::span<const Key> keys, [[maybe_unused]] const BatchSettings& settings,
                       Visit visit) {
    for (size_t first = 0, loaded = 0; first < keys.size(); first += kBurst) {
      const size_t ahead = std::min(keys.size(), first + kBurst + kAhead);
      if constexpr (Prefetches<Memo, Key>) {
        if (settings.prefetch) memo_.prefetch(keys.subspan(loaded, ahead - loaded));
      }
      loaded = ahead;
      for (size_t place = first; place < std::min(keys.size(), first + kBurst); ++place) visit(place);
    }
  }

  Memo& memo_;
};

// Stands between the search and a memo, and catches a hit for a key that was never stored. A memo that lies
// can still give the right total, if the positions that it lies about add nothing to it.
template <class Key>
class AuditedMemo : public BatchMemo<Key> {
 public:
  AuditedMemo(BatchMemo<Key>& memo, std::string_view name, MemoryBudget& budget)
      : memo_(memo), name_(name), stored_(budget) {}

  size_t look_up(const LookUps<Key>& batch, const BatchSettings& settings) override {
    const size_t unknown = memo_.look_up(batch, settings);
    stored_.prefetch(batch.keys);
    for (size_t place = 0, passed = 0; place < batch.keys.size(); ++place) {
      const Key key = batch.keys[place];
      if (passed < unknown && batch.unknown[passed] == place) {
        ++passed;
      } else if (!stored_.with(key, [&](const auto& keys) { return keys.contains(key); })) {
        throw CheckFailed("the memo '" + std::string(name_) + "' gave a hit for a key that was never stored");
      }
    }
    return unknown;
  }

  size_t store(std::span<const Key> keys, const Tally* tallies, const BatchSettings& settings) override {
    for (const Key& key : keys) stored_.with(key, [&](auto& all) { all[key] += 1; });
    return memo_.store(keys, tallies, settings);
  }

  void grow(Run& run, const Kernel& kernel) override { memo_.grow(run, kernel); }
  bool marks_first() const override { return memo_.marks_first(); }
  size_t mark(std::span<const Key> keys, Key* fresh, const BatchSettings& settings) override {
    return memo_.mark(keys, fresh, settings);
  }
  void seal() override { memo_.seal(); }

 private:
  BatchMemo<Key>& memo_;
  std::string_view name_;
  ShardedMap<Key, Count> stored_;  // How often.
};

// The search, in counting_search.cpp.
template <SearchRules Rules>
CountOutcome count_in_batches(const Rules& rules, BatchMemo<typename Rules::Key>& memo, const MemoInfo& info,
                              const SearchSetup& setup, Run& run);

}  // namespace pegs::search
