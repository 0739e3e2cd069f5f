// Two ways to the longest last move take turns. One lists every last move of a length, and searches backward
// from those; it does not depend on how many positions the start has. The other lists the start's positions,
// which settles the question at once if they are few.
#include "solve/longest_finish.h"

#include "enumerate/core/flat_tables.h"
#include "solve/beam.h"
#include "solve/fewest/geometry.h"
#include "solve/fewest/moves.h"

namespace pegs {
namespace {

// The positions that the start leads to, each with one that it can be reached from.
class ReachedPositions {
 public:
  ReachedPositions(const PegRules<u128>& rules, NodeCounter nodes, Run& run)
      : rules_(rules),
        nodes_(nodes),
        run_(run),
        parents_(run.budget()),
        open_(1, rules.start(), BudgetAllocator<u128>(run.budget())) {
    parents_.for_insert()[rules.start()] = rules.start();
  }

  u64 listed() const { return listed_; }
  bool has(u128 position) const { return parents_->contains(position); }

  // Goes on until it has listed this many in all, and says whether that was every one. It gives up for good
  // rather than take over a quarter of the memory.
  bool list_until(u64 positions) {
    constexpr u64 kBytesEach = 128;
    for (; listed_ < positions && !open_.empty() && !given_up_; ++listed_) {
      if (listed_ % 4096 == 0) {
        run_.check();
        given_up_ = (parents_->size() + 4096) * kBytesEach > run_.budget().left() / 4;
      }
      nodes_.add(1);
      const u128 position = open_.back();
      open_.pop_back();
      rules_.any_jump(position, [&](int jump) {
        const u128 child = rules_.play(position, jump);
        if (parents_.for_insert().try_emplace(child, position).second) open_.push_back(child);
        return false;
      });
    }
    if (given_up_) parents_.clear();
    return open_.empty() && !given_up_;
  }

  std::vector<Jump> jumps_to(u128 position) const {
    std::vector<Jump> jumps;
    for (; position != rules_.start(); position = parents_->at(position)) {
      const u128 parent = parents_->at(position);
      rules_.any_jump(parent, [&](int jump) {
        if (rules_.play(parent, jump) == position) jumps.push_back(rules_.jump(parent, jump));
        return false;
      });
    }
    std::ranges::reverse(jumps);
    return jumps;
  }

 private:
  const PegRules<u128>& rules_;
  NodeCounter nodes_;
  Run& run_;
  FlatMap<u128, u128> parents_;
  std::vector<u128, BudgetAllocator<u128>> open_;
  u64 listed_ = 0;
  bool given_up_ = false;
};

// The last moves of one length: each position that they start from, with the pegs that can make one.
class LastMoves {
 public:
  LastMoves(const PegRules<u128>& rules, NodeCounter nodes, Run& run)
      : rules_(rules), moves_(rules_), nodes_(nodes), run_(run), movers_(run.budget()) {
    for (const Position goal : rules.problem().possible_goals())
      movers_.for_insert()[goal.bits()] = goal.bits();
  }

  int jumps() const { return jumps_; }

  // By one jump. With `among`, only the moves from those positions are kept.
  void lengthen(const ReachedPositions* among) {
    FlatMap<u128, u128> longer(run_.budget());
    nodes_.add(movers_->size());
    for (size_t seen = 0; const auto& [position, pegs] : *movers_) {
      if (++seen % 4096 == 0) run_.check();
      for (const int peg : SetBits(pegs)) {
        moves_.for_each_jump<true>(position, Hole{peg}, [&](Jump jump, u128 before) {
          if (among == nullptr || among->has(before)) longer.for_insert()[before] |= bit<u128>(jump.to.index);
        });
      }
    }
    movers_ = std::move(longer);
    ++jumps_;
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
  const PegRules<u128>& rules_;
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

class LongestFinish {
 public:
  LongestFinish(const PegProblem& problem, NodeCounter nodes, Run& run, SolveResult& result)
      : problem_(problem),
        rules_(problem, problem.group(Merge::kNothing)),
        nodes_(nodes),
        run_(run),
        result_(result),
        reached_(rules_, nodes, run),
        last_moves_(rules_, nodes, run) {}

  // Empty if no solution ends in a move of that many jumps or more.
  std::optional<std::vector<Jump>> solution_ending_in(int jumps) {
    while (last_moves_.jumps() < jumps) last_moves_.lengthen(all_listed() ? &reached_ : nullptr);
    const Position full = problem_.board.full();
    const auto starts = last_moves_.complements();
    std::unique_ptr<Beam> beam;
    while (!starts.empty() && !all_listed()) {
      if (!beam) {
        beam = Beam::make({problem_.board, starts.front(), problem_.start ^ full}, Beam::Aim::kGoal, nodes_,
                          run_, Beam::Starts{starts, problem_.group(Merge::kFixingStartAndGoal)});
      }
      Beam::Round round = beam->next_round();
      if (!round.start && round.exhaustive) return std::nullopt;
      if (!round.start) continue;
      std::ranges::reverse(round.jumps);
      last_moves_.append_move_from(*round.start ^ full, round.jumps);
      return std::move(round.jumps);
    }
    for (const Position start : starts) {
      if (!reached_.has((start ^ full).bits())) continue;
      std::vector<Jump> solution = reached_.jumps_to((start ^ full).bits());
      last_moves_.append_move_from(start ^ full, solution);
      return solution;
    }
    return std::nullopt;
  }

 private:
  // The listing takes its turn first. It gets one position for every eight nodes of the other work.
  bool all_listed() { return reached_.list_until(1000 + (result_.nodes - reached_.listed()) / 8); }

  const PegProblem& problem_;
  PegRules<u128> rules_;
  NodeCounter nodes_;
  Run& run_;
  const SolveResult& result_;
  ReachedPositions reached_;
  LastMoves last_moves_;
};

}  // namespace

int jumps_in_last_move(std::span<const Jump> jumps) {
  size_t first = jumps.empty() ? 0 : jumps.size() - 1;
  while (first > 0 && jumps[first - 1].to == jumps[first].from) --first;
  return static_cast<int>(jumps.size() - first);
}

void lengthen_finish(const PegProblem& problem, NodeCounter nodes, Run& run, SolveResult& result) {
  int& most = result.longest_finish.emplace(longest_move(problem));
  LongestFinish search(problem, nodes, run, result);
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
