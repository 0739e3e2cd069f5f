// Every game and every position: one sweep, from the start to the last jump.
#include "enumerate/questions/questions.h"

namespace pegs {
namespace {

using SequencesTo = absl::FunctionRef<Count(const AnyPosition&)>;

// `sequences_to` reads the sweep's last level.
void add_finishes(const Problem& problem, SequencesTo sequences_to, CountResult& result) {
  const auto last_pegs = problem->last_pegs();
  if (!last_pegs) return;
  result.solutions_by_finish.emplace();
  for (const auto& [hole, position] : *last_pegs) {
    if (const Count count = sequences_to(position); !count.is_zero())
      result.solutions_by_finish->emplace(hole, count);
  }
}

CountResult result_from_sums(const Problem& problem, std::span<const LevelSums> levels, int symmetries,
                             ValueKind value_kind, std::optional<int> depth) {
  CountResult result{.levels = std::vector<LevelFigures>()};
  for (const LevelSums& sums : levels) {
    if (sums.positions == 0 || (depth && std::ssize(*result.levels) > *depth)) break;
    LevelFigures& level = result.add_level(problem->pegs());
    level.positions = sums.positions;
    level.positions_up_to_symmetry = Count(sums.fixed).divided_exactly(symmetries);
    if (value_kind == ValueKind::kMarks) continue;
    level.sequences = sums.sequences;
    level.end_positions = sums.end_positions;
    level.games_ended = sums.games_ended;
  }
  result.positions = result.sum_of(&LevelFigures::positions);
  result.positions_up_to_symmetry = result.sum_of(&LevelFigures::positions_up_to_symmetry);
  if (value_kind == ValueKind::kMarks) return result;
  if (depth) result.sequences = *depth < std::ssize(*result.levels) ? result.levels->back().sequences : 0;
  if (!depth) result.games = result.sum_of(&LevelFigures::games_ended);
  return result;
}

}  // namespace

CountResult count_games(const SweepContext& context, ValueKind value_kind, std::optional<int> depth) {
  const Problem& problem = context.problem;
  Sweep sweep(context, {{problem->start()}}, {.value_kind = value_kind, .depth = depth});
  const int last = std::min(depth.value_or(problem->longest_game()), problem->longest_game());
  const Count solutions = sweep.advance_and_sum_goals(last);

  CountResult result =
      result_from_sums(problem, sweep.sums(), context.store.traits().symmetries, value_kind, depth);
  result.resumed_from_level = sweep.resumed_from();
  if (!result.games) return result;
  result.solutions = solutions;
  add_finishes(
      problem, [&](const AnyPosition& position) { return sweep.count_at(problem->longest_game(), position); },
      result);
  return result;
}

std::vector<CountResult> count_games(const SweepContext& context, const SharedStarts& shared,
                                     std::span<const Problem> problems) {
  const int last = context.problem->longest_game();
  Sweep sweep(context, {{shared.starts().begin(), shared.starts().end()}}, {});
  sweep.advance_and_sum_goals(last);

  std::vector<CountResult> results;
  for (const Problem& problem : problems) {
    const SharedStarts::Member& member = shared.member(results.size());
    std::vector<LevelSums> levels;
    for (const LevelSums& all : sweep.sums()) {
      levels.push_back(member.own_sums(all));
      if (levels.size() > 1) check_balance(levels.end()[-2], levels.back());
    }
    const auto sequences_to = [&](const AnyPosition& position) {
      return sweep.count_at(last, member.into_class(std::get<Position>(position)), member.start_index);
    };
    CountResult& result =
        results.emplace_back(result_from_sums(problem, levels, member.symmetries, ValueKind::kCounts, {}));
    Count& solutions = result.solutions.emplace();
    for (const AnyPosition& goal : problem->goals(Merge::kNothing)) solutions += sequences_to(goal);
    add_finishes(problem, sequences_to, result);
  }
  return results;
}

}  // namespace pegs
