// One search for a solution of at most so many moves: breadth first, a move at a time, from both ends.
//
// The side whose next level looks smaller goes on. A position is dropped if its moves and its bound come to
// more than are allowed, or if a pagoda function shows that it cannot reach the other end. The last level is
// only looked for in the other side, and never stored.
#pragma once

#include <atomic>

#include "enumerate/pagoda/guard.h"
#include "enumerate/solve/fewest/bound.h"
#include "enumerate/solve/fewest/moves.h"
#include "enumerate/solve/fewest/side.h"
#include "enumerate/solve/parts/looks.h"
#include "enumerate/solve/parts/result.h"

namespace pegs::fewest {

// What every attempt at one problem shares.
template <class Key>
struct Setting {
  Setting(const PegProblem& problem, NodeCounter counter, Run& given)
      : group(problem.group(Merge::kFixingStartAndGoal)),
        rules(problem, group),
        moves(rules),
        bound(problem),
        looks(problem),
        packings(given.threads()),
        nodes(counter),
        run(given) {
    for (const Position goal : problem.possible_goals()) {
      if (rules.canonical(static_cast<Key>(goal.bits())) == goal.bits())
        goals.push_back(static_cast<Key>(goal.bits()));
    }
  }

  void find_pagodas() {
    const PegProblem& problem = rules.problem();
    const Position full = problem.board.full();
    std::vector<Position> seeds;
    for (const Position goal : problem.possible_goals()) seeds.push_back(goal ^ full);
    const int jumps = (problem.start.size() - problem.goal_pegs()) / 2;
    toward_goal = PagodaGuard(problem, run);
    toward_start = {problem.board,
                    pruning_pagodas(problem.board, group, seeds, {problem.start ^ full}, jumps, run)};
  }

  Group group;
  PegRules<Key> rules;
  Moves<Key> moves;
  MoveBound<Key> bound;
  Looks looks;
  std::vector<Key> goals;
  PagodaGuard toward_goal, toward_start;  // The second takes complements.
  std::vector<typename MoveBound<Key>::Packings> packings;
  NodeCounter nodes;
  Run& run;
};

struct Terms {
  int most_moves;
  size_t width;                 // The most positions in a level.
  std::optional<size_t> round;  // If given, a level that is too wide is thinned to those that look best.
  std::string stage;
};

struct Finding {
  std::optional<std::vector<Jump>> solution;
  bool exhaustive = false;  // If so, and there is no solution, then none has so few moves.
};

template <class Key>
class Attempt {
 public:
  Attempt(Setting<Key>& setting, Terms terms)
      : in_(setting),
        terms_(std::move(terms)),
        forward_(std::array{setting.rules.start()}, setting.run.budget()),
        backward_(setting.goals, setting.run.budget()) {}

  Finding make() {
    while (forward_.moves() + backward_.moves() < terms_.most_moves) {
      in_.run.report(terms_.stage, 1.0 * (forward_.moves() + backward_.moves()) / terms_.most_moves);
      const bool last = forward_.moves() + backward_.moves() + 1 == terms_.most_moves;
      if (forward_.too_wide && backward_.too_wide && !last) return {};
      const bool back = !thinned_ && goes_backward(last);
      Side<Key>& side = back ? backward_ : forward_;
      std::optional<KeyList<Key>> next = back ? expand<true>(last) : expand<false>(last);
      if (meeting_) return {trace(*meeting_, back)};
      if (!next && !back && (last || thinned_)) return {};
      if (!next) {
        side.too_wide = true;
        side.remember_from(0, in_.run);
        continue;
      }
      if (next->empty()) break;
      const bool thins = !back && terms_.round && next->size() > terms_.width;
      side.add(thins ? thinned(*next) : *std::move(next));
      if (thins) side.remember_from(side.moves(), in_.run);
      thinned_ = thinned_ || thins;
    }
    return {.exhaustive = !thinned_};
  }

 private:
  static constexpr size_t kParentsInTask = 64;
  static constexpr size_t kTasksAtOnce = 512;
  static constexpr size_t kLoadAhead = 12;

  bool goes_backward(bool last) const {
    if (backward_.too_wide || (forward_.too_wide && !last)) return !backward_.too_wide;
    // A beam first takes the backward side as far as it will go, since that cannot go on once the other is
    // thinned.
    return backward_.next_size() < forward_.next_size() ||
           (terms_.round && forward_.next_size() > static_cast<double>(terms_.width) / 2);
  }

  // Empty if the level is too wide.
  template <bool kBackward>
  std::optional<KeyList<Key>> expand(bool last) {
    const std::span<const Key> parents = (kBackward ? backward_ : forward_).levels.back();
    const bool may_be_wide = !kBackward && terms_.round;
    MemoryBudget& budget = in_.run.budget();
    KeyList<Key> next{BudgetAllocator<Key>(budget)};
    std::vector<Finds<Key>> finds;
    for (size_t first = 0; first < parents.size() && !meeting_; first += kParentsInTask * kTasksAtOnce) {
      const auto some =
          parents.subspan(first, std::min(parents.size() - first, kParentsInTask * kTasksAtOnce));
      in_.nodes.add(some.size());
      finds.resize(divide_up(some.size(), kParentsInTask), Finds<Key>(budget));
      std::atomic<bool> swamped = false;
      in_.run.parallel_for(finds.size(), [&](size_t task) {
        const auto own = some.subspan(task * kParentsInTask,
                                      std::min(kParentsInTask, some.size() - task * kParentsInTask));
        if (!swamped && !list_children<kBackward>(own, last, finds[task])) swamped = true;
      });
      if (swamped) return std::nullopt;
      take_in<kBackward>(finds, last, next);
      if (next.size() > terms_.width && !may_be_wide && !meeting_) return std::nullopt;
    }
    return next;
  }

  // False if they are far too many. One peg on a large, empty board has billions of moves to take back.
  template <bool kBackward>
  bool list_children(std::span<const Key> parents, bool last, Finds<Key>& finds) {
    in_.run.check();
    auto& packings = in_.packings[in_.run.worker()];
    const int moves_left = terms_.most_moves - (kBackward ? backward_ : forward_).moves() - 1;
    size_t steps_left = 64 * kParentsInTask + (kBackward ? 16 : 4096) * terms_.width;
    KeyList<Key> found{BudgetAllocator<Key>(in_.run.budget())};
    for (const Key parent : parents) {
      in_.moves.template for_each<kBackward>(parent, [&](Key child) {
        if (steps_left == 0) return false;
        if (--steps_left % 65536 == 0) in_.run.check();
        if (last && !may_meet<kBackward>(child)) return true;
        if (is_dead<kBackward>(child)) return false;
        if (moves_needed<kBackward>(child, packings) > moves_left) return true;
        found.push_back(in_.rules.canonical(child));
        return true;
      });
    }
    finds.assign(found);
    return steps_left > 0;
  }

  template <bool kBackward>
  bool is_dead(Key key) const {
    if (kBackward) return !in_.toward_start.slack(Position(in_.rules.complement(key)));
    return in_.rules.is_lost(key) || !in_.toward_goal.slack(Position(key));
  }

  template <bool kBackward>
  int moves_needed(Key key, typename MoveBound<Key>::Packings& packings) const {
    if (kBackward) return in_.bound.from_start(key, packings);
    return in_.rules.is_goal(key) ? 0 : in_.bound.to_goal(key, packings);
  }

  template <bool kBackward>
  bool may_meet(Key key) const {
    return kBackward ? count_bits(key) >= forward_.fewest_pegs : count_bits(key) <= backward_.most_pegs;
  }

  // Appends those that are new, and looks for them in the other side.
  template <bool kBackward>
  void take_in(std::span<const Finds<Key>> finds, bool last, KeyList<Key>& next) {
    std::vector<KeyList<Key>> fresh(kShards, KeyList<Key>(next.get_allocator()));
    std::array<std::optional<Key>, kShards> met;
    in_.run.parallel_for(kShards, [&](size_t shard) {
      FlatSet<Key>& own = (kBackward ? backward_ : forward_).seen[shard];
      const FlatSet<Key>& other = (kBackward ? forward_ : backward_).seen[shard];
      KeyList<Key>& keys = fresh[shard];
      for (const Finds<Key>& task : finds)
        keys.insert(keys.end(), task.in(shard).begin(), task.in(shard).end());
      size_t kept = 0;
      for (size_t index = 0; index < keys.size(); ++index) {
        (last ? other : own)->prefetch(keys[std::min(index + kLoadAhead, keys.size() - 1)]);
        const Key key = keys[index];
        if (!last && !own.with_room().insert(key).second) continue;
        if (!last) keys[kept++] = key;
        if (!met[shard] && may_meet<kBackward>(key) && other->contains(key)) met[shard] = key;
      }
      keys.resize(kept);
    });
    for (size_t shard = 0; shard < kShards; ++shard) {
      next.insert(next.end(), fresh[shard].begin(), fresh[shard].end());
      if (!meeting_) meeting_ = met[shard];
    }
  }

  // The looks of different numbers of pegs cannot be compared. So a position is ranked by how far it falls
  // short of the best that has been seen with as many, after any number of moves.
  KeyList<Key> thinned(const KeyList<Key>& level) {
    constexpr size_t kShare = 4096;
    using Ranked = std::pair<std::int64_t, Key>;
    KeyList<Ranked> ranked(level.size(), Ranked(), level.get_allocator());
    in_.run.parallel_for(divide_up(level.size(), kShare), [&](size_t share) {
      in_.run.check();
      for (size_t index = share * kShare; index < std::min(level.size(), (share + 1) * kShare); ++index)
        ranked[index] = {badness_of(level[index]), level[index]};
    });
    for (const auto& [badness, key] : ranked) {
      std::optional<std::int64_t>& least = least_badness_[count_bits(key)];
      least = std::min(least.value_or(badness), badness);
    }
    for (auto& [badness, key] : ranked)
      badness = (badness - *least_badness_[count_bits(key)]) << 16 | static_cast<u16>(KeyHash()(key));
    std::ranges::nth_element(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(terms_.width));
    KeyList<Key> kept(level.get_allocator());
    kept.reserve(terms_.width);
    for (const auto& [badness, key] : std::span(ranked).first(terms_.width)) kept.push_back(key);
    return kept;
  }

  int badness_of(Key key) const {
    const int moves = forward_.moves() + in_.bound.to_goal(key, in_.packings[in_.run.worker()]);
    const int slack = in_.toward_goal.slack(Position(key)).value_or(0);
    return kBadnessOfAMove * moves + in_.looks.badness(key, slack, *terms_.round % 2 == 0 ? 1 : 0);
  }

  // The jumps between a position and one end, a move at a time. `moves` is how many that takes.
  std::vector<Jump> way(const Side<Key>& side, int moves, Key position, bool to_goal) const {
    std::vector<Jump> jumps;
    while (moves-- > 0) {
      std::vector<Jump> move;
      const auto links = [&](Key key) {
        return std::ranges::any_of(in_.rules.images_of(key), [&](Key image) {
          if (!in_.moves.link(to_goal ? position : image, to_goal ? image : position, move)) return false;
          position = image;
          return true;
        });
      };
      if (std::ranges::none_of(side.levels[moves], links)) throw CheckFailed("a search lost its way back");
      jumps.insert(to_goal ? jumps.end() : jumps.begin(), move.begin(), move.end());
    }
    return jumps;
  }

  // The side that found the position has not stored it.
  std::vector<Jump> trace(Key middle, bool found_backward) const {
    const Side<Key>& other = found_backward ? forward_ : backward_;
    int far = 0;
    while (std::ranges::count(other.levels[far], middle) == 0) ++far;
    std::vector<Jump> jumps = way(forward_, found_backward ? far : forward_.moves() + 1, middle, false);
    std::ranges::copy(way(backward_, found_backward ? backward_.moves() + 1 : far, middle, true),
                      std::back_inserter(jumps));
    return jumps;
  }

  static constexpr int kBadnessOfAMove = 160;

  Setting<Key>& in_;
  Terms terms_;
  Side<Key> forward_, backward_;
  bool thinned_ = false;
  std::array<std::optional<std::int64_t>, kMostHoles + 1> least_badness_;  // By the number of pegs.
  std::optional<Key> meeting_;
};

}  // namespace pegs::fewest
