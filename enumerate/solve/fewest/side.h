// What a search has reached from one end: the positions, listed by their number of moves.
//
// They are kept in shards. Threads first sort the positions that they find by shard, and then each takes a
// shard of its own, so no lock is needed and the order is the same in every run.
#pragma once

#include <span>

#include "enumerate/core/flat_tables.h"
#include "enumerate/core/run.h"

namespace pegs::fewest {

inline constexpr size_t kShards = 64;

template <class Key>
size_t shard_of(Key key) {
  return KeyHash()(key) >> 48 & (kShards - 1);
}

template <class Key>
using KeyList = std::vector<Key, BudgetAllocator<Key>>;

// One task's finds, in order of their shards.
template <class Key>
class Finds {
 public:
  explicit Finds(MemoryBudget& budget) : keys_(BudgetAllocator<Key>(budget)) {}

  void assign(std::span<const Key> found) {
    ends_ = {};
    for (const Key key : found) ++ends_[shard_of(key)];
    for (size_t before = 0; size_t & end : ends_) end = std::exchange(before, before + end);
    keys_.resize(found.size());
    for (const Key key : found) keys_[ends_[shard_of(key)]++] = key;
  }

  std::span<const Key> in(size_t shard) const {
    return {keys_.data() + (shard == 0 ? 0 : ends_[shard - 1]), keys_.data() + ends_[shard]};
  }

 private:
  KeyList<Key> keys_;
  std::array<size_t, kShards> ends_{};
};

template <class Key>
struct Side {
  Side(std::span<const Key> seeds, MemoryBudget& budget) : seen(kShards, FlatSet<Key>(budget)) {
    levels.emplace_back(seeds.begin(), seeds.end(), BudgetAllocator<Key>(budget));
    for (const Key seed : seeds) seen[shard_of(seed)].with_room().insert(seed);
    fewest_pegs = most_pegs = count_bits(seeds.front());
  }

  int moves() const { return static_cast<int>(levels.size()) - 1; }

  // A guess at the size of the next level.
  double next_size() const {
    const auto size = static_cast<double>(levels.back().size());
    return size * std::max(1.0, moves() == 0 ? 1 : size / static_cast<double>(levels.end()[-2].size()));
  }

  void add(KeyList<Key> level) {
    for (const Key key : level) {
      fewest_pegs = std::min(fewest_pegs, count_bits(key));
      most_pegs = std::max(most_pegs, count_bits(key));
    }
    level.shrink_to_fit();
    levels.push_back(std::move(level));
  }

  // Forgets every position but those of the levels from `first` on.
  void remember_from(int first, Run& run) {
    run.parallel_for(run.threads(), [&](size_t part) {
      for (size_t shard = part; shard < kShards; shard += run.threads()) seen[shard].clear();
      for (const KeyList<Key>& level : std::span(levels).subspan(first)) {
        run.check();
        for (const Key key : level) {
          if (shard_of(key) % run.threads() == part) seen[shard_of(key)].with_room().insert(key);
        }
      }
    });
  }

  std::vector<KeyList<Key>> levels;
  std::vector<FlatSet<Key>> seen;
  int fewest_pegs, most_pegs;
  bool too_wide = false;  // Its next level would be.
};

}  // namespace pegs::fewest
