#include "enumerate/solve/longest_finish.h"

#include "enumerate/core/flat_tables.h"
#include "enumerate/solve/beam.h"
#include "enumerate/solve/fewest/geometry.h"
#include "enumerate/solve/fewest/moves.h"

namespace pegs {
namespace {

// The last moves of one length: each position that they start from, with the pegs that can make one.
class LastMoves {
 public:
  LastMoves(const PegProblem& problem, NodeCounter nodes, Run& run)
      : rules_(problem, problem.group(Merge::kNothing)),
        moves_(rules_),
        nodes_(nodes),
        run_(run),
        movers_(run.budget()) {
    for (const Position goal : problem.possible_goals()) movers_.with_room()[goal.bits()] = goal.bits();
  }

  void lengthen_to(int jumps) {
    for (; jumps_ < jumps; ++jumps_) {
      FlatMap<u128, u128> longer(run_.budget());
      nodes_.add(movers_->size());
      for (size_t seen = 0; const auto& [position, pegs] : *movers_) {
        if (++seen % 4096 == 0) run_.check();
        for (const int peg : SetBits(pegs)) {
          moves_.for_each_jump<true>(position, Hole{peg}, [&](Jump jump, u128 before) {
            longer.with_room()[before] |= bit<u128>(jump.to.index);
          });
        }
      }
      movers_ = std::move(longer);
    }
  }

  // In increasing order, so that every run sees them alike.
  std::vector<Position, BudgetAllocator<Position>> complements() const {
    std::vector<Position, BudgetAllocator<Position>> all{BudgetAllocator<Position>(run_.budget())};
    all.reserve(movers_->size());
    for (const auto& entry : *movers_) all.emplace_back(rules_.complement(entry.first));
    std::ranges::sort(all);
    return all;
  }

  void append_move_from(Position position, std::vector<Jump>& jumps) const {
    for (const Position goal : rules_.problem().possible_goals()) {
      if (moves_.append_move(position.bits(), goal.bits(), jumps)) return;
    }
  }

 private:
  PegRules<u128> rules_;
  fewest::Moves<u128> moves_;
  NodeCounter nodes_;
  Run& run_;
  FlatMap<u128, u128> movers_;
  int jumps_ = 0;
};

// No move has more jumps, whatever the position.
int longest_move(const PegProblem& problem) {
  int most = 0;
  for (const Position type : fewest::peg_types(problem.board))
    most = std::max(most, fewest::most_captured(problem.board, type, problem.board.full()));
  return std::min(most, problem.start.size() - problem.goal_pegs());
}

// Empty if no solution ends with one of these moves.
std::optional<std::vector<Jump>> solution_ending_in(const LastMoves& last_moves, const PegProblem& problem,
                                                    NodeCounter nodes, Run& run) {
  const Position full = problem.board.full();
  const auto starts = last_moves.complements();
  if (starts.empty()) return std::nullopt;
  const auto beam = Beam::make({problem.board, starts.front(), problem.start ^ full}, Beam::Aim::kGoal, nodes,
                               run, Beam::Starts{starts, problem.group(Merge::kFixingStartAndGoal)});
  for (;;) {
    Beam::Round round = beam->next_round();
    if (!round.start && round.exhaustive) return std::nullopt;
    if (!round.start) continue;
    std::ranges::reverse(round.jumps);
    last_moves.append_move_from(*round.start ^ full, round.jumps);
    return std::move(round.jumps);
  }
}

}  // namespace

int jumps_in_last_move(std::span<const Jump> jumps) {
  size_t first = jumps.empty() ? 0 : jumps.size() - 1;
  while (first > 0 && jumps[first - 1].to == jumps[first].from) --first;
  return static_cast<int>(jumps.size() - first);
}

void lengthen_finish(const PegProblem& problem, NodeCounter nodes, Run& run, SolveResult& result) {
  int& most = result.longest_finish.emplace(longest_move(problem));
  LastMoves last_moves(problem, nodes, run);
  for (int best = jumps_in_last_move(*result.jumps); best < most; best = jumps_in_last_move(*result.jumps)) {
    last_moves.lengthen_to(best + 1);
    auto longer = solution_ending_in(last_moves, problem, nodes, run);
    if (!longer) {
      most = best;
      return;
    }
    if (jumps_in_last_move(*longer) <= best) throw CheckFailed("a search lost its last move");
    result.jumps = std::move(longer);
  }
}

}  // namespace pegs
