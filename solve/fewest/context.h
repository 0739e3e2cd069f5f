// What every search for one problem's fewest moves shares: its rules, and the tests that drop a position.
#pragma once

#include "enumerate/pagoda/pagodas.h"
#include "solve/fewest/bound.h"
#include "solve/parts/moves.h"
#include "solve/parts/task.h"

namespace pegs::fewest {

template <class Key>
struct Context {
  Context(const PegProblem& problem, NodeCounter counter, Run& given)
      : group(problem.group(Merge::kFixingStartAndGoal)),
        rules(problem, group),
        moves(rules),
        bound(problem),
        disjoint_caches(given.threads()),
        nodes(counter),
        run(given) {
    for (const Position goal : problem.possible_goals()) {
      if (rules.canonical(static_cast<Key>(goal.bits())) == goal.bits())
        goals.push_back(static_cast<Key>(goal.bits()));
    }
  }

  // It can take seconds, so it waits for a large level of the prover. Only the first call does anything.
  void find_pagodas() {
    if (std::exchange(has_pagodas, true)) return;
    const PegProblem& problem = rules.problem();
    const Position full = problem.board.full();
    std::vector<Position> seeds;
    for (const Position goal : problem.possible_goals()) seeds.push_back(goal ^ full);
    toward_goal = PagodaFilter(problem, run);
    toward_start = {problem.board,
                    pruning_pagodas(problem.board, group, seeds, {problem.start ^ full}, jumps() / 2, run)};
  }

  DisjointCache& own_cache() { return disjoint_caches[run.worker()]; }

  // The number of jumps in every solution.
  int jumps() const { return rules.problem().start.size() - rules.problem().goal_pegs(); }

  // If so, the position cannot reach the other end.
  template <bool kBackward>
  bool is_dead(Key key) const {
    if (kBackward) return toward_start.rules_out(rules.complement(key));
    return rules.is_lost(key) || toward_goal.rules_out(key);
  }

  // A lower bound on the moves to the other end.
  template <bool kBackward>
  int moves_needed(Key key, DisjointCache& cache) const {
    if (kBackward) return bound.from_start(key, cache);
    return rules.is_goal(key) ? 0 : bound.to_goal(key, cache);
  }

  // Calls `visit(position)` after each jump of each move, as `Moves::go_on` does. A move leaves full every
  // Merson region that it does not start in, so a peg is skipped if those need more than `moves_left` moves.
  template <bool kBackward, class Visit>
  void for_each_move(Key parent, int moves_left, DisjointCache& cache, Visit visit) const {
    moves.template for_each_jump<kBackward>(parent, std::nullopt, [&](Jump jump, Key child) {
      if (kBackward || bound.regions_to_open(parent ^ bit<Key>(jump.from.index), cache) <= moves_left)
        moves.template go_on<kBackward>(child, jump.to, visit);
    });
  }

  Group group;
  PegRules<Key> rules;
  Moves<Key> moves;
  MoveBound<Key> bound;
  std::vector<Key> goals;
  bool has_pagodas = false;
  PagodaFilter toward_goal, toward_start;      // The second takes complements.
  std::vector<DisjointCache> disjoint_caches;  // One for each thread.
  u64 parents_for_ranges = u64{1} << 24;       // See Prover::meet_by_ranges. Tests lower it.
  NodeCounter nodes;
  Run& run;
};

// What a finder is given. It may drop any position, so it proves nothing, and cannot change the lower bound.
struct FinderTurn {
  u64 number;  // Each is about twice the work of the last.
  int moves_to_beat;
  int least_moves;  // The proved lower bound. A solution with this many moves ends the turn.
  u64 seed;

  // Called from any thread, one at a time. The last call of a turn has its best solution, which does not
  // depend on the threads.
  absl::FunctionRef<void(std::span<const Jump>)> offer;
};

}  // namespace pegs::fewest
