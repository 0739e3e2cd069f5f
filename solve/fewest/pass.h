// One beam search by whole moves, from one end to the other.
//
// Positions compete only with those that have as many pegs, and by their moves: those made, the lower bound
// on those to come, and the LearntHeuristic's estimate of how many more it will take.
#pragma once

#include "enumerate/core/key_hash.h"
#include "solve/fewest/context.h"
#include "solve/fewest/learnt_heuristic.h"
#include "solve/fewest/shortlist.h"

namespace pegs::fewest {

struct PassOptions {
  int most_moves;
  size_t width;
  int noise;  // Each score is raised by up to this much, by a hash of the position and the salt.
  u64 salt;
};

struct PassResult {
  std::optional<std::vector<Jump>> solution;  // The best that was found.
  u64 nodes = 0;                              // The positions expanded.
  u64 steps = 0;                              // The jumps followed.
};

template <class Key, bool kBackward>
class Pass {
 public:
  Pass(Context<Key>& context, const Windows<Key>& windows, const LearntHeuristic<Key>& heuristic,
       PassOptions options)
      : context_(context),
        windows_(windows),
        heuristic_(heuristic),
        options_(options),
        disjoint_cache_(context.disjoint_caches[context.run.worker()]),
        levels_(context.jumps() + 1, Shortlist<Key>(options.width, context.run.budget())) {
    for (const Key key : kBackward ? context_.goals : std::vector{context_.rules.start()}) {
      const int bound = context_.template moves_needed<kBackward>(key, disjoint_cache_);
      if (bound < kOutOfReach)
        levels_.back().offer({.key = key, .bound = static_cast<u8>(bound)}, hash_of(key));
    }
    for (int left = context_.jumps(); left > 0; --left) expand(left);
  }

  // What it kept with so many jumps to go.
  std::span<const Node<Key>> level(int left) const { return levels_[left].nodes(); }

  PassResult result() const { return {solution(), nodes_, steps_}; }

 private:
  // One peg on a large, empty board has billions of moves to take back. So a move is followed for only so
  // many steps from its first jump, and only while its score is within kMargin of being kept.
  static constexpr size_t kMostSteps = 60;
  static constexpr int kMargin = kBackward ? kOneMove / 5 : 2 * kOneMove;

  // A position part of the way through a move.
  struct MidMove {
    Key key;
    int left;
    int window_sum;  // The windows' part of the estimate.
    int bound;
  };

  std::optional<std::vector<Jump>> solution() const {
    if (level(0).empty()) return std::nullopt;
    std::vector<Key> path;
    for (Node<Key> node = std::ranges::min(level(0), {}, &Node<Key>::moves);;
         node = level(node.parent_left)[node.parent]) {
      path.push_back(node.key);
      if (node.moves == 0) break;
    }
    if (!kBackward) std::ranges::reverse(path);
    std::vector<Jump> jumps;
    for (size_t move = 1; move < path.size(); ++move) {
      if (!context_.moves.append_move(path[move - 1], path[move], jumps))
        throw CheckFailed("a solution could not be reconstructed");
    }
    return jumps;
  }

  u64 hash_of(Key key) const { return KeyHash()(u64{KeyHash()(key) ^ options_.salt}); }

  void expand(int left) {
    for (u32 index = 0; Node<Key> & parent : levels_[left].close()) {
      ++nodes_;
      parent_ = &parent;
      child_ = {.parent = index++,
                .parent_left = static_cast<u8>(left),
                .moves = static_cast<u8>(parent.moves + 1)};
      view_ = windows_.view(parent.key);
      const MidMove place{parent.key, left, heuristic_.of(view_), parent.bound};
      context_.moves.template for_each_jump<kBackward>(parent.key, std::nullopt, [&](Jump jump, Key key) {
        steps_left_ = kMostSteps * (parent.moves == 0 ? options_.width : 1);
        follow(place, jump, key);
      });
    }
  }

  void follow(const MidMove& before, Jump jump, Key key) {  // NOLINT(misc-no-recursion)
    if (++steps_ % 16384 == 0) context_.run.check();
    MidMove place{key, before.left - 1, before.window_sum + heuristic_.change(view_, jump),
                  std::max(0, before.bound - 1)};
    if (!consider(place) || steps_left_ == 0 || !context_.moves.template can_jump<kBackward>(key, jump.to))
      return;
    --steps_left_;
    windows_.flip(view_, jump);
    // NOLINTNEXTLINE(misc-no-recursion)
    const auto go_on = [&](Jump next, Key child) { follow(place, next, child); };
    context_.moves.template for_each_jump<kBackward>(key, jump.to, go_on);
    windows_.flip(view_, jump);
  }

  // False if the move should go no further.
  bool consider(MidMove& place) {
    if (place.left == 0 &&
        !(kBackward ? place.key == context_.rules.start() : context_.rules.is_goal(place.key)))
      return false;
    Shortlist<Key>& level = levels_[place.left];
    const u64 hash = hash_of(place.key);
    const int estimate = place.left == 0 ? 0 : place.window_sum + heuristic_.base(place.left);
    const auto to_come = [&] { return estimate + kOneMove * place.bound; };
    const auto score = [&] {
      return kOneMove * child_.moves + to_come() + static_cast<int>(hash >> 56) * (options_.noise / 256);
    };
    // The bound takes most of the time. So it is computed only where it could change the result, and
    // elsewhere is assumed to fall by one with each jump.
    if (to_come() < parent_->best_child || score() < level.cutoff()) {
      place.bound = context_.template moves_needed<kBackward>(place.key, disjoint_cache_);
      if (place.bound >= kOutOfReach || context_.template is_dead<kBackward>(place.key)) return false;
      parent_->best_child = std::min(parent_->best_child, to_come());
    }
    if (score() < level.cutoff() && child_.moves + place.bound <= options_.most_moves) {
      child_.key = place.key;
      child_.score = score();
      child_.bound = static_cast<u8>(place.bound);
      level.offer(child_, hash);
    }
    return place.left > 0 && score() < level.cutoff() + kMargin;
  }

  Context<Key>& context_;
  const Windows<Key>& windows_;
  const LearntHeuristic<Key>& heuristic_;
  PassOptions options_;
  typename Context<Key>::DisjointCache& disjoint_cache_;
  std::vector<Shortlist<Key>> levels_;  // By the jumps to go.

  u64 nodes_ = 0, steps_ = 0;

  // The move that is being followed.
  Node<Key>* parent_ = nullptr;
  Node<Key> child_{};
  typename Windows<Key>::View view_{};
  size_t steps_left_ = 0;
};

}  // namespace pegs::fewest
