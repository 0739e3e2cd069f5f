#include "enumerate/questions/pairs.h"

#include "engine/position_class.h"

namespace pegs {

std::vector<PairFamily> count_pairs(const Board& board, Run& run,
                                    absl::FunctionRef<void(const PairFamily&, double)> begin) {
  using Pair = std::pair<Hole, Hole>;
  const Group group = symmetries(board);
  const auto first_like = [&](Hole start, Hole finish) {
    Pair first{start, finish};
    for (const Symmetry& symmetry : group) first = std::min(first, {symmetry(start), symmetry(finish)});
    return first;
  };
  std::vector<PairFamily> families;
  for (const Hole start : board.holes()) {
    for (const Hole finish : PositionClasses(board).finishes(board.full() ^ Position(start)).holes()) {
      if (first_like(start, finish) == Pair(start, finish)) families.push_back({start, finish});
    }
  }
  Counter counter(run);
  std::map<Pair, Count> counted;
  for (PairFamily& family : families) {
    begin(family, static_cast<double>(counted.size()) / static_cast<double>(families.size()));
    // A solution played backward on the complement is a solution of the pair the other way round.
    const auto reversed = counted.find(first_like(family.finish, family.start));
    family.solutions = reversed != counted.end()
                           ? reversed->second
                           : counter.count(family.problem(board), {Question::kSolutions}).solutions.value();
    counted[{family.start, family.finish}] = family.solutions;
  }
  std::erase_if(families, [](const PairFamily& family) { return family.solutions.is_zero(); });
  return families;
}

}  // namespace pegs
