#include "solve/solver.h"

#include <array>

#include "enumerate/memo/registry.h"
#include "enumerate/pagoda/pagodas.h"
#include "solve/fewest/search.h"
#include "solve/searches.h"

namespace pegs {
namespace {

// One pagoda for all of the goals, or else one for each. Empty unless every goal is ruled out.
std::vector<PagodaProof> pagoda_proofs(const PegProblem& problem, const Run& run) {
  const std::vector<Position> goals = problem.possible_goals();
  if (auto pagoda = separating_pagoda(problem.board, problem.start, goals))
    return {{*std::move(pagoda), goals}};
  std::vector<PagodaProof> proofs;
  for (std::vector<Position> left = goals; goals.size() > 1 && !left.empty();) {
    run.check();
    const auto pagoda = separating_pagoda(problem.board, problem.start, {left.front()});
    if (!pagoda) return {};
    const auto beyond = std::ranges::stable_partition(
        left, [&](Position goal) { return pagoda->of(goal) <= pagoda->of(problem.start); });
    proofs.push_back({*pagoda, {beyond.begin(), beyond.end()}});
    left.erase(beyond.begin(), beyond.end());
  }
  return proofs;
}

std::optional<Proof> quick_proof(const Problem& problem, SolveResult& result, const Run& run) {
  if (problem->solved()) return std::nullopt;
  const auto* pegs = problem->as_pegs();
  if (pegs != nullptr && pegs->start.size() < pegs->goal_pegs()) return Proof::kTooFewPegs;
  if (problem->legal_jumps().empty()) return Proof::kNoJump;
  if (pegs == nullptr) return std::nullopt;
  if (pegs->start.size() == pegs->goal_pegs()) return Proof::kTooFewPegs;
  if (pegs->possible_goals().empty()) return Proof::kPositionClass;
  result.pagodas = pagoda_proofs(*pegs, run);
  return result.pagodas.empty() ? std::nullopt : std::optional(Proof::kPagoda);
}

void check_solution(const Problem& problem, std::span<const Jump> jumps) {
  if (!problem->is_solution(jumps)) throw CheckFailed("a solver's solution did not replay");
}

// A game that leaves the fewest or the most pegs need not reach the goal.
void check_game(const Problem& problem, const SolveResult& result) {
  if (!result.least_pegs && !result.most_pegs) return check_solution(problem, *result.jumps);
  Position end = problem->as_pegs()->start;
  for (const Jump& jump : *result.jumps) end = jump.played_on(end);
  const bool stops_early = result.most_pegs && !problem->with_start(end)->legal_jumps().empty();
  if (!problem->with_finish(end)->is_solution(*result.jumps) || stops_early ||
      end.size() < result.least_pegs.value_or(0))
    throw CheckFailed("a solver's game did not replay");
}

// `search` must leave a game in the result, or be exhaustive, or throw a limit.
SolveResult search_until_limit(const Problem& problem, absl::FunctionRef<void(SolveResult&)> search) {
  SolveResult result;
  try {
    search(result);
    result.outcome = result.jumps ? Outcome::kSolved : Outcome::kImpossible;
  } catch (const LimitReached& limit) {
    result.limit = limit;
  }
  if (result.jumps) check_game(problem, result);
  return result;
}

// Tries the quick proofs before `search`.
SolveResult prove_or_search(const Problem& problem, Run& run, absl::FunctionRef<void(SolveResult&)> search) {
  return search_until_limit(problem, [&](SolveResult& result) {
    const std::optional<Proof> proof = quick_proof(problem, result, run);
    if (!proof) return search(result);
    result.proof = *proof;
    result.method = "proof without search";
  });
}

void find_any(const Problem& problem, NodeCounter nodes, Run& run, SolveResult& result) {
  result.method = "widening beam";
  const auto beam = WideningBeam::make(*problem->as_pegs(), WideningBeam::Aim::kGoal, nodes, run);
  for (SweepFallback fallback(problem, run);;) {
    WideningBeam::Result found = beam->search();
    result.searched = found.searched;
    result.jumps = std::move(found.jumps);
    if (result.jumps || found.exhaustive) return;
    if (nodes.limited() || !fallback.is_due(result.nodes)) continue;
    const std::optional<CountResult> counted = fallback.count(Question::kSolutions);
    if (!counted) continue;
    if (!counted->solutions->is_zero()) {
      const std::unique_ptr<SolutionTable> table = fallback.table();
      if (!table) continue;
      result.jumps = table->solution_of(problem);
    }
    result.method += ", then " + counted->method;
    result.searched = 0;
    return;
  }
}

void find_shortest(const Problem& problem, const SolveOptions& options, Run& run, SolveResult& result) {
  find_fewest_moves(*problem->as_pegs(), options, run, result,
                    [&] { find_any(problem, NodeCounter(result.nodes, options.max_nodes), run, result); });
}

}  // namespace

std::string_view proof_name(Proof proof) {
  constexpr std::array<std::string_view, 5> kNames{"too few pegs", "no jump", "position class", "pagoda",
                                                   "exhausted search"};
  return kNames[static_cast<size_t>(proof)];
}

SolveResult for_each_solution(const Problem& problem, const SolveOptions& options, Run& run,
                              absl::FunctionRef<bool(std::span<const Jump>)> take) {
  if (options.shortest) problem->pegs_for(option("shortest") + " with " + option("all"));
  return prove_or_search(problem, run, [&](SolveResult& result) {
    const NodeCounter nodes(result.nodes, options.max_nodes);
    bool first = true;
    const auto check_and_take = [&](std::span<const Jump> jumps) {
      check_solution(problem, jumps);
      if (std::exchange(first, false)) result.jumps.emplace(jumps.begin(), jumps.end());
      return take(jumps);
    };
    if (options.shortest && !problem->solved()) {
      find_shortest(problem, options, run, result);
      if (result.jumps) list_shortest(*problem->as_pegs(), *result.least_moves, nodes, run, check_and_take);
      return;
    }
    result.method = "depth-first search";
    walk_solutions(problem, nodes, run, check_and_take);
    result.searched = result.nodes + 1;
  });
}

SolveResult solve(const Problem& problem, const SolveOptions& options, Run& run) {
  if (options.fewest_pegs || options.most_pegs) {
    problem->pegs_for(option(options.most_pegs ? "most_pegs" : "fewest_pegs"));
    return search_until_limit(problem, [&](SolveResult& result) {
      result.method = "widening beam";
      const auto leave = options.most_pegs ? leave_most_pegs : leave_fewest_pegs;
      leave(problem->with_finish(std::nullopt), NodeCounter(result.nodes, options.max_nodes), run, result);
    });
  }
  if (options.longest_finish) problem->pegs_for(option("longest_finish"));
  if (problem->as_pegs() != nullptr && !problem->solved()) {
    return prove_or_search(problem, run, [&](SolveResult& result) {
      if (options.shortest) return find_shortest(problem, options, run, result);
      const NodeCounter nodes(result.nodes, options.max_nodes);
      find_any(problem, nodes, run, result);
      if (options.longest_finish && result.jumps) lengthen_finish(*problem->as_pegs(), nodes, run, result);
    });
  }
  // Only frogs, or a start that is already solved, come here. Each pair of frogs that must cross takes one
  // hop, and the steps make up the rest of the way. So all solutions are equally long.
  SolveResult result = for_each_solution(problem, {.max_nodes = options.max_nodes}, run,
                                         [](std::span<const Jump>) { return false; });
  if (options.shortest && result.jumps) result.least_moves = count_moves(*result.jumps);
  if (options.longest_finish && result.jumps) result.longest_finish = 0;
  return result;
}

SolveResult solve_plainly(const Problem& problem, const PlainOptions& options, Run& run,
                          std::optional<u64> max_nodes) {
  const MemoStrategy& memo = failure_memo_named(options.memo.value_or("none"));
  const AnyRules rules =
      problem->rules(options.symmetry ? Merge::kFixingStartAndGoal : Merge::kNothing, options.order);
  const SearchSetup setup{.cache_bytes = options.cache_bytes.value_or(kDefaultCacheBytes),
                          .max_nodes = max_nodes};
  return search_until_limit(problem, [&](SolveResult& result) {
    result.method = "plain search with memo " + std::string(memo.info.name);
    const PlainOutcome outcome = memo.find_first(rules, setup, run);
    result.jumps = outcome.solution;
    result.nodes = outcome.costs.nodes;
    result.searched = result.nodes + 1;
    if (outcome.limit_reached) throw LimitReached(*outcome.limit_reached);
  });
}

}  // namespace pegs
