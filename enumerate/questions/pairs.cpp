// Every single vacancy against every finishing hole.
#include "engine/invariants.h"
#include "enumerate/questions/counter.h"

namespace pegs {
namespace {

using HolePair = std::pair<Hole, Hole>;

// A sweep of every game from a start gives all of its finishes, in the time of about three single pairs. The
// result is empty if that would be slower, and omits the starts that reach a limit.
std::map<HolePair, Count> count_by_start(const Board& board, std::span<const PairFamily> families,
                                         Counter& counter, BeginPair begin) {
  std::vector<Hole> starts;
  std::vector<Problem> problems;
  for (const PairFamily& family : families) {
    if (!starts.empty() && starts.back() == family.start) continue;
    starts.push_back(family.start);
    problems.emplace_back(PegProblem{board, board.full() ^ Position(family.start)});
  }
  if (families.size() < 3 * starts.size()) return {};
  std::map<HolePair, Count> counted;
  size_t begun = 0;
  const CountResults results = counter.count_all(problems, {}, [&](std::span<const size_t> together) {
    begin(starts[together.front()], std::nullopt,
          static_cast<double>(begun) / static_cast<double>(starts.size()));
    begun += together.size();
  });
  for (size_t index = 0; const Hole start : starts) {
    const std::optional<CountResult>& result = results.each[index++];
    if (!result) continue;
    for (const Hole finish : board.holes()) counted[{start, finish}] = 0;
    for (const auto& [finish, solutions] : result->solutions_by_finish.value())
      counted[{start, finish}] = solutions;
  }
  return counted;
}

}  // namespace

PairCounts count_pairs(const Board& board, Run& run, BeginPair begin) {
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
  std::map<HolePair, Count> counted = count_by_start(board, families, counter, begin);
  std::optional<LimitReached> limit;
  for (double done = 0; const PairFamily& family : families) {
    const double fraction = done++ / static_cast<double>(families.size());
    const HolePair own{family.start, family.finish};
    if (counted.contains(own)) continue;
    try {
      run.check();
      begin(family.start, family.finish, fraction);
      const Count solutions = counter.count(family.problem(board), {Question::kSolutions}).solutions.value();
      // A solution played backward on the complement is a solution of the pair the other way round.
      counted[own] = counted[first_like(family.finish, family.start)] = solutions;
    } catch (const LimitReached& reached) {
      if (!limit) limit = reached;
    }
  }
  for (PairFamily& family : families) {
    if (const auto found = counted.find({family.start, family.finish}); found != counted.end())
      family.solutions = found->second;
  }
  std::erase_if(families, [](const PairFamily& family) { return family.solutions == Count(0); });
  if (std::ranges::all_of(families, [](const PairFamily& family) { return family.solutions.has_value(); }))
    limit.reset();
  return {families, limit};
}

}  // namespace pegs
