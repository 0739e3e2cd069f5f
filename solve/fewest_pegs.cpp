#include "solve/fewest_pegs.h"

#include <set>

#include "engine/position_class.h"
#include "enumerate/pagoda/search.h"
#include "solve/beam.h"
#include "solve/sweep_fallback.h"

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

void tighten_bounds(const Problem& problem, NodeCounter nodes, Run& run, SolveResult& result) {
  const PegProblem& pegs = *problem->as_pegs();
  int& least = result.least_pegs.emplace(least_pegs_of(pegs));
  const auto best = [&] { return pegs.start.size() - static_cast<int>(result.jumps->size()); };
  const std::unique_ptr<Beam> beam = Beam::make(pegs, Beam::Aim::kLongGame, nodes, run);
  for (SweepFallback fallback(problem, run); best() > least;) {
    Beam::Round round = beam->next_round();
    if (round.jumps.size() > result.jumps->size()) result.jumps = std::move(round.jumps);
    if (round.exhaustive) least = best();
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

}  // namespace

SolveResult leave_fewest_pegs(const Problem& problem, std::optional<u64> max_nodes, Run& run) {
  SolveResult result{.jumps = std::vector<Jump>(), .method = "widening beam"};
  try {
    tighten_bounds(problem->with_finish(std::nullopt), NodeCounter(result.nodes, max_nodes), run, result);
    result.outcome = Outcome::kSolved;
  } catch (const LimitReached& limit) {
    result.limit = limit;
  }
  return result;
}

}  // namespace pegs
