// What a memo must offer to the depth-first searches. docs/memos.md shows how to add one.
//
// A strategy is a struct with `kInfo` and one or both of two class templates over the rules:
//   Failures   remembers positions from which no solution exists, for the search for one solution;
//   Counts     remembers the games and solutions from each position, for counting.
// A memo may forget, but what it returns must be what was stored under that very key.
#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/rules.h"
#include "enumerate/core/count.h"
#include "enumerate/core/run.h"

namespace pegs {

struct MemoInfo {
  std::string_view name;
  std::string_view summary;
  bool thread_safe = false;         // Whether threads may share its `Counts`.
  bool remembers = true;            // If not, the search walks every game and needs no canonical forms.
  bool bounded = false;             // Whether it keeps to `MemoSetup::cache_bytes`.
  double bytes_per_position = 0;    // The least that `Counts` grows by, to refuse a job that cannot fit.
  std::string_view pages = "huge";  // As BudgetAllocator gives them.
};

struct MemoSetup {
  MemoryBudget& budget;
  u64 cache_bytes;              // For a memo of bounded size.
  double expected_entries = 0;  // Exact if `presized`. Otherwise a rough guess, or zero.
  bool explain = false;         // Whether the run is not timed, and `figures` will be called after it.
  bool presized = false;
  size_t threads = 1;          // Those that may share it.
  std::string_view name = {};  // The one that it was chosen by.

  size_t entries_to_reserve() const { return presized ? static_cast<size_t>(expected_entries) : 0; }
};

inline constexpr u64 kDefaultCacheBytes = u64{64} << 20;

// When the search stops at a given depth, `games` holds the sequences that reach it.
struct Tally {
  Count games;
  Count solutions;

  Tally& operator+=(const Tally& other) {
    games += other.games;
    solutions += other.solutions;
    return *this;
  }
  size_t heap_bytes() const { return games.heap_bytes() + solutions.heap_bytes(); }
};

// A memo is made from `const Rules&` and `const MemoSetup&`.
template <class Memo>
concept AnyMemo = requires(const Memo memo) {
  { memo.entries() } -> std::convertible_to<u64>;
};

template <class Memo, class Rules>
concept FailureMemo = AnyMemo<Memo> && requires(Memo memo, typename Rules::Key key) {
  { memo.contains(key) } -> std::same_as<bool>;
  memo.insert(key);
};

template <class Memo, class Rules>
concept CountMemo = AnyMemo<Memo> && requires(Memo memo, typename Rules::Key key, Tally tally) {
  { memo.add_to(tally, key) } -> std::same_as<bool>;  // Adds what is known of the key, if anything is.
  memo.store(key, tally);
};

// Optional: the search names a position's children before it asks for any.
template <class Memo, class Key>
concept Prefetches = requires(Memo memo, std::span<const Key> keys) { memo.prefetch(keys); };

// Optional, for `Counts`, in place of `add_to`: calls `found(place, tally)` for each key that is known, in
// any order.
template <class Memo, class Key>
concept LooksUpInBulk =
    requires(Memo memo, std::span<const Key> keys) { memo.add_all(keys, [](size_t, const Tally&) {}); };

// Optional, for `Counts`, in place of `store`. If it throws MemoFull, it is called again with the same keys.
template <class Memo, class Key>
concept StoresInBulk =
    requires(Memo memo, std::span<const Key> keys, const Tally* tallies) { memo.store_all(keys, tallies); };

// A strategy's `Counts`, serving as its `Failures` too.
template <class Counts, class Rules>
struct FailuresInCounts : Counts {
  using Counts::Counts;
  bool contains(typename Rules::Key key) {
    Tally unused;
    return this->add_to(unused, key);
  }
  void insert(typename Rules::Key key) { this->store(key, {}); }
};

// What a memo says of itself. It leaves out what it does not have.
struct MemoFigures {
  std::optional<u64> slots;
  std::optional<u64> growths;
  std::optional<u64> evictions;
  std::vector<u64> probe_lengths;  // The entries that a look-up finds at its first probe, its second, ...

  void add_entry(size_t probes) {
    if (probe_lengths.size() < probes) probe_lengths.resize(probes);
    ++probe_lengths[probes - 1];
  }
};

// Optional.
template <class Memo>
concept HasFigures = requires(const Memo memo) {
  { memo.figures() } -> std::same_as<MemoFigures>;
};

// Optional, for `Counts`: `store` may throw MemoFull. The search then stops every thread, calls `grow`, and
// goes on with the same key.
struct MemoFull : std::exception {};

template <class Memo>
concept Grows = requires(Memo memo, Run& run) { memo.grow(run); };

// Optional, for `Counts`: a first pass marks every position, and `seal` is called before the count.
template <class Memo, class Key>
concept MarksFirst = requires(Memo memo, Key key) {
  { memo.mark(key) } -> std::same_as<bool>;  // Whether the key is new.
  memo.seal();
};

}  // namespace pegs
