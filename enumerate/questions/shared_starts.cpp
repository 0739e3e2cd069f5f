// Which starts can be counted in one sweep, and where each then finds its own figures.
//
// Single vacancies of one position class reach nearly the same positions. A start of another class may still
// have an image in this one, and an image has the same games.
#include "engine/invariants.h"
#include "enumerate/questions/store_choice.h"

namespace pegs {

std::optional<SharedStarts> SharedStarts::of(std::span<const Problem> problems) {
  const Board& board = problems.front()->board();
  const auto suits = [&](const Problem& problem) {
    const PegProblem* pegs = problem->as_pegs();
    return pegs != nullptr && pegs->board == board && problem->vacancies().size() == 1 &&
           pegs->goal_pegs() == 1;
  };
  if (!std::ranges::all_of(problems, suits)) return std::nullopt;

  SharedStarts shared({board, problems.front()->as_pegs()->start});
  const Group all = symmetries(board);
  const Group group = shared.problem_.group(kMerge);
  const PositionClasses classes(board);
  const auto index_of = [&](Position start) {
    if (std::ranges::count(shared.starts_, start) == 0) shared.starts_.push_back(start);
    return static_cast<int>(std::ranges::find(shared.starts_, start) - shared.starts_.begin());
  };
  for (const Problem& problem : problems) {
    const Position start = problem->as_pegs()->start;
    const auto into_class = std::ranges::find(all, classes.of(shared.problem_.start),
                                              [&](const Symmetry& one) { return classes.of(one(start)); });
    if (into_class == all.end()) return std::nullopt;
    Member member{
        *into_class, index_of((*into_class)(start)), {}, static_cast<int>(fixing(all, start).size())};
    for (const Position image : orbit(group, (*into_class)(start))) member.images.push_back(index_of(image));
    shared.members_.push_back(std::move(member));
  }
  if (std::ssize(shared.starts_) > blocks::kMostStarts) return std::nullopt;
  return shared;
}

LevelSums SharedStarts::Member::own_sums(const LevelSums& all) const {
  LevelSums sums;
  for (const int image : images) sums += all.by_start[image];
  for (u64* figure : {&sums.positions, &sums.fixed, &sums.end_positions})
    *figure = Count(*figure).divided_exactly(images.size()).saturated();
  for (Count* figure : {&sums.sequences, &sums.games_ended, &sums.onward})
    *figure = figure->divided_exactly(images.size());
  return sums;
}

}  // namespace pegs
