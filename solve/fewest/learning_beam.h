// One beam search by whole moves, from one end to the other, that a LearntHeuristic guides.
//
// Positions compete only with those that have as many pegs, and by their moves: those made, the lower bound
// on those to come, and the heuristic's estimate of how many more it will take.
#pragma once

#include "enumerate/core/key_hash.h"
#include "solve/fewest/context.h"
#include "solve/fewest/learnt_heuristic.h"
#include "solve/parts/beam.h"

namespace pegs::fewest {

struct BeamOptions {
  int most_moves;
  size_t width;
  int noise;  // Each score is raised by up to this much, by a hash of the position and the salt.
  u64 salt;
};

struct BeamResult {
  std::optional<std::vector<Jump>> solution;  // The best that was found.
  u64 nodes = 0;                              // The positions expanded.
  u64 jumps_followed = 0;
};

// In `score` and `best_child`, one move is kOneMove.
template <class Key>
struct LearningNode {
  Key key;
  int score = 0;
  int best_child = kWorstScore;  // The fewest moves, by bound and estimate, that any of its children needs.
  u8 moves = 0;
  u8 bound = 0;  // On the moves to come.

  int rank() const { return score; }
};

template <class Key, bool kBackward>
class LearningBeam {
 public:
  using Node = LearningNode<Key>;

  // The search is over when this returns.
  LearningBeam(Context<Key>& context, const LearntHeuristic<Key>& heuristic, BeamOptions options)
      : context_(context),
        heuristic_(heuristic),
        options_(options),
        cache_(context.own_cache()),
        last_depth_(context.jumps()),
        beam_(last_depth_, options.width, context.run.budget()),
        slots_in_level_(std::bit_ceil(8 * options.width)),
        recent_((last_depth_ + 1) * slots_in_level_, context.run.budget()) {
    for (const Key key : kBackward ? context_.goals : std::vector{context_.rules.start()}) {
      const int bound = context_.template moves_needed<kBackward>(key, cache_);
      if (bound < kOutOfReach) offer(0, {.key = key, .bound = static_cast<u8>(bound)}, hash_of(key));
    }
    for (int depth = 0; depth < last_depth_; ++depth) expand(depth);
    if (level(last_depth_).empty()) return;
    const Node end = std::ranges::min(level(last_depth_), {}, &Node::moves);
    result_.solution = beam_.path(context_.moves, end.key, end.moves);
  }

  // What it kept after so many jumps.
  std::span<const Node> level(int depth) const { return beam_.level(depth); }

  const BeamResult& result() const { return result_; }

 private:
  // One peg on a large, empty board has billions of moves to take back. So the moves that begin with one jump
  // are extended only so many times, and only while their score is within kMargin of being kept.
  static constexpr size_t kMostExtensions = 60;
  static constexpr int kMargin = kBackward ? kOneMove / 5 : 2 * kOneMove;

  // A position part of the way through a move.
  struct MidMove {
    Key key;
    int depth;
    int pattern_sum;  // The patterns' part of the estimate.
    int bound;
  };

  u64 hash_of(Key key) const { return KeyHash()(u64{KeyHash()(key) ^ options_.salt}); }

  // Most repeats are noticed, and dropped unless they have made fewer moves.
  void offer(int depth, const Node& node, u64 hash) {
    u32& recent = recent_[depth * slots_in_level_ + (hash & (slots_in_level_ - 1))];
    const u32 hash_tag = static_cast<u32>(hash >> 32) << 8;
    if (recent - hash_tag <= node.moves) return;
    recent = hash_tag + node.moves;
    beam_.offer(depth, node);
  }

  void expand(int depth) {
    for (Node& parent : beam_.close(depth)) {
      ++result_.nodes;
      parent_ = &parent;
      patterns_ = heuristic_.neighbourhoods().patterns(parent.key);
      const MidMove place{parent.key, depth, heuristic_.of(patterns_), parent.bound};
      context_.moves.template for_each_jump<kBackward>(parent.key, std::nullopt, [&](Jump jump, Key key) {
        extensions_left_ = kMostExtensions * (parent.moves == 0 ? options_.width : 1);
        follow(place, jump, key);
      });
    }
  }

  void follow(const MidMove& before, Jump jump, Key key) {  // NOLINT(misc-no-recursion)
    if (++result_.jumps_followed % 16384 == 0) context_.run.check();
    MidMove place{key, before.depth + 1, before.pattern_sum + heuristic_.change(patterns_, jump),
                  std::max(0, before.bound - 1)};
    if (!consider(place) || extensions_left_ == 0 ||
        !context_.moves.template can_jump<kBackward>(key, jump.to))
      return;
    --extensions_left_;
    heuristic_.neighbourhoods().flip(patterns_, jump);
    // NOLINTNEXTLINE(misc-no-recursion)
    const auto go_on = [&](Jump next, Key child) { follow(place, next, child); };
    context_.moves.template for_each_jump<kBackward>(key, jump.to, go_on);
    heuristic_.neighbourhoods().flip(patterns_, jump);
  }

  // False if the move should go no further.
  bool consider(MidMove& place) {
    const bool is_last = place.depth == last_depth_;
    if (is_last && !(kBackward ? place.key == context_.rules.start() : context_.rules.is_goal(place.key)))
      return false;
    const int moves = parent_->moves + 1;
    const u64 hash = hash_of(place.key);
    const int estimate = is_last ? 0 : place.pattern_sum + heuristic_.base(place.depth);
    const auto to_come = [&] { return estimate + kOneMove * place.bound; };
    const auto score = [&] {
      return kOneMove * moves + to_come() + static_cast<int>(hash >> 56) * (options_.noise / 256);
    };
    // The bound takes most of the time. So it is computed only where it could change the result, and
    // elsewhere is assumed to fall by one with each jump.
    if (to_come() < parent_->best_child || score() < beam_.cutoff(place.depth)) {
      place.bound = context_.template moves_needed<kBackward>(place.key, cache_);
      if (place.bound >= kOutOfReach || context_.template is_dead<kBackward>(place.key)) return false;
      parent_->best_child = std::min(parent_->best_child, to_come());
    }
    if (score() < beam_.cutoff(place.depth) && moves + place.bound <= options_.most_moves) {
      offer(place.depth,
            {place.key, score(), kWorstScore, static_cast<u8>(moves), static_cast<u8>(place.bound)}, hash);
    }
    return !is_last && score() < beam_.cutoff(place.depth) + kMargin;
  }

  Context<Key>& context_;
  const LearntHeuristic<Key>& heuristic_;
  BeamOptions options_;
  DisjointCache& cache_;
  int last_depth_;
  Beam<Node, kBackward> beam_;  // Its levels go by jumps.
  size_t slots_in_level_;
  BudgetVector<u32> recent_;  // For each level, a hash table of tags and moves that forgets on a collision.
  BeamResult result_;

  // The move that is being followed.
  Node* parent_ = nullptr;
  Patterns<Key> patterns_{};
  size_t extensions_left_ = 0;
};

}  // namespace pegs::fewest
