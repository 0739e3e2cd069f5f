// A learnt estimate of how many more moves a position needs than its lower bound says.
//
// It is an n-tuple network. Each hole has a neighbourhood, which is the eight holes nearest to it, and each
// pattern of pegs in a neighbourhood has a weight. The estimate is the sum of the weights of a position's
// patterns. Weights are whole numbers, so every machine learns the same.
#pragma once

#include "enumerate/core/memory.h"
#include "solve/fewest/bound.h"

namespace pegs::fewest {

inline constexpr int kOneMove = 1 << 15;  // One move, in the units of an estimate.

template <class Key>
using Patterns = std::array<u8, 8 * sizeof(Key)>;  // One for each neighbourhood.

template <class Key>
class Neighbourhoods {
 public:
  struct Change {
    u8 index, flips;
  };

  explicit Neighbourhoods(const Board& board)
      : holes_(board.size()), by_byte_(divide_up(holes_, 8)), changes_(holes_ * holes_) {
    for (const Position near : nearest_holes(board, 8)) {
      for (u8 own = 1; const Hole hole : near.holes()) {
        for (size_t value = 0; Patterns<Key> & patterns : by_byte_[hole.index / 8])
          patterns[count_] |= (value++ >> hole.index % 8 & 1) == 0 ? 0 : own;
        own <<= 1;
      }
      ++count_;
    }
    for (const Jump& jump : board.jumps()) {
      const Patterns<Key> flips = patterns(static_cast<Key>(jump.flips().bits()));
      for (size_t index = 0; index < count_; ++index) {
        if (flips[index] != 0) changes_[index_of(jump)].push_back({static_cast<u8>(index), flips[index]});
      }
    }
  }

  size_t count() const { return count_; }

  Patterns<Key> patterns(Key pegs) const {
    Patterns<Key> all{};
    for (const auto& table : by_byte_) {
      std::ranges::transform(all, table[static_cast<u8>(pegs)], all.begin(), std::bit_or<u8>());
      pegs >>= 8;
    }
    return all;
  }

  void flip(Patterns<Key>& patterns, Jump jump) const {
    for (const auto [index, flips] : changes(jump)) patterns[index] ^= flips;
  }

  std::span<const Change> changes(Jump jump) const { return changes_[index_of(jump)]; }

 private:
  size_t index_of(Jump jump) const { return jump.from.index * holes_ + jump.to.index; }

  size_t holes_;
  size_t count_ = 0;
  std::vector<std::array<Patterns<Key>, 256>> by_byte_;
  std::vector<std::vector<Change>> changes_;
};

template <class Key>
class LearntHeuristic {
 public:
  LearntHeuristic(const Neighbourhoods<Key>& neighbourhoods, MemoryBudget& budget)
      : neighbourhoods_(neighbourhoods), weights_(neighbourhoods.count(), budget) {
    bases_.fill(2 * kOneMove);
  }

  const Neighbourhoods<Key>& neighbourhoods() const { return neighbourhoods_; }

  // The patterns' part.
  int of(const Patterns<Key>& patterns) const {
    int sum = 0;
    for (size_t index = 0; index < weights_.size(); ++index) sum += weights_[index][patterns[index]];
    return sum;
  }

  // What a jump, made or taken back, adds to that.
  int change(const Patterns<Key>& patterns, Jump jump) const {
    int sum = 0;
    for (const auto [index, flips] : neighbourhoods_.changes(jump))
      sum += weights_[index][patterns[index] ^ flips] - weights_[index][patterns[index]];
    return sum;
  }

  // The part that is the same for every position after so many jumps.
  int base(int depth) const { return bases_[depth]; }

  // The base changes as much as all of the patterns together, so it absorbs what is common to all positions.
  void adjust(const Patterns<Key>& patterns, int depth, int by) {
    const int each = by / static_cast<int>(weights_.size());
    for (size_t index = 0; index < weights_.size(); ++index) add(weights_[index][patterns[index]], each);
    add(bases_[depth], by);
  }

 private:
  using Weights = std::array<int, 256>;

  // No sum of weights can overflow.
  static void add(int& weight, int more) {
    weight = std::clamp(weight + more, -128 * kOneMove, 128 * kOneMove);
  }

  const Neighbourhoods<Key>& neighbourhoods_;
  BudgetVector<Weights> weights_;
  std::array<int, kMostHoles + 1> bases_{};
};

}  // namespace pegs::fewest
