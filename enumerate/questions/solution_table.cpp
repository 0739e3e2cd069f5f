#include "enumerate/questions/solution_table.h"

namespace pegs {

SolutionTable::SolutionTable(Problem problem, Run& run, Method method)
    : problem_(std::move(problem)), stores_(run, {}) {
  // What follows a position does not depend on the start, so the table may as well serve the start's images.
  const PegProblem* pegs = problem_->as_pegs();
  const Merge merge = pegs != nullptr && pegs->start.size() + 1 == pegs->board.size()
                          ? Merge::kFixingClassAndGoal
                          : Merge::kFixingStartAndGoal;
  const std::vector<AnyPosition> goals = problem_->goals(merge);
  if (goals.empty() || problem_->solved()) return;
  Meeting::Options options{ValueKind::kMarks, ValueKind::kCounts, true};
  if (pegs != nullptr)
    std::ranges::copy(orbit(pegs->group(merge), pegs->start), std::back_inserter(options.starts));
  stores_.with_store(problem_, {Question::kWinning, method}, merge, [&](std::unique_ptr<Store> store) {
    store_ = std::move(store);
    auto meeting = std::make_unique<Meeting>(SweepContext{problem_, *store_, run}, goals, options);
    meeting->approach();
    meeting->backward().advance_to(meeting->jumps(), &meeting->forward());
    meeting->forward().conclude();  // Its values are marks, so it never serves as the backward sweep too.
    meeting_ = std::move(meeting);
  });
}

Count SolutionTable::solutions_from(const AnyPosition& position, int jumps_to_goal) const {
  if (problem_->solved()) return position == problem_->start() ? 1 : 0;
  if (!meeting_ || jumps_to_goal < 0) return 0;
  return store_->count_of(meeting_->backward().level(jumps_to_goal), problem_->complement(position), 0);
}

}  // namespace pegs
