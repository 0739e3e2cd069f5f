// A finder for large boards: beam searches whose heuristic is learnt while they run.
//
// A fixed heuristic fails here, since the best solutions leave scattered pegs that a few long moves then
// capture. So a Learner runs narrow beams from each end in turn, with a LearntHeuristic for each direction.
// After a beam, it moves a position's estimate toward that of its best child, which is temporal-difference
// learning. A beam also shows that each of its positions lies within so many moves of its own end, which
// lowers the other direction's estimate for them.
#pragma once

#include <fmt/format.h>

#include <mutex>
#include <random>

#include "solve/fewest/learning_beam.h"

namespace pegs::fewest {

template <class Key>
class Learner {
 public:
  // Is called after each beam, and returns whether to go on.
  using Report = absl::FunctionRef<bool(const BeamResult&)>;

  Learner(Context<Key>& context, const Neighbourhoods<Key>& neighbourhoods, u64 seed)
      : context_(context),
        heuristics_{{{neighbourhoods, context.run.budget()}, {neighbourhoods, context.run.budget()}}},
        random_(seed) {}

  // Learns from narrow beams, and then runs a wide one from each end. `total_width` is for each end.
  void search(size_t total_width, int moves_to_beat, Report report) {
    const size_t wide = divide_up(total_width, 3);
    for (size_t spent = wide; spent < total_width; spent += kNarrow) {
      if (!report(learn<false>()) || !report(learn<true>())) return;
    }
    if (report(run_beam<false>(std::min(own_best_, moves_to_beat) - 1, wide, 0).result()))
      report(run_beam<true>(std::min(own_best_, moves_to_beat) - 1, wide, 0).result());
  }

 private:
  static constexpr size_t kNarrow = 8;
  static constexpr int kLearningDivisor = 10;
  static constexpr int kDeadEndCost = 3 * kOneMove / 2;  // For each jump that it leaves unplayed.

  template <bool kBackward>
  LearningBeam<Key, kBackward> run_beam(int most_moves, size_t width, int noise) {
    LearningBeam<Key, kBackward> beam(context_, heuristics_[kBackward],
                                      {most_moves, width, noise, random_()});
    if (beam.result().solution) own_best_ = std::min(own_best_, count_moves(*beam.result().solution));
    return beam;
  }

  // The beam has noise, so that it tries new positions. Only this learner's own best solution bounds it, so
  // the other threads cannot change what it learns.
  template <bool kBackward>
  BeamResult learn() {
    const auto beam = run_beam<kBackward>(own_best_, kNarrow, kOneMove);
    for (size_t sample = 0; sample < kNarrow; ++sample) {
      for (int depth = context_.jumps() - 1; depth >= 0; --depth) {
        const auto level = beam.level(depth);
        if (!level.empty()) learn_from<kBackward>(level[random_() % level.size()], depth);
      }
    }
    return beam.result();
  }

  template <bool kBackward>
  void learn_from(const LearningNode<Key>& node, int depth) {
    LearntHeuristic<Key>& own = heuristics_[kBackward];
    const Patterns<Key> patterns = own.neighbourhoods().patterns(node.key);
    const int jumps_left = context_.jumps() - depth;
    const int wanted = kOneMove + std::min(node.best_child, kDeadEndCost * jumps_left);
    own.adjust(patterns, depth,
               (wanted - kOneMove * node.bound - own.of(patterns) - own.base(depth)) / kLearningDivisor);

    if (depth == 0) return;
    LearntHeuristic<Key>& other = heuristics_[!kBackward];
    const int bound = context_.template moves_needed<!kBackward>(node.key, context_.own_cache());
    const int error = kOneMove * (node.moves - bound) - other.of(patterns) - other.base(jumps_left);
    // `node.moves` is only an upper bound, so it may lower the estimate but never raise it.
    if (error < 0) other.adjust(patterns, jumps_left, error / kLearningDivisor);
  }

  Context<Key>& context_;
  std::array<LearntHeuristic<Key>, 2> heuristics_;  // Forward, then backward.
  std::mt19937_64 random_;
  int own_best_ = kMostHoles;
};

// Runs independent Learners in parallel, and returns the jumps that they followed. Each soon converges on one
// kind of solution, so every third turn doubles their number, and the other turns double the work of each.
// Of equal solutions the earliest learner's is kept, so the threads make no difference to the answer.
template <class Key>
u64 find_by_learning(Context<Key>& context, const FinderTurn& turn) {
  const size_t learners = size_t{2} << turn.number / 3;
  const size_t total_width = size_t{16} << (turn.number - turn.number / 3);
  // Each learner has the next seed. The user's is hashed, so that two of those share no learners.
  const u64 first_seed = KeyHash()(turn.seed) + learners * turn.number;
  const Neighbourhoods<Key> neighbourhoods(context.rules.problem().board);
  std::pair<int, size_t> leader{turn.moves_to_beat, 0};  // The moves, and the learner.
  std::atomic<size_t> begun = 0;
  std::mutex mutex;
  u64 followed = 0;
  context.run.parallel_for(learners, [&](size_t) {
    const size_t own = ++begun;
    const auto report = [&](const BeamResult& beam) {
      const std::scoped_lock lock(mutex);
      context.nodes.add(beam.nodes);
      followed += beam.jumps_followed;
      if (beam.solution && std::pair(count_moves(*beam.solution), own) < leader) {
        leader = {count_moves(*beam.solution), own};
        turn.offer(*beam.solution);
      }
      context.run.report(fmt::format("looking for {} moves", leader.first - 1),
                         static_cast<double>(begun - 1) / static_cast<double>(learners));
      return std::pair(turn.least_moves, own) < leader;
    };
    if (report({}))
      Learner<Key>(context, neighbourhoods, first_seed + own).search(total_width, turn.moves_to_beat, report);
  });
  return followed;
}

}  // namespace pegs::fewest
