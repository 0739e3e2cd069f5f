// The default solver: a beam that keeps the most promising positions of each level, and starts again wider
// when it fails.
//
// Backtracking depends on the order of the jumps: one order takes seconds where another takes a day. A beam
// does not, and once it is so wide that it drops nothing, it is an exhaustive search.
#include "enumerate/core/flat_tables.h"
#include "enumerate/pagoda/pagodas.h"
#include "solve/parts/beam.h"
#include "solve/searches.h"

namespace pegs {
namespace {

constexpr size_t kFirstWidth = 64;
constexpr size_t kPagodasFrom = 1024;  // A narrower beam takes less time than finding pagodas.

// Of two ways to a position it keeps the one with fewer moves, so that the solution is easier for a person to
// remember.
template <class Key>
class JumpBeam : public WideningBeam {
 public:
  JumpBeam(const PegProblem& problem, Aim aim, NodeCounter nodes, Run& run,
           const std::optional<Starts>& starts)
      : problem_(problem),
        jumps_(std::max(0, problem.start.size() - problem.goal_pegs())),
        has_own_start_(!starts),
        starts_(starts ? starts->positions : std::span(&problem_.start, 1)),
        group_(starts ? starts->group : problem.group(Merge::kFixingStartAndGoal)),
        rules_(problem, group_),
        heuristic_(problem),
        run_(run),
        nodes_(nodes),
        aim_(aim) {}

  Result search() override {
    const size_t width = kFirstWidth << searches_;
    if (width == kPagodasFrom && aim_ == Aim::kGoal) pagodas_ = find_pagodas();
    Result result;
    Beam<Node> beam(jumps_, width, run_.budget());
    std::span<const Node> deepest;
    const auto has_ended = [&](const Node& node) { return aim_ == Aim::kShortGame && node.score == 0; };
    for (int depth = 0; depth <= jumps_ && std::ranges::none_of(deepest, has_ended); ++depth) {
      run_.report("beam of " + std::to_string(width), depth / (jumps_ + 2.0));
      offer(depth == 0 ? first_arrivals() : expand(deepest), beam, depth);
      if (beam.close(depth).empty()) break;
      deepest = beam.level(depth);
      result.whole_levels += result.exhaustive ? 1 : 0;
      result.exhaustive = result.exhaustive && beam.cutoff(depth) == kWorstScore;
      if (depth > 0) nodes_.add(deepest.size());
      result.searched += deepest.size();
    }
    if (aim_ != Aim::kGoal || !beam.level(jumps_).empty()) {
      const Node end = std::ranges::min(
          deepest, {}, [&](const Node& node) { return std::tuple(!has_ended(node), node.moves, node.key); });
      result.jumps = beam.path(Moves(rules_), end.key, end.moves);
    }
    ++searches_;
    return result;
  }

 private:
  // The fewest moves that reach a position, and the pegs that can have made the last of them.
  struct Arrival {
    Key last_pegs = 0;
    int moves = kMostHoles;
  };
  using Arrivals = ShardedMap<Key, Arrival>;

  struct Node {
    Key key;
    Key last_pegs;
    int moves;
    int score;

    // Ties are broken the same way in every run, whatever the threads did.
    auto rank() const { return std::tuple(score, KeyHash()(key), key); }
  };

  PagodaFilter find_pagodas() const {
    if (has_own_start_) return {problem_, run_};
    constexpr size_t kSampled = 64;
    std::vector<Position> sample;
    for (size_t index = 0; index < starts_.size(); index += divide_up(starts_.size(), kSampled))
      sample.push_back(starts_[index]);
    return {problem_.board,
            pruning_pagodas(problem_.board, group_, sample, {problem_.goal.value()}, jumps_ / 2, run_)};
  }

  Arrivals first_arrivals() {
    Arrivals arrivals(run_.budget());
    for (size_t index = 0; const Position start : starts_) {
      if (++index % 4096 == 0) run_.check();
      const Key key = rules_.canonical(static_cast<Key>(start.bits()));
      arrivals.with(key, [&](auto& map) { map[key] = {0, 0}; });
    }
    return arrivals;
  }

  Arrivals expand(std::span<const Node> level) {
    Arrivals arrivals(run_.budget());
    for_each_chunk(level, 512, run_, [&](std::span<const Node> parents, size_t) {
      std::array<Key, PegRules<Key>::kMostChildren> keys;  // NOLINT(*-member-init)
      std::array<Arrival, PegRules<Key>::kMostChildren> children;
      for (const Node& parent : parents) {
        size_t count = 0;
        rules_.for_each_child(parent.key, [&](int number, Key child, int symmetry) {
          const Jump jump = rules_.jump(parent.key, number);
          keys[count] = child;
          children[count++] = {bit<Key>(group_[symmetry](jump.to).index),
                               parent.moves + 1 - static_cast<int>(parent.last_pegs >> jump.from.index & 1)};
        });
        arrivals.prefetch(std::span(keys).first(count));
        for (size_t child = 0; child < count; ++child)
          arrivals.with(keys[child], [&](auto& map) { merge(map[keys[child]], children[child]); });
      }
    });
    return arrivals;
  }

  // Only the fewest moves are kept. A path with one more can later save at most one move, by continuing its
  // last move, so it is never better.
  static void merge(Arrival& known, const Arrival& found) {
    if (found.moves < known.moves) known = found;
    if (found.moves == known.moves) known.last_pegs |= found.last_pegs;
  }

  // Offers the positions that are not ruled out.
  void offer(Arrivals arrivals, Beam<Node>& beam, int depth) {
    const bool only_goals = aim_ == Aim::kGoal && depth == jumps_;
    std::mutex mutex;
    run_.parallel_for(arrivals.shards().size(), [&](size_t shard) {
      auto& map = arrivals.shards()[shard].map;
      BudgetVector<Node> nodes(run_.budget());
      for (const auto& [key, arrival] : *map) {
        const auto slack = pagodas_.slack(Position(key));
        if (!slack || (only_goals && !rules_.is_goal(key))) continue;
        nodes.push_back({key, arrival.last_pegs, arrival.moves, score_of(key, *slack)});
      }
      map.clear();
      const std::scoped_lock lock(mutex);
      for (const Node& node : nodes) beam.offer(depth, node);
    });
  }

  int score_of(Key key, int slack) const {
    if (aim_ != Aim::kShortGame) return heuristic_.cost(key, slack, searches_ % 2 == 0 ? 1 : 3);
    int jumps = 0;
    rules_.any_jump(key, [&](int) { return ++jumps == 0; });
    return jumps;
  }

  PegProblem problem_;
  int jumps_;  // No game has more.
  bool has_own_start_;
  std::span<const Position> starts_;
  Group group_;
  PegRules<Key> rules_;
  Heuristic heuristic_;
  Run& run_;
  NodeCounter nodes_;
  Aim aim_;
  PagodaFilter pagodas_;
  size_t searches_ = 0;
};

}  // namespace

std::unique_ptr<WideningBeam> WideningBeam::make(const PegProblem& problem, Aim aim, NodeCounter nodes,
                                                 Run& run, const std::optional<Starts>& starts) {
  if (problem.board.size() <= 64) return std::make_unique<JumpBeam<u64>>(problem, aim, nodes, run, starts);
  return std::make_unique<JumpBeam<u128>>(problem, aim, nodes, run, starts);
}

}  // namespace pegs
