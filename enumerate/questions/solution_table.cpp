#include "enumerate/questions/solution_table.h"

#include "enumerate/sweep/meeting.h"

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
  stores_.with_store(problem_, {Question::kWinning, method}, merge, [&](StoreChoice::Chosen chosen) {
    store_ = std::move(chosen.store);
    Meeting meeting({problem_, *store_, run}, goals, options);
    meeting.approach();
    meeting.backward().advance_to(meeting.jumps(), &meeting.forward());
    from_goal_ = meeting.take_backward();
  });
}

Count SolutionTable::solutions_from(const AnyPosition& position, int jumps_to_goal) const {
  if (problem_->solved()) return position == problem_->start() ? 1 : 0;
  if (!from_goal_ || jumps_to_goal < 0) return 0;
  return store_->count_of(from_goal_->level(jumps_to_goal), problem_->complement(position));
}

}  // namespace pegs
