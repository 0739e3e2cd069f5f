#include "enumerate/solution_table.h"

#include "enumerate/blocks/complement_sieve.h"
#include "enumerate/blocks/front.h"
#include "enumerate/blocks/pagoda_sieve.h"

namespace pegs {
namespace blocks {
namespace {

class BlockTable : public SolutionTable {
 public:
  BlockTable(const PegProblem& problem, const Group& group, Split split, Run& run)
      : problem_(problem),
        plan_(problem.board, group, true, std::move(split), {}, run),
        pool_(run.budget()),
        sweeper_(plan_, choose_kernel(std::nullopt), pool_, run) {
    const std::vector<Position> goals = problem.possible_goals();
    if (goals.empty()) return;
    std::vector<Position> seeds = goals;
    for (Position& seed : seeds) seed = seed ^ problem.board.full();
    const int jumps = problem.start.size() - problem.goal_pegs();
    const auto to_goal = PagodaSieve::find(plan_, {problem.start}, goals, run);
    to_start_ = PagodaSieve::find(plan_, seeds, {problem.start ^ problem.board.full()}, run);
    Front forward(sweeper_, problem, {problem.start},
                  {Cells::kMarks, jumps / 2, true, to_goal.get(), "sweep from the start", false});
    Front& backward = backward_.emplace(
        sweeper_, problem, seeds,
        FrontOptions{Cells::kCounts, jumps / 2, true, to_start_.get(), "sweep from the goal", false});
    // Marks cost about half as much as counts.
    while (forward.depth() + backward.depth() < jumps - 1) {
      (forward.level().sums.positions <= 2 * backward.level().sums.positions ? forward : backward).advance();
    }
    for (; backward.depth() < jumps; forward.retreat()) {
      const ComplementSieve reached(sweeper_, forward.level());
      backward.advance(&reached);
    }
  }

  Count solutions_from(Position position) const override {
    const int jumps_left = position.size() - problem_.goal_pegs();
    if (!backward_ || jumps_left < 0 || jumps_left > backward_->depth()) return 0;
    return sweeper_.count_of(backward_->kept_level(jumps_left).blocks, position ^ problem_.board.full());
  }

 private:
  PegProblem problem_;
  Plan plan_;
  ChunkPool pool_;
  Sweeper sweeper_;
  std::unique_ptr<PagodaSieve> to_start_;
  std::optional<Front> backward_;
};

}  // namespace
}  // namespace blocks

std::unique_ptr<SolutionTable> SolutionTable::build(const PegProblem& problem, Run& run) {
  const Group group = problem.start_and_goal_symmetries();
  auto split = blocks::choose_split(problem.board, group, {});
  if (!split) return nullptr;
  return std::make_unique<blocks::BlockTable>(problem, group, *std::move(split), run);
}

}  // namespace pegs
