// The winning positions: those that can be reached from the start, and from which a goal can be reached.
//
// Two sweeps meet and keep their levels. The forward one then goes on to the goal within what the backward
// one reached, and a third comes all the way back within the forward one. The third holds exactly the winning
// positions.
#include "enumerate/questions/questions.h"
#include "enumerate/sweep/meeting.h"

namespace pegs {
namespace {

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

}  // namespace pegs
