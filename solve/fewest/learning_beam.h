// A finder for large boards: beam searches whose heuristic is learnt while they run.
//
// A fixed heuristic fails here, since the best solutions leave scattered pegs that a few long moves then
// capture. So a LearningBeam makes narrow passes from each end in turn, with a LearntHeuristic for each
// direction. A pass moves a position's estimate toward that of its best child, which is temporal-difference
// learning. It also shows that each of its positions lies within so many moves of its own end, which lowers
// the other direction's estimate for them.
#pragma once

#include <fmt/format.h>

#include <mutex>
#include <random>

#include "solve/fewest/finder.h"
#include "solve/fewest/pass.h"

namespace pegs::fewest {

template <class Key>
class LearningBeam {
 public:
  // Is called after each pass, and returns whether to go on.
  using AfterPass = absl::FunctionRef<bool(const PassResult&)>;

  LearningBeam(Context<Key>& context, const Windows<Key>& windows, u64 seed)
      : context_(context),
        windows_(windows),
        heuristics_{{{windows, context.run.budget()}, {windows, context.run.budget()}}},
        random_(seed) {}

  // Learns from narrow passes, and then makes a wide one from each end. `effort` is the sum of one end's
  // widths.
  void search(size_t effort, int moves_to_beat, AfterPass report) {
    const size_t wide = divide_up(effort, 3);
    for (size_t spent = wide; spent < effort; spent += kNarrow) {
      if (!learn<false>(report) || !learn<true>(report)) return;
    }
    if (publish(pass<false>(std::min(own_best_, moves_to_beat) - 1, wide, 0), report))
      publish(pass<true>(std::min(own_best_, moves_to_beat) - 1, wide, 0), report);
  }

 private:
  static constexpr size_t kNarrow = 8;
  static constexpr int kLearningDivisor = 10;
  static constexpr int kDeadEndCost = 3 * kOneMove / 2;  // For each jump that it leaves unplayed.

  template <bool kBackward>
  Pass<Key, kBackward> pass(int most_moves, size_t width, int noise) {
    return {context_, windows_, heuristics_[kBackward], {most_moves, width, noise, random_()}};
  }

  template <bool kBackward>
  bool publish(const Pass<Key, kBackward>& finished, AfterPass report) {
    const PassResult result = finished.result();
    if (result.solution) own_best_ = std::min(own_best_, count_moves(*result.solution));
    return report(result);
  }

  // The pass has noise, so that it tries new positions. Only this beam's own best solution bounds it, so the
  // other threads cannot change what it learns.
  template <bool kBackward>
  bool learn(AfterPass report) {
    const auto finished = pass<kBackward>(own_best_, kNarrow, kOneMove);
    for (size_t sample = 0; sample < kNarrow; ++sample) {
      for (int left = 1; left <= context_.jumps(); ++left) {
        const auto level = finished.level(left);
        if (!level.empty()) learn_from<kBackward>(level[random_() % level.size()], left);
      }
    }
    return publish(finished, report);
  }

  template <bool kBackward>
  void learn_from(const Node<Key>& node, int left) {
    const auto view = windows_.view(node.key);
    LearntHeuristic<Key>& own = heuristics_[kBackward];
    const int wanted = kOneMove + std::min(node.best_child, kDeadEndCost * left);
    own.adjust(view, left,
               (wanted - kOneMove * node.bound - own.of(view) - own.base(left)) / kLearningDivisor);

    const int jumps_made = context_.jumps() - left;
    if (jumps_made == 0) return;
    LearntHeuristic<Key>& other = heuristics_[!kBackward];
    const int bound =
        context_.template moves_needed<!kBackward>(node.key, context_.disjoint_caches[context_.run.worker()]);
    const int error = kOneMove * (node.moves - bound) - other.of(view) - other.base(jumps_made);
    // `node.moves` is only an upper bound, so it may lower the estimate but never raise it.
    if (error < 0) other.adjust(view, jumps_made, error / kLearningDivisor);
  }

  Context<Key>& context_;
  const Windows<Key>& windows_;
  std::array<LearntHeuristic<Key>, 2> heuristics_;  // Forward, then backward.
  std::mt19937_64 random_;
  int own_best_ = kMostHoles;
};

// Runs independent LearningBeams in parallel. Each soon converges on one kind of solution, so every third
// round doubles their number, and the other rounds double the effort of each.
template <class Key>
class LearningFinder : public Finder {
 public:
  LearningFinder(Context<Key>& context, u64 seed)
      : context_(context), windows_(context.rules.problem().board), first_seed_(KeyHash()(seed)) {}

  // Of equal solutions the earliest beam's is kept, so the threads make no difference to the answer.
  u64 search(const Round& round, Offer offer) override {
    const size_t beams = size_t{2} << round.number / 3;
    const size_t effort = kFirstEffort << (round.number - round.number / 3);
    std::pair<int, size_t> leader{round.moves_to_beat, 0};  // The moves, and the beam.
    std::atomic<size_t> begun = 0;
    std::mutex mutex;
    u64 steps = 0;
    context_.run.parallel_for(beams, [&](size_t) {
      const size_t own = ++begun;
      const auto report = [&](const PassResult& pass) {
        const std::scoped_lock lock(mutex);
        context_.nodes.add(pass.nodes);
        steps += pass.steps;
        if (pass.solution && std::pair(count_moves(*pass.solution), own) < leader) {
          leader = {count_moves(*pass.solution), own};
          offer(*pass.solution);
        }
        context_.run.report(fmt::format("looking for {} moves", leader.first - 1),
                            static_cast<double>(begun - 1) / static_cast<double>(beams));
        return std::pair(round.least_moves, own) < leader;
      };
      if (report({}))
        LearningBeam<Key>(context_, windows_, first_seed_ + beams * round.number + own)
            .search(effort, round.moves_to_beat, report);
    });
    return steps;
  }

 private:
  static constexpr size_t kFirstEffort = 16;

  Context<Key>& context_;
  Windows<Key> windows_;
  u64 first_seed_;  // Each beam has the next. It is hashed, so that users' seeds share no beams.
};

}  // namespace pegs::fewest
