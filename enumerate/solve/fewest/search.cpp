#include "enumerate/solve/fewest/search.h"

#include <fmt/format.h>

#include <mutex>

#include "enumerate/solve/fewest/attempt.h"
#include "enumerate/solve/fewest/scout.h"

namespace pegs {
namespace fewest {
namespace {

constexpr size_t kFirstProofWidth = 1024;
constexpr size_t kProofToBeam = 32;      // A thinned attempt has many wide levels, and a proof has few.
constexpr size_t kGuardedFromRound = 1;  // The first is over sooner than pagodas are found.
constexpr size_t kFirstScoutEffort = 16;
constexpr u64 kHeadStart = 30'000'000;  // The steps before any scout goes. They settle most small boards.

template <class Key>
class Closer {
 public:
  Closer(const PegProblem& problem, NodeCounter nodes, Run& run, SolveResult& result)
      : in_(problem, nodes, run),
        windows_(problem.board),
        method_(result.method),
        solution_(result.jumps.value()),
        least_(result.least_moves.emplace(in_.bound.to_goal(in_.rules.start(), in_.packings[0]))) {}

  void close_in() {
    if (least_ < best()) method_ = "search by moves from both ends";
    while (least_ < best()) {
      if (attempts_fit_ && attempt_steps_ <= kHeadStart + scout_steps_) {
        make_attempts();
      } else {
        send_scouts();
      }
    }
    if (least_ > best()) throw CheckFailed("a solution has fewer moves than were proved to be needed");
  }

 private:
  int best() const { return count_moves(solution_); }

  // Each round is four times as wide. Thinned attempts lower the best solution, and whole ones raise the
  // bound.
  void make_attempts() try {
    if (attempt_round_ == kGuardedFromRound) in_.find_pagodas();
    const size_t width = kFirstProofWidth << 2 * attempt_round_;
    while (least_ < best()) {
      Thinner<Key> thinner(in_, attempt_round_ % 2 == 0 ? 1 : 0);
      if (!settles(best() - 1, width / kProofToBeam, &thinner)) break;
    }
    while (least_ < best() && settles(least_, width, nullptr)) continue;
    ++attempt_round_;
  } catch (const OutOfMemory&) {
    attempts_fit_ = false;  // The scouts may yet find better.
  }

  bool settles(int most_moves, size_t width, Thinner<Key>* thinner) {
    Attempt<Key> attempt(in_, most_moves, width, thinner);
    const Finding found = attempt.make();
    attempt_steps_ += attempt.steps();
    if (found.solution) solution_ = *found.solution;
    if (found.exhaustive) least_ = most_moves + 1;
    return found.solution || found.exhaustive;
  }

  // Each round is twice the work. A scout soon settles on one plan, so every third round has more scouts, and
  // the others more effort for each. Of equal solutions the earliest scout's is kept, so the threads make no
  // difference to the answer.
  void send_scouts() {
    const size_t scouts = size_t{2} << scout_round_ / 3;
    const size_t effort = kFirstScoutEffort << (scout_round_ - scout_round_ / 3);
    const int to_beat = best();
    std::pair<int, size_t> leader{to_beat, 0};  // The moves, and the scout.
    std::atomic<size_t> begun = 0;
    std::mutex mutex;
    in_.run.parallel_for(scouts, [&](size_t) {
      const size_t own = ++begun;
      const auto report = [&](const Outing& outing) {
        const std::scoped_lock lock(mutex);
        in_.nodes.add(outing.nodes);
        scout_steps_ += outing.steps;
        if (outing.solution && std::pair(count_moves(*outing.solution), own) < leader) {
          leader = {count_moves(*outing.solution), own};
          solution_ = *outing.solution;
        }
        in_.run.report(fmt::format("looking for {} moves", leader.first - 1),
                       static_cast<double>(begun - 1) / static_cast<double>(scouts));
        return std::pair(least_, own) < leader;
      };
      if (report({})) Scout<Key>(in_, windows_, scouts * scout_round_ + own).search(effort, to_beat, report);
    });
    ++scout_round_;
  }

  Setting<Key> in_;
  Windows<Key> windows_;
  std::string& method_;
  std::vector<Jump>& solution_;
  int& least_;
  u64 attempt_steps_ = 0, scout_steps_ = 0;
  size_t attempt_round_ = 0, scout_round_ = 0;
  bool attempts_fit_ = true;
};

}  // namespace
}  // namespace fewest

void shorten(const PegProblem& problem, NodeCounter nodes, Run& run, SolveResult& result) {
  if (problem.board.size() <= 64) {
    fewest::Closer<u64>(problem, nodes, run, result).close_in();
  } else {
    fewest::Closer<u128>(problem, nodes, run, result).close_in();
  }
}

}  // namespace pegs
