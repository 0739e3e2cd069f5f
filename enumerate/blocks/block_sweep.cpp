#include "enumerate/blocks/block_sweep.h"

#include "enumerate/blocks/front.h"
#include "enumerate/blocks/meet.h"

namespace pegs::blocks {
namespace {

CountResult sweep_forward(const PegProblem& problem, const CountOptions& options, Sweeper& sweeper) {
  const Cells cells = options.question == Question::kPositions ? Cells::kMarks : Cells::kCounts;
  Front front(sweeper, problem, {problem.start}, {.cells = cells, .depth = options.depth});
  std::vector<LevelSums> levels{front.level().sums};
  while (front.depth() != options.depth && problem.start.size() - front.depth() > 1) {
    front.advance();
    if (front.level().sums.positions == 0) break;
    levels.push_back(front.level().sums);
  }
  const Group& group = sweeper.plan().group();
  CountResult result = tabulate(problem, levels, static_cast<int>(group.size()), options);
  if (cells == Cells::kCounts && !options.depth) {
    const auto last_pegs = problem.start.empty() ? std::map<Hole, Count>() : sweeper.last_pegs(front.level());
    record_finishes(problem, options.symmetry ? group : identity_only(group), last_pegs, result);
  }
  return result;
}

}  // namespace

BlockSweep::BlockSweep(Run& run, const Tuning& tuning)
    : run_(run), tuning_(tuning), pool_(std::make_unique<ChunkPool>(run.budget())) {}

BlockSweep::~BlockSweep() = default;

const Plan* BlockSweep::plan_for(const Board& board, const Group& group, bool merge) {
  const int merged = merge ? static_cast<int>(group.size()) : 1;
  for (const auto& plan : plans_) {
    if (plan->board() == board && plan->group() == group && plan->merged() == merged) return plan.get();
  }
  std::optional<Split> split = choose_split(board, group, tuning_);
  if (!split) return nullptr;
  return plans_.emplace_back(std::make_unique<Plan>(board, group, merge, std::move(*split), tuning_, run_)).get();
}

std::optional<CountResult> BlockSweep::count(const PegProblem& problem, const CountOptions& options) {
  const Kernel kernel = choose_kernel(options.kernel);
  const bool winning = options.question == Question::kWinning;
  const Group group = winning ? problem.start_and_goal_symmetries() : problem.start_symmetries();
  const Plan* plan = plan_for(problem.board, group, options.symmetry);
  if (plan == nullptr) return std::nullopt;

  Sweeper sweeper(*plan, kernel, *pool_, run_);
  CountResult result;
  if (winning) {
    result = tabulate_winning(problem, find_winning(problem, sweeper), static_cast<int>(group.size()));
  } else if (options.question == Question::kSolutions) {
    result.solutions = count_solutions(problem, sweeper);
  } else {
    result = sweep_forward(problem, options, sweeper);
  }
  result.method = winning || options.question == Question::kSolutions ? "block sweep from both ends" : "block sweep";
  result.kernel = kernel.name;
  return result;
}

}  // namespace pegs::blocks
