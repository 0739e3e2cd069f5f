// The solutions alone: the sequences into each position of a middle level, times those out of it to the goal.
#include "enumerate/questions/questions.h"
#include "enumerate/sweep/meeting.h"

namespace pegs {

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

}  // namespace pegs
