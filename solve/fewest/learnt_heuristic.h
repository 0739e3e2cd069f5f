// A learnt estimate of how many more moves a position needs than its lower bound says.
//
// It is an n-tuple network. Each hole has a window, which is the eight holes nearest to it, and each pattern
// of pegs in a window has a weight. The estimate is the sum of the weights of a position's patterns. Weights
// are whole numbers, so every machine learns the same.
#pragma once

#include "enumerate/core/memory.h"
#include "solve/fewest/geometry.h"

namespace pegs::fewest {

inline constexpr int kOneMove = 1 << 15;  // One move, in the units of an estimate.

template <class Key>
class Windows {
 public:
  using View = std::array<u8, 8 * sizeof(Key)>;  // The pattern in each window.

  struct Change {
    u8 window, flips;
  };

  explicit Windows(const Board& board)
      : holes_(board.size()), by_byte_(divide_up(holes_, 8)), changes_(holes_ * holes_) {
    for (const Position window : neighbourhoods(board, 8)) {
      for (u8 own = 1; const Hole hole : window.holes()) {
        for (size_t value = 0; View & view : by_byte_[hole.index / 8])
          view[count_] |= (value++ >> hole.index % 8 & 1) == 0 ? 0 : own;
        own <<= 1;
      }
      ++count_;
    }
    for (const Jump& jump : board.jumps()) {
      const View flips = view(static_cast<Key>(jump.flips().bits()));
      for (size_t window = 0; window < count_; ++window) {
        if (flips[window] != 0) changes_[index_of(jump)].push_back({static_cast<u8>(window), flips[window]});
      }
    }
  }

  size_t count() const { return count_; }

  View view(Key pegs) const {
    View all{};
    for (const auto& table : by_byte_) {
      std::ranges::transform(all, table[static_cast<u8>(pegs)], all.begin(), std::bit_or<u8>());
      pegs >>= 8;
    }
    return all;
  }

  void flip(View& view, Jump jump) const {
    for (const auto [window, flips] : changes(jump)) view[window] ^= flips;
  }

  std::span<const Change> changes(Jump jump) const { return changes_[index_of(jump)]; }

 private:
  size_t index_of(Jump jump) const { return jump.from.index * holes_ + jump.to.index; }

  size_t holes_;
  size_t count_ = 0;
  std::vector<std::array<View, 256>> by_byte_;
  std::vector<std::vector<Change>> changes_;
};

template <class Key>
class LearntHeuristic {
 public:
  using View = typename Windows<Key>::View;

  LearntHeuristic(const Windows<Key>& windows, MemoryBudget& budget)
      : windows_(&windows), weights_(windows.count(), Weights(), BudgetAllocator<Weights>(budget)) {
    bases_.fill(2 * kOneMove);
  }

  // The windows' part.
  int of(const View& view) const {
    int sum = 0;
    for (size_t window = 0; window < weights_.size(); ++window) sum += weights_[window][view[window]];
    return sum;
  }

  // What a jump, made or taken back, adds to that.
  int change(const View& view, Jump jump) const {
    int sum = 0;
    for (const auto [window, flips] : windows_->changes(jump))
      sum += weights_[window][view[window] ^ flips] - weights_[window][view[window]];
    return sum;
  }

  // The part that is the same for every position with so many jumps to go.
  int base(int jumps_left) const { return bases_[jumps_left]; }

  // The base changes as much as all of the windows together, so it absorbs what is common to all positions.
  void adjust(const View& view, int jumps_left, int by) {
    const int each = by / static_cast<int>(weights_.size());
    for (size_t window = 0; window < weights_.size(); ++window) add(weights_[window][view[window]], each);
    add(bases_[jumps_left], by);
  }

 private:
  using Weights = std::array<int, 256>;

  // No sum of weights can overflow.
  static void add(int& weight, int more) {
    weight = std::clamp(weight + more, -128 * kOneMove, 128 * kOneMove);
  }

  const Windows<Key>* windows_;
  std::vector<Weights, BudgetAllocator<Weights>> weights_;
  std::array<int, kMostHoles + 1> bases_{};
};

}  // namespace pegs::fewest
