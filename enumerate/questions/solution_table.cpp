#include "enumerate/questions/solution_table.h"

#include "enumerate/sweep/meeting.h"

namespace pegs {

SolutionTable::SolutionTable(Problem problem, Run& run, Method method)
    : problem_(std::move(problem)), stores_(run, {}) {
  const std::vector<AnyPosition> goals = problem_->goals(Merge::kFixingStartAndGoal);
  if (goals.empty() || problem_->solved()) return;
  stores_.with_store(problem_, {Question::kWinning, method}, [&](StoreChoice::Chosen chosen) {
    store_ = std::move(chosen.store);
    Meeting meeting({problem_, *store_, run}, goals, {Cells::kMarks, Cells::kCounts, true});
    meeting.approach();
    meeting.backward().advance_to(meeting.jumps(), &meeting.forward());
    from_goal_ = meeting.take_backward();
  });
}

Count SolutionTable::solutions_from(const Problem& game) const {
  const int jumps = game->jumps_to_goal();
  if (!from_goal_ || jumps <= 0) return game->solved() ? 1 : 0;
  return store_->count_of(from_goal_->level(jumps), game->complement(game->start()));
}

}  // namespace pegs
