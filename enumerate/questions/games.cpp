// Every game and every position: one sweep, from the start to the last jump.
#include "enumerate/questions/questions.h"

namespace pegs {
namespace {

void add_solutions(const Venue& venue, const Sweep& sweep, CountResult& result) {
  const Problem& problem = venue.problem;
  const auto sequences_to = [&](const AnyPosition& position) {
    return sweep.depth() == problem->jumps_to_goal()
               ? venue.store.count_of(sweep.level(sweep.depth()), position)
               : 0;
  };
  result.solutions = 0;
  for (const AnyPosition& goal : problem->goals(Merge::kNothing)) *result.solutions += sequences_to(goal);
  const auto last_pegs = problem->last_pegs();
  if (!last_pegs) return;
  result.solutions_by_finish.emplace();
  for (const auto& [hole, position] : *last_pegs) {
    if (const Count count = sequences_to(position); !count.is_zero())
      result.solutions_by_finish->emplace(hole, count);
  }
}

}  // namespace

CountResult count_games(const Venue& venue, Cells cells, std::optional<int> depth) {
  const int longest = std::max(0, venue.problem->jumps_to_goal());
  const int last = std::min(depth.value_or(longest), longest);
  Sweep sweep(venue, {{venue.problem->start()}}, {.cells = cells, .depth = depth});
  sweep.advance_until([&] { return sweep.depth() >= last || sweep.sums().back().positions == 0; });

  CountResult result{.resumed_from_level = sweep.resumed_from()};
  result.levels.emplace();
  for (const LevelSums& sums : std::span(sweep.sums()).first(std::min(last, sweep.depth()) + 1)) {
    if (sums.positions == 0) break;
    Level& level = result.add_level(venue.problem->pegs());
    level.positions = sums.positions;
    level.positions_up_to_symmetry = Count(sums.fixed).divided_exactly(venue.store.traits().symmetries);
    if (cells == Cells::kMarks) continue;
    level.sequences = sums.sequences;
    level.end_positions = sums.end_positions;
    level.games_ended = sums.games_ended;
  }
  result.positions = result.sum_of(&Level::positions);
  result.positions_up_to_symmetry = result.sum_of(&Level::positions_up_to_symmetry);
  if (cells == Cells::kMarks) return result;
  if (depth) {
    result.sequences = *depth < std::ssize(*result.levels) ? result.levels->back().sequences : 0;
  } else {
    result.games = result.sum_of(&Level::games_ended);
    add_solutions(venue, sweep, result);
  }
  return result;
}

}  // namespace pegs
