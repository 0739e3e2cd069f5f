// A solution whose last move has as many jumps as any can.
//
// Taking back N jumps of one peg from the goal leaves a set of positions, and a solution can end in N jumps
// exactly if the start leads to one of them. A game played backward is its complement played forward, so the
// beam starts from all of their complements at once. If no solution ends in N jumps, none ends in more.
//
// Two ways to the longest last move take turns. One lists every last move of a length, and searches backward
// from those; it does not depend on how many positions the start has. The other lists the start's positions,
// which settles the question at once if they are few.
#include "enumerate/core/flat_tables.h"
#include "solve/fewest/bound.h"
#include "solve/parts/moves.h"
#include "solve/searches.h"

namespace pegs {
namespace {

// The positions that the start leads to.
class ReachedPositions {
 public:
  ReachedPositions(const PegRules<u128>& rules, NodeCounter nodes, Run& run)
      : rules_(rules),
        nodes_(nodes),
        run_(run),
        seen_(run.budget()),
        open_(1, rules.start(), BudgetAllocator<u128>(run.budget())) {
    seen_.for_insert().insert(rules.start());
  }

  u64 listed() const { return listed_; }
  bool has(u128 position) const { return seen_->contains(position); }

  // Goes on until it has listed this many in all, and says whether that was every one. It gives up for good
  // rather than take over a quarter of the memory.
  bool list_until(u64 positions) {
    constexpr u64 kBytesEach = 128;
    for (; listed_ < positions && !open_.empty() && !given_up_; ++listed_) {
      if (listed_ % 4096 == 0) {
        run_.check();
        given_up_ = (seen_->size() + 4096) * kBytesEach > run_.budget().left() / 4;
      }
      nodes_.add(1);
      const u128 position = open_.back();
      open_.pop_back();
      rules_.any_jump(position, [&](int jump) {
        const u128 child = rules_.play(position, jump);
        if (seen_.for_insert().insert(child).second) open_.push_back(child);
        return false;
      });
    }
    if (given_up_) seen_.clear();
    return open_.empty() && !given_up_;
  }

  // Every position but the start has a parent in the set.
  std::vector<Jump> jumps_to(Position position) const {
    const std::vector<Jump> all = rules_.problem().board.jumps();
    std::vector<Jump> jumps;
    while (position != rules_.problem().start) {
      jumps.insert(jumps.begin(), *std::ranges::find_if(all, [&](const Jump& jump) {
                     return jump.legal_in(jump.played_on(position)) && has(jump.played_on(position).bits());
                   }));
      position = jumps.front().played_on(position);
    }
    return jumps;
  }

 private:
  const PegRules<u128>& rules_;
  NodeCounter nodes_;
  Run& run_;
  FlatSet<u128> seen_;
  BudgetVector<u128> open_;
  u64 listed_ = 0;
  bool given_up_ = false;
};

// No move has more jumps, whatever the position.
int longest_move(const PegProblem& problem) {
  int most = 0;
  for (const Position type : fewest::peg_types(problem.board))
    most = std::max(most, fewest::most_captured(problem.board, type, problem.board.full()));
  return std::min(most, problem.start.size() - problem.goal_pegs());
}

class LongestFinish {
 public:
  LongestFinish(const PegProblem& problem, NodeCounter nodes, Run& run)
      : problem_(problem),
        rules_(problem, problem.group(Merge::kNothing)),
        moves_(rules_),
        nodes_(nodes),
        run_(run),
        reached_(rules_, nodes, run),
        last_moves_(run.budget()) {
    for (const Position goal : problem.possible_goals()) last_moves_.for_insert()[goal.bits()] = goal.bits();
  }

  // Empty if no solution ends in a move of that many jumps or more. Each call must ask for more.
  std::optional<std::vector<Jump>> solution_ending_in(int jumps) {
    for (; length_ < jumps; ++length_) lengthen_last_moves();
    std::optional<std::vector<Jump>> solution = jumps_to_a_last_move();
    if (!solution) return solution;
    Position position = problem_.start;
    for (const Jump& jump : *solution) position = jump.played_on(position);
    for (const Position goal : problem_.possible_goals()) {
      const std::vector<Jump> move = moves_.between(position.bits(), goal.bits());
      solution->insert(solution->end(), move.begin(), move.end());
      if (!move.empty()) break;
    }
    return solution;
  }

 private:
  // The listing takes its turn first. It gets one position for every eight nodes of the other work.
  bool all_listed() { return reached_.list_until(1000 + (nodes_.count() - reached_.listed()) / 8); }

  // By one jump. Once the start's positions are listed, only the moves from those are kept.
  void lengthen_last_moves() {
    const bool only_reached = all_listed();
    FlatMap<u128, u128> longer(run_.budget());
    nodes_.add(last_moves_->size());
    for (size_t seen = 0; const auto& [position, pegs] : *last_moves_) {
      if (++seen % 4096 == 0) run_.check();
      for (const int peg : SetBits(pegs)) {
        moves_.for_each_jump<true>(position, Hole{peg}, [&](Jump jump, u128 before) {
          if (!only_reached || reached_.has(before)) longer.for_insert()[before] |= bit<u128>(jump.to.index);
        });
      }
    }
    last_moves_ = std::move(longer);
  }

  std::optional<std::vector<Jump>> jumps_to_a_last_move() {
    const Position full = problem_.board.full();
    BudgetVector<Position> complements(run_.budget());
    complements.reserve(last_moves_->size());
    for (const auto& entry : *last_moves_) complements.emplace_back(rules_.complement(entry.first));
    std::ranges::sort(complements);  // So that every run sees them alike.
    std::unique_ptr<WideningBeam> beam;
    while (!complements.empty() && !all_listed()) {
      if (!beam) {
        beam = WideningBeam::make({problem_.board, complements.front(), problem_.start ^ full},
                                  WideningBeam::Aim::kGoal, nodes_, run_,
                                  {{complements, problem_.group(Merge::kFixingStartAndGoal)}});
      }
      WideningBeam::Result found = beam->search();
      if (found.jumps) std::ranges::reverse(*found.jumps);
      if (found.jumps || found.exhaustive) return std::move(found.jumps);
    }
    for (const Position complement : complements) {
      if (reached_.has((complement ^ full).bits())) return reached_.jumps_to(complement ^ full);
    }
    return std::nullopt;
  }

  const PegProblem& problem_;
  PegRules<u128> rules_;
  Moves<u128> moves_;
  NodeCounter nodes_;
  Run& run_;
  ReachedPositions reached_;
  int length_ = 0;
  FlatMap<u128, u128> last_moves_;  // Of that length: where they start, with the pegs that can make one.
};

}  // namespace

void lengthen_finish(const PegProblem& problem, NodeCounter nodes, Run& run, SolveResult& result) {
  int& most = result.longest_finish.emplace(longest_move(problem));
  LongestFinish search(problem, nodes, run);
  for (int best = jumps_in_last_move(*result.jumps); best < most; best = jumps_in_last_move(*result.jumps)) {
    auto longer = search.solution_ending_in(best + 1);
    if (!longer) {
      most = best;
      return;
    }
    if (jumps_in_last_move(*longer) <= best) throw CheckFailed("a search lost its last move");
    result.jumps = std::move(longer);
  }
}

}  // namespace pegs
