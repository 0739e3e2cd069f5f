// The work on one batch of positions: list their children, look those up, and add up what is known.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "enumerate/core/key_hash.h"
#include "enumerate/search/batch_memo.h"

namespace pegs::search {

// A position that waits for the tally of a child that was not known.
struct Wait {
  u32 parent, child;
};

// Positions of one level, with what they wait for.
template <class Key>
struct Batch {
  std::span<const Key> keys;
  Tally* tallies = nullptr;  // One for each key. They start at zero.

  std::vector<Key> unknown;  // Children.
  std::vector<Tally> unknown_tallies;
  std::vector<Wait> waits;

  // Once the unknown children have been counted.
  void add_awaited() {
    for (const Wait wait : waits) tallies[wait.parent] += unknown_tallies[wait.child];
    waits.clear();
  }
};

// Takes the repeats out of a short list of keys, millions of times over. A hash set would spend its time on
// being cleared and on branches that cannot be predicted, and this has neither.
//
// Each key writes its place to its slot of a table, and then reads the slot back. If the place there has an
// equal key, that one stands for it. Otherwise two keys collided, and the loser goes into a further round.
template <class Key>
class DistinctKeys {
 public:
  // Moves one of each key to the front, and returns how many there are. `new_place(i)` is then where the key
  // that was at `i` has gone.
  size_t gather(std::span<Key> keys) {
    const size_t count = keys.size();
    const size_t table_size = std::bit_floor(std::clamp(kSparseness * count, kSparseness, kLargestTable));
    if (table_.size() < table_size) table_.resize(table_size);
    if (slots_.size() < count) {
      for (auto* list : {&slots_, &leaders_, &collided_, &numbers_}) list->resize(count);
    }
    u32 *const table = table_.data(), *const slots = slots_.data(), *const leaders = leaders_.data();
    u32 *const collided = collided_.data(), *const numbers = numbers_.data();
    const int shift = 64 - std::countr_zero(table_size);
    for (u32 place = 0; place < count; ++place) table[slots[place] = mixed(keys[place]) >> shift] = place;
    size_t left = 0;
    for (u32 place = 0; place < count; ++place) {
      const u32 leader = leaders[place] = table[slots[place]];
      collided[left] = place;
      left += keys[leader] != keys[place];
    }
    while (left > 0) {
      const std::span round(collided, std::exchange(left, 0));
      for (const u32 place : round) table[slots[place]] = place;
      for (const u32 place : round) {
        leaders[place] = table[slots[place]];
        collided[left] = place;
        left += keys[leaders[place]] != keys[place];
      }
    }
    u32 distinct = 0;
    for (u32 place = 0; place < count; ++place) {
      const bool leads = leaders[place] == place;
      keys[distinct] = keys[place];
      numbers[place] = distinct;
      distinct += leads;
    }
    return distinct;
  }

  u32 new_place(size_t old_place) const { return numbers_[leaders_[old_place]]; }

 private:
  static constexpr size_t kSparseness = 8;
  static constexpr size_t kLargestTable = size_t{1} << 17;

  // Its top bits are used.
  static u64 mixed(const Key& key) {
    if constexpr (std::is_same_v<Key, u64>) return key * 0xd6e8feb86659fd93;
    return KeyHash()(key);
  }

  std::vector<u32> table_;
  std::vector<u32> slots_;
  std::vector<u32> leaders_;  // For each key, the place of the one that stands for it.
  std::vector<u32> collided_;
  std::vector<u32> numbers_;  // For each leader, its new place.
};

// One thread's lists for the batch that it is entering.
template <SearchRules Rules, class Key = typename Rules::Key>
class BatchLists {
 public:
  // Without `tables`, the rules make the children one parent at a time.
  BatchLists(const Rules& rules, const std::optional<LineTables>& tables, const Kernel& kernel)
      : rules_(rules), tables_(tables), kernel_(kernel) {}

  std::span<const Key> make_children(std::span<const Key> parents) {
    if (children_.ends.size() < parents.size()) children_.ends.resize(parents.size());
    if constexpr (std::is_same_v<Key, u64>) {
      if (tables_) kernel_.make_children(*tables_, parents, children_);
    }
    if (!tables_) ask_rules(parents);
    return {children_.keys.data(), children_.count};
  }

  LookUps<Key> look_ups_for(Batch<Key>& batch) {
    if (const size_t size = children_.keys.size(); unknown_.size() < size) {
      games_.resize(1 + size);
      unknown_.resize(size);
      spare_.resize(size);
    }
    return {{children_.keys.data(), children_.count},
            children_.origins.data(),
            batch.tallies,
            games_.data() + 1,
            unknown_.data(),
            spare_.data()};
  }

  // A parent's games are the difference of two running sums. One with no child has `games_at_end`.
  void add_known(Batch<Key>& batch, u64 games_at_end) {
    u64* const sums = games_.data();
    kernel_.running_sum(sums + 1, children_.count);
    Tally* tally = batch.tallies;
    for (u32 begin = 0; const u32 end : std::span(children_.ends.data(), batch.keys.size())) {
      (tally++)->games += sums[end] - sums[begin] + (games_at_end & (begin == end));
      begin = end;
    }
  }

  void list_unknown(Batch<Key>& batch, size_t count, bool each_once) {
    batch.unknown.resize(count);
    for (u32 miss = 0; miss < count; ++miss) batch.unknown[miss] = children_.keys[unknown_[miss]];
    if (each_once) batch.unknown.resize(distinct_.gather(batch.unknown));
    batch.waits.resize(count);
    for (u32 miss = 0; miss < count; ++miss)
      batch.waits[miss] = {children_.origins[unknown_[miss]].parent,
                           each_once ? distinct_.new_place(miss) : miss};
    batch.unknown_tallies.resize(batch.unknown.size());
  }

 private:
  void ask_rules(std::span<const Key> parents) {
    size_t& count = children_.count = 0;
    for (size_t parent = 0; parent < parents.size(); ++parent) {
      children_.reserve(count + Rules::kMostChildren);
      const size_t more = rules_.children(parents[parent], &children_.keys[count]);
      // A whole number of vectors, so that the usual position needs no loop whose end is hard to predict.
      for (size_t first = 0; first < more; first += kSpare)
        std::fill_n(&children_.origins[count + first], kSpare, Origin{0, static_cast<u16>(parent)});
      children_.ends[parent] = count += more;
    }
  }

  const Rules& rules_;
  const std::optional<LineTables>& tables_;
  const Kernel& kernel_;
  Children<Key> children_;
  std::vector<u64> games_;  // A zero, and then each child's.
  std::vector<u32> unknown_;
  std::vector<u32> spare_;
  DistinctKeys<Key> distinct_;
};

}  // namespace pegs::search
