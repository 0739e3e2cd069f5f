// A finder for small boards: a beam that goes forward by whole moves, toward every position that lies a few
// moves from the goal.
//
// The Heuristic cannot compare positions with different numbers of pegs. So each is ranked by how far its
// cost exceeds the least that has been seen with as many pegs, after any number of moves.
#pragma once

#include <fmt/format.h>

#include "enumerate/core/flat_tables.h"
#include "solve/fewest/context.h"
#include "solve/parts/beam.h"

namespace pegs::fewest {

template <class Key>
class MoveBeam {
 public:
  // Returns the jumps that it followed.
  static u64 find(Context<Key>& context, const FinderTurn& turn) {
    MoveBeam beam(context, turn.number);
    for (int best = turn.moves_to_beat; best > turn.least_moves;) {
      const std::vector<Jump> found = beam.solution_within(best - 1);
      if (found.empty()) break;
      best = count_moves(found);
      turn.offer(found);
    }
    return beam.followed_;
  }

 private:
  static constexpr size_t kFirstWidth = 256;
  static constexpr size_t kBackwardGrowth = 8;  // Roughly, from one level to the next.
  static constexpr size_t kParentsInTask = 32;
  static constexpr int kCostOfAMove = 160;

  struct Node {
    Key key;
    int moves = 0;
    int score = 0;

    auto rank() const { return std::tuple(score, static_cast<u16>(KeyHash()(key)), key); }
  };
  using Reached = FlatSet<Key>;

  MoveBeam(Context<Key>& context, u64 turn)
      : context_(context),
        heuristic_(context.rules.problem()),
        width_(kFirstWidth << turn),
        weight_(turn % 2 == 0 ? 1 : 0) {}

  std::vector<Jump> solution_within(int moves) {
    MemoryBudget& budget = context_.run.budget();
    Beam<Node> forward(moves, width_, budget);
    Beam<Node, true> backward(moves, std::numeric_limits<size_t>::max(), budget);
    Reached from_start(budget), from_goal(budget);
    forward.offer(0, {context_.rules.start()});
    for (const Key goal : context_.goals) {
      backward.offer(0, {goal});
      from_goal.for_insert().insert(goal);
    }
    int back = 0;
    for (; 2 * (back + 1) < moves && backward.level(back).size() * kBackwardGrowth < width_; ++back)
      backward.assign(back + 1, children<true>(backward.level(back), back + 1, moves, from_goal));
    least_cost_.fill(kWorstScore);
    for (int made = 1; made + back <= moves && !forward.close(made - 1).empty(); ++made) {
      context_.run.report(fmt::format("looking for {} moves", moves), static_cast<double>(made) / moves);
      BudgetVector<Node> next = children<false>(forward.level(made - 1), made, moves, from_start);
      for (const Node& node : next) {
        if (!from_goal->contains(node.key)) continue;
        int rest = 0;
        while (std::ranges::count(backward.level(rest), node.key, &Node::key) == 0) ++rest;
        std::vector<Jump> jumps = forward.path(context_.moves, node.key, made);
        std::ranges::copy(backward.path(context_.moves, node.key, rest), std::back_inserter(jumps));
        return jumps;
      }
      if (next.size() > width_) {
        score(next);
        const size_t expected = 2 * width_ * moves;  // One growth is cheaper than several doublings.
        if (from_start.capacity() < expected) from_start.grow(expected);
      }
      forward.assign(made, std::move(next));
    }
    return {};
  }

  // The new positions that lie `made` moves from one end, and may be on a solution of `moves` moves.
  template <bool kBackward>
  BudgetVector<Node> children(std::span<const Node> parents, int made, int moves, Reached& reached) {
    Run& run = context_.run;
    context_.nodes.add(parents.size());
    std::vector found(divide_up(parents.size(), kParentsInTask), BudgetVector<Key>(run.budget()));
    for_each_chunk(parents, kParentsInTask, run, [&](std::span<const Node> chunk, size_t number) {
      list_children<kBackward>(chunk, moves - made, found[number]);
    });
    BudgetVector<Node> next(run.budget());
    for (const BudgetVector<Key>& keys : found) {
      run.check();
      for (const Key key : keys) reached->prefetch(key);
      for (const Key key : keys) {
        if (reached.for_insert().insert(key).second) next.push_back({key, made});
      }
    }
    return next;
  }

  // One peg on a large, empty board has billions of moves to take back, so only so many jumps are followed.
  template <bool kBackward>
  void list_children(std::span<const Node> parents, int moves_left, BudgetVector<Key>& found) {
    DisjointCache& cache = context_.own_cache();
    u64 followed = 0;
    for (const Node& parent : parents) {
      context_.template for_each_move<kBackward>(parent.key, moves_left, cache, [&](Key child) {
        if (++followed > 64 * (kParentsInTask + width_) || context_.template is_dead<kBackward>(child))
          return false;
        if (context_.template moves_needed<kBackward>(child, cache) <= moves_left)
          found.push_back(context_.rules.canonical(child));
        return true;
      });
    }
    followed_ += followed;
  }

  void score(std::span<Node> level) {
    for_each_chunk(level, 1024, context_.run, [&](std::span<Node> chunk, size_t) {
      DisjointCache& cache = context_.own_cache();
      for (Node& node : chunk) {
        const int slack = context_.toward_goal.slack(Position(node.key)).value_or(0);
        node.score = kCostOfAMove * (node.moves + context_.bound.to_goal(node.key, cache)) +
                     heuristic_.cost(node.key, slack, weight_);
      }
    });
    for (const Node& node : level) {
      int& least = least_cost_[count_bits(node.key)];
      least = std::min(least, node.score);
    }
    for (Node& node : level) node.score -= least_cost_[count_bits(node.key)];
  }

  Context<Key>& context_;
  Heuristic heuristic_;
  size_t width_;
  int weight_;  // For `Heuristic`.
  std::atomic<u64> followed_ = 0;
  std::array<int, kMostHoles + 1> least_cost_{};  // By the number of pegs.
};

}  // namespace pegs::fewest
