// The winning positions: those that can be reached from the start, and from which a goal can be reached.
//
// Two sweeps meet and keep their levels. The forward one then goes on to the goal within what the backward
// one reached, and a third comes all the way back within the forward one. The third holds exactly the
// winners.
#include "enumerate/questions/questions.h"
#include "enumerate/sweep/meeting.h"

namespace pegs {
namespace {

std::vector<LevelSums> winning_levels(Meeting& meeting, const Venue& venue) {
  const int jumps = meeting.jumps();
  meeting.approach();
  meeting.forward().advance_to(jumps, &meeting.backward());
  // With one sweep, each winner's complement is a winner as far from the other end. If the game has no
  // middle level, the second half of that sweep therefore says everything.
  const bool mirrors = meeting.one_sweep();
  std::vector<LevelSums> from_goal(meeting.forward().sums().rbegin(), meeting.forward().sums().rend());
  if (!mirrors || jumps % 2 == 0) {
    Sweep back(venue, meeting.course_from_goals(), {"winning", "sweep back", Cells::kMarks});
    back.advance_to(mirrors ? jumps / 2 : jumps, &meeting.forward());
    back.conclude();
    // Its seeds are all of the goals, and only the forward sweep knows which of them were reached.
    std::ranges::copy(std::span(back.sums()).subspan(1), from_goal.begin() + 1);
  }
  meeting.conclude();
  std::vector<LevelSums> levels;
  for (int depth = 0; depth <= jumps; ++depth)
    levels.push_back(from_goal[mirrors ? std::min(depth, jumps - depth) : jumps - depth]);
  return levels;
}

}  // namespace

CountResult count_winning(const Venue& venue) {
  const std::vector<AnyPosition> goals = venue.problem->goals(Merge::kFixingStartAndGoal);
  CountResult result{.levels = std::vector<Level>()};
  std::vector<LevelSums> levels;
  if (venue.problem->solved()) {
    levels = Sweep(venue, {{venue.problem->start()}}, {.cells = Cells::kMarks}).sums();
  } else if (!goals.empty()) {
    Meeting meeting(venue, goals, {Cells::kMarks, Cells::kMarks, true});
    levels = winning_levels(meeting, venue);
    result.resumed_from_level = meeting.forward().resumed_from();
  }
  for (const LevelSums& sums : levels) {
    if (sums.positions == 0) break;
    Level& level = result.add_level(venue.problem->pegs());
    level.winning = sums.positions;
    level.winning_up_to_symmetry = Count(sums.fixed).divided_exactly(venue.store.traits().symmetries);
  }
  result.winning = result.sum_of(&Level::winning);
  result.winning_up_to_symmetry = result.sum_of(&Level::winning_up_to_symmetry);
  return result;
}

}  // namespace pegs
