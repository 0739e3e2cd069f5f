#include "solve/most_pegs.h"

#include "solve/beam.h"

namespace pegs {

SolveResult leave_most_pegs(const Problem& problem, std::optional<u64> max_nodes, Run& run) {
  const PegProblem pegs = *problem->with_finish(std::nullopt)->as_pegs();
  SolveResult result{.method = "widening beam", .most_pegs = pegs.start.size()};
  const auto best = [&] {
    return result.jumps ? pegs.start.size() - static_cast<int>(result.jumps->size()) : -1;
  };
  try {
    const auto beam = Beam::make(pegs, Beam::Aim::kShortGame, NodeCounter(result.nodes, max_nodes), run);
    while (best() < result.most_pegs) {
      Beam::Round round = beam->next_round();
      if (!result.jumps || round.jumps.size() < result.jumps->size()) result.jumps = std::move(round.jumps);
      result.most_pegs = std::max(best(), pegs.start.size() - round.whole_levels);
    }
    result.outcome = Outcome::kSolved;
  } catch (const LimitReached& limit) {
    result.limit = limit;
  }
  return result;
}

}  // namespace pegs
