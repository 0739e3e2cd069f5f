// What every beam search shares: its levels, each cut to the `width` best positions, and the way back from
// one of them to the end that the search began at. A search supplies the positions and their scores.
//
// A level is cut whenever it reaches twice the width, so an offer takes constant time on average. Nodes have
// no parent pointers, since a path is traced far less often than a node is made.
#pragma once

#include <limits>
#include <vector>

#include "engine/problem.h"
#include "enumerate/core/run.h"
#include "solve/parts/moves.h"

namespace pegs {

inline constexpr int kWorstScore = std::numeric_limits<int>::max() / 2;

// A node has a position's `key`, the `moves` that reached it, and a `score`, of which less is better. Its
// `rank()` is the score, followed by whatever breaks ties.
template <class Node, bool kBackward = false>
class Beam {
 public:
  using Key = decltype(Node::key);

  Beam(int last_depth, size_t width, MemoryBudget& budget)
      : width_(width), levels_(last_depth + 1, {BudgetVector<Node>(budget)}) {}

  std::span<const Node> level(int depth) const { return levels_[depth].nodes; }

  // The best score that the level has dropped, or kWorstScore if it has dropped nothing.
  int cutoff(int depth) const { return levels_[depth].cutoff; }

  void offer(int depth, const Node& node) {
    Shortlist& level = levels_[depth];
    if (node.score > level.cutoff) return;
    level.nodes.push_back(node);
    if (level.nodes.size() == 2 * width_) cut(level);
  }

  // In place of offering them one by one.
  void assign(int depth, BudgetVector<Node> nodes) { levels_[depth].nodes = std::move(nodes); }

  // Returns the nodes that the level keeps. It may be offered nothing afterwards.
  std::span<Node> close(int depth) {
    Shortlist& level = levels_[depth];
    if (level.nodes.size() > width_) cut(level);
    level.nodes.shrink_to_fit();
    return level.nodes;
  }

  // The jumps between the search's own end and a position that it reached in `made` moves, in playing order.
  std::vector<Jump> path(const Moves<Key>& moves, Key position, int made) const {
    std::vector<Jump> jumps;
    for (auto level = levels_.rbegin(); made > 0; ++level) {
      if (level == levels_.rend()) throw CheckFailed("a solution could not be reconstructed");
      const std::optional<Key> parent = parent_among(level->nodes, moves, position, made);
      if (!parent) continue;
      const std::vector<Jump> move = move_between(moves, *parent, position);
      jumps.insert(kBackward ? jumps.end() : jumps.begin(), move.begin(), move.end());
      position = *parent;
      --made;
    }
    return jumps;
  }

 private:
  struct Shortlist {
    BudgetVector<Node> nodes;
    int cutoff = kWorstScore;
  };

  void cut(Shortlist& level) const {
    const auto first_dropped = level.nodes.begin() + static_cast<std::ptrdiff_t>(width_);
    std::ranges::nth_element(level.nodes, first_dropped, {}, [](const Node& node) { return node.rank(); });
    level.cutoff = first_dropped->score;
    level.nodes.resize(width_);
  }

  static std::vector<Jump> move_between(const Moves<Key>& moves, Key parent, Key child) {
    return kBackward ? moves.between(child, parent) : moves.between(parent, child);
  }

  // An image of a node that lies one move before the child. It is the least, so the nodes' order, which may
  // depend on the threads, makes no difference.
  static std::optional<Key> parent_among(std::span<const Node> nodes, const Moves<Key>& moves, Key child,
                                         int made) {
    std::optional<Key> least;
    for (const Node& node : nodes) {
      if (node.moves != made - 1) continue;
      const auto images = moves.rules().images_of(node.key);
      for (const Key image : std::span(images).first(moves.rules().symmetries())) {
        if ((!least || image < *least) && !move_between(moves, image, child).empty()) least = image;
      }
    }
    return least;
  }

  size_t width_;
  std::vector<Shortlist> levels_;
};

// As the board is drawn, with neighbours one apart.
double distance(const Board& board, Hole from, Hole to);

// The cost by which a beam ranks positions: less is better.
class Heuristic {
 public:
  explicit Heuristic(const PegProblem& problem);

  // `slack` is a PagodaFilter's. No weight for the distant pegs suits every board, so successive searches
  // vary it.
  template <class Key>
  int cost(Key pegs, int slack, int weight) const {
    int outline = sides_ * count_bits(pegs);  // The sides of pegs that touch no other peg.
    int remoteness = 0;
    for (const int hole : SetBits(pegs)) {
      outline -= count_bits<Key>(pegs & static_cast<Key>(neighbours_[hole].bits()));
      remoteness += remoteness_[hole];
    }
    return 16 * outline + weight * (remoteness - 8 * slack);
  }

 private:
  int sides_;
  std::vector<Position> neighbours_;
  std::vector<int> remoteness_;
};

}  // namespace pegs
