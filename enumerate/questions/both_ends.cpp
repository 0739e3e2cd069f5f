// The questions that two sweeps answer by meeting: solutions, winning positions, and the table for hints.
#include "enumerate/questions/questions.h"
#include "enumerate/questions/solution_table.h"
#include "enumerate/sweep/sweep.h"

namespace pegs {
namespace {

// The winning positions: those that can be reached from the start, and from which a goal can be reached.
//
// Two sweeps meet and keep their levels. The forward one then goes on to the goal within what the backward
// one reached, and a third comes all the way back within the forward one. The third holds exactly the winning
// positions.
std::vector<LevelSums> winning_levels(Meeting& meeting, const SweepContext& context) {
  const int jumps = meeting.jumps();
  meeting.approach();
  meeting.forward().advance_to(jumps, &meeting.backward());
  // With one sweep, each winning position's complement is a winning position as far from the other end. If
  // the game has no middle level, the second half of that sweep therefore gives every figure.
  const bool mirrors = meeting.one_sweep();
  std::vector<LevelSums> from_goal(meeting.forward().sums().rbegin(), meeting.forward().sums().rend());
  if (!mirrors || jumps % 2 == 0) {
    Sweep back(context, meeting.backward_endpoints(), {"winning", "sweep back", ValueKind::kMarks});
    back.advance_to(mirrors ? jumps / 2 : jumps, &meeting.forward());
    back.conclude();
    // Its roots are all of the goals, and only the forward sweep knows which of them were reached.
    std::ranges::copy(std::span(back.sums()).subspan(1), from_goal.begin() + 1);
  }
  meeting.conclude();
  std::vector<LevelSums> levels;
  for (int depth = 0; depth <= jumps; ++depth)
    levels.push_back(from_goal[mirrors ? std::min(depth, jumps - depth) : jumps - depth]);
  return levels;
}

}  // namespace

// The solutions alone: the sequences into each position of a middle level, times those out of it to the goal.
CountResult count_solutions(const SweepContext& context) {
  const std::vector<AnyPosition> goals = context.problem->goals(Merge::kFixingStart);
  if (goals.empty() || context.problem->solved()) return {.solutions = goals.empty() ? 0 : 1};
  Meeting meeting(context, goals, {ValueKind::kCounts, ValueKind::kCounts});
  // Either sweep's checkpoint may have the answer, and a sweep that has it has no level to go on from.
  std::optional<Count> solutions = meeting.forward().solutions();
  if (!solutions) solutions = meeting.backward().solutions();
  if (!solutions) {
    meeting.approach();
    solutions = meeting.count_sequences();
  }
  meeting.conclude(solutions);
  // A goal that the symmetries move was counted with its images, which have as many solutions each.
  return {.solutions = solutions->divided_exactly(context.problem->finish() ? goals.size() : 1),
          .resumed_from_level = meeting.forward().resumed_from()};
}

CountResult count_winning(const SweepContext& context) {
  const std::vector<AnyPosition> goals = context.problem->goals(Merge::kFixingStartAndGoal);
  CountResult result{.levels = std::vector<LevelFigures>()};
  std::vector<LevelSums> levels;
  if (context.problem->solved()) {
    levels = Sweep(context, {{context.problem->start()}}, {.value_kind = ValueKind::kMarks}).sums();
  } else if (!goals.empty()) {
    Meeting meeting(context, goals, {ValueKind::kMarks, ValueKind::kMarks, true});
    levels = winning_levels(meeting, context);
    result.resumed_from_level = meeting.forward().resumed_from();
  }
  for (const LevelSums& sums : levels) {
    if (sums.positions == 0) break;
    LevelFigures& level = result.add_level(context.problem->pegs());
    level.winning = sums.positions;
    level.winning_up_to_symmetry = Count(sums.fixed).divided_exactly(context.store.traits().symmetries);
  }
  result.winning = result.sum_of(&LevelFigures::winning);
  result.winning_up_to_symmetry = result.sum_of(&LevelFigures::winning_up_to_symmetry);
  return result;
}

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
