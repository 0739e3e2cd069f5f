// Keeps the best of the positions that a beam is offered, in constant time for each.
#pragma once

#include <algorithm>
#include <limits>

#include "enumerate/core/memory.h"

namespace pegs::fewest {

inline constexpr int kWorst = std::numeric_limits<int>::max() / 2;

template <class Key>
struct Node {
  Key key;
  int score = 0;            // Less is better. Here and in `best_child`, one move is kOneMove.
  int best_child = kWorst;  // The fewest moves, by bound and estimate, that any of its children needs.
  u32 parent = 0;
  u8 parent_left = 0;  // The parent's level, as jumps to go.
  u8 moves = 0;
  u8 bound = 0;  // On the moves to come.
};

template <class Key>
class Shortlist {
 public:
  Shortlist(size_t width, MemoryBudget& budget)
      : width_(width),
        nodes_(BudgetAllocator<Node<Key>>(budget)),
        recent_(std::bit_ceil(8 * width), 0, BudgetAllocator<u32>(budget)) {}

  // A node must score below this to be kept.
  int cutoff() const { return cutoff_; }

  // Most repeats are noticed, and dropped unless they have made fewer moves.
  void offer(const Node<Key>& node, u64 hash) {
    u32& recent = recent_[hash & (recent_.size() - 1)];
    const u32 hash_tag = static_cast<u32>(hash >> 32) << 8;
    if (recent - hash_tag <= node.moves) return;
    recent = hash_tag + node.moves;
    nodes_.push_back(node);
    if (nodes_.size() == 2 * width_) cut();
  }

  // Nothing may be offered afterwards.
  std::span<Node<Key>> close() {
    if (nodes_.size() > width_) cut();
    return nodes_;
  }

  std::span<const Node<Key>> nodes() const { return nodes_; }

 private:
  void cut() {
    const auto past = nodes_.begin() + static_cast<std::ptrdiff_t>(width_);
    std::ranges::nth_element(nodes_, past, {}, &Node<Key>::score);
    cutoff_ = past->score;
    nodes_.resize(width_);
  }

  size_t width_;
  int cutoff_ = kWorst;
  std::vector<Node<Key>, BudgetAllocator<Node<Key>>> nodes_;
  std::vector<u32, BudgetAllocator<u32>> recent_;
};

}  // namespace pegs::fewest
