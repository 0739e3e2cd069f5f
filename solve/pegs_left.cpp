// The games that leave the fewest pegs, and the most.
#include <set>

#include "engine/invariants.h"
#include "enumerate/pagoda/pagodas.h"
#include "solve/searches.h"

namespace pegs {
namespace {

int least_pegs_of(const PegProblem& problem) {
  if (problem.start.size() <= 1) return problem.start.size();
  const PositionClasses classes(problem.board);
  std::set<int> reached{0};  // The classes that so many pegs can have, and perhaps more.
  for (int pegs = 1;; ++pegs) {
    for (const int known : std::exchange(reached, {})) {
      for (const Hole hole : problem.board.holes()) reached.insert(known ^ classes.of(Position(hole)));
    }
    if (!reached.contains(classes.of(problem.start))) continue;
    if (pegs > 1 || !separating_pagoda(problem.board, problem.start, problem.possible_goals())) return pegs;
  }
}

}  // namespace

// The beam gives ever better games. The position class and pagoda functions give a number of pegs that none
// can beat, and if the two do not meet, a sweep finds the last level that there is.
void leave_fewest_pegs(const Problem& problem, NodeCounter nodes, Run& run, SolveResult& result) {
  const PegProblem& pegs = *problem->as_pegs();
  result.jumps.emplace();
  int& least = result.least_pegs.emplace(least_pegs_of(pegs));
  const auto best = [&] { return pegs.start.size() - static_cast<int>(result.jumps->size()); };
  const auto beam = WideningBeam::make(pegs, WideningBeam::Aim::kLongGame, nodes, run);
  for (SweepFallback fallback(problem, run); best() > least;) {
    WideningBeam::Result found = beam->search();
    if (found.jumps->size() > result.jumps->size()) result.jumps = std::move(found.jumps);
    if (found.exhaustive) least = best();
    if (best() == least || nodes.limited() || !fallback.is_due(result.nodes)) continue;
    const auto counted = fallback.count(best() == 2 ? Question::kSolutions : Question::kPositions);
    if (!counted) continue;
    result.method += ", then " + counted->method;
    least = counted->levels ? counted->levels->back().pegs.value() : counted->solutions->is_zero() ? 2 : 1;
    if (least > 1 || best() == 1) continue;
    SolveResult aimed = solve(problem, {}, run);
    if (!aimed.jumps) throw LimitReached(aimed.limit.value());
    result.jumps = std::move(aimed.jumps);
  }
}

// This is also called fool's solitaire. The beam keeps the positions with the fewest legal jumps. Its game is
// the shortest once it has seen every position of the levels before.
void leave_most_pegs(const Problem& problem, NodeCounter nodes, Run& run, SolveResult& result) {
  const PegProblem& pegs = *problem->as_pegs();
  int& most = result.most_pegs.emplace(pegs.start.size());
  const auto beam = WideningBeam::make(pegs, WideningBeam::Aim::kShortGame, nodes, run);
  for (int best = -1; best < most;) {
    WideningBeam::Result found = beam->search();
    if (!result.jumps || found.jumps->size() < result.jumps->size()) result.jumps = std::move(found.jumps);
    best = pegs.start.size() - static_cast<int>(result.jumps->size());
    most = std::max(best, pegs.start.size() - found.whole_levels);
  }
}

}  // namespace pegs
