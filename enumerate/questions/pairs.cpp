#include "enumerate/questions/pairs.h"

#include "engine/position_class.h"

namespace pegs {
namespace {

using HolePair = std::pair<Hole, Hole>;

// A sweep of every game from a start gives all of its finishes, for the price of about three single pairs.
// Empty if that would not pay, or does not fit.
std::map<HolePair, Count> count_by_start(const Board& board, std::span<const PairFamily> families,
                                         Counter& counter, Run& run, BeginPair begin) {
  std::vector<Hole> starts;
  std::vector<Problem> problems;
  for (const PairFamily& family : families) {
    if (!starts.empty() && starts.back() == family.start) continue;
    starts.push_back(family.start);
    problems.emplace_back(PegProblem{board, board.full() ^ Position(family.start)});
  }
  if (families.size() < 3 * starts.size()) return {};
  std::map<HolePair, Count> counted;
  try {
    size_t begun = 0;
    const auto results = counter.count_all(problems, {}, [&](std::span<const size_t> together) {
      begin(starts[together.front()], std::nullopt,
            static_cast<double>(begun) / static_cast<double>(starts.size()));
      begun += together.size();
    });
    for (size_t index = 0; const Hole start : starts) {
      for (const Hole finish : board.holes()) counted[{start, finish}] = 0;
      for (const auto& [finish, solutions] : results[index++].solutions_by_finish.value())
        counted[{start, finish}] = solutions;
    }
  } catch (const LimitReached&) {
    run.check();
  }
  return counted;
}

}  // namespace

std::vector<PairFamily> count_pairs(const Board& board, Run& run, BeginPair begin) {
  const Group group = symmetries(board);
  const auto first_like = [&](Hole start, Hole finish) {
    HolePair first{start, finish};
    for (const Symmetry& symmetry : group) first = std::min(first, {symmetry(start), symmetry(finish)});
    return first;
  };
  std::vector<PairFamily> families;
  for (const Hole start : board.holes()) {
    for (const Hole finish : PositionClasses(board).finishes(board.full() ^ Position(start)).holes()) {
      if (first_like(start, finish) == HolePair(start, finish)) families.push_back({start, finish});
    }
  }
  Counter counter(run);
  std::map<HolePair, Count> counted = count_by_start(board, families, counter, run, begin);
  for (double done = 0; PairFamily & family : families) {
    const HolePair own{family.start, family.finish};
    if (!counted.contains(own)) {
      begin(family.start, family.finish, done / static_cast<double>(families.size()));
      // A solution played backward on the complement is a solution of the pair the other way round.
      counted[own] = counter.count(family.problem(board), {Question::kSolutions}).solutions.value();
      counted[first_like(family.finish, family.start)] = counted[own];
    }
    family.solutions = counted[own];
    ++done;
  }
  std::erase_if(families, [](const PairFamily& family) { return family.solutions.is_zero(); });
  return families;
}

}  // namespace pegs
