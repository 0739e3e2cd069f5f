#include "enumerate/counter.h"

#include "engine/errors.h"
#include "enumerate/dfs/depth_first.h"
#include "enumerate/levels.h"
#include "enumerate/sparse/sparse_sweep.h"

namespace pegs {
namespace {

bool depth_first(const CountOptions& options) { return options.method == Method::kDepthFirst || options.memo; }

bool about_the_goal(Question question) { return question == Question::kSolutions || question == Question::kWinning; }

void require_consistent(const Problem& problem, const CountOptions& options) {
  if (options.memo && options.method == Method::kSweep) {
    throw InputError("--memo belongs to the depth-first search, so it cannot go with --method sweep");
  }
  if (depth_first(options) && (options.question == Question::kPositions || options.question == Question::kWinning)) {
    throw InputError("the depth-first search counts games and solutions; positions need --method sweep");
  }
  if (options.depth && *options.depth < 0) throw InputError("--depth cannot be negative");
  if (options.depth && about_the_goal(options.question)) {
    throw InputError("--depth stops before the goal, so it cannot go with --only solutions or --only winning");
  }
  const auto* pegs = std::get_if<PegProblem>(&problem);
  if (pegs != nullptr && pegs->goal_pegs() != 1) throw InputError("a count needs a goal of one peg");
}

}  // namespace

CountResult Counter::count(const Problem& problem, const CountOptions& options) {
  require_consistent(problem, options);
  CountResult result = run_method(problem, options);
  if (!result.threads) result.threads = run_.threads();
  return result;
}

CountResult Counter::run_method(const Problem& problem, const CountOptions& options) {
  if (depth_first(options)) return count_depth_first(problem, options, run_);
  if (const auto* pegs = std::get_if<PegProblem>(&problem)) {
    if (about_the_goal(options.question) && pegs->possible_goals().empty()) {
      CountResult none = options.question == Question::kWinning ? tabulate_winning(problem, {}, 1) : CountResult();
      if (options.question == Question::kSolutions) none.solutions = 0;
      none.method = "position class";
      return none;
    }
    if (auto result = block_sweep_.count(*pegs, options)) return *std::move(result);
  }
  return sparse_sweep(problem, options, run_);
}

}  // namespace pegs
