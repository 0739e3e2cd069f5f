#include "solve/beam.h"

#include <algorithm>

#include "engine/rules.h"
#include "enumerate/core/sharded_map.h"
#include "enumerate/pagoda/filter.h"
#include "solve/parts/heuristic.h"

namespace pegs {
namespace {

constexpr int kUnreached = 1000;
constexpr size_t kFirstWidth = 64;
constexpr size_t kPagodasFrom = 1024;  // A narrower beam takes less time than finding pagodas.

// Of two ways to a position it keeps the one with fewer moves, so that the solution is easier for a person to
// remember.
template <class Key>
class KeyBeam : public Beam {
 public:
  KeyBeam(const PegProblem& problem, Aim aim, NodeCounter nodes, Run& run,
          const std::optional<Starts>& starts)
      : problem_(problem),
        has_own_start_(!starts),
        starts_(starts ? starts->positions : std::span(&problem_.start, 1)),
        group_(starts ? starts->group : problem.group(Merge::kFixingStartAndGoal)),
        rules_(problem, group_),
        heuristic_(problem),
        run_(run),
        nodes_(nodes),
        aim_(aim) {}

  Round next_round() override {
    const size_t width = kFirstWidth << rounds_;
    const int jumps = problem_.start.size() - problem_.goal_pegs();
    if (width == kPagodasFrom && aim_ == Aim::kGoal) pagodas_ = find_pagodas(jumps);
    Round round;
    std::vector<Entries> levels;
    const std::string stage = "beam of " + std::to_string(width);
    for (int depth = 0; depth <= std::max(jumps, 0); ++depth) {
      run_.report(stage, depth / (jumps + 2.0));
      Entries next = survivors(*(depth == 0 ? first_arrivals() : expand(levels.back())),
                               aim_ == Aim::kGoal && depth == jumps);
      if (next.empty()) break;
      const bool has_ended = aim_ == Aim::kShortGame && std::ranges::count(next, 0, &Entry::cost) > 0;
      if (has_ended) std::erase_if(next, [](const Entry& entry) { return entry.cost > 0; });
      round.whole_levels += round.exhaustive ? 1 : 0;
      round.exhaustive = round.exhaustive && next.size() <= width;
      keep_best(next, width);
      if (depth > 0) nodes_.add(next.size());
      round.searched += next.size();
      levels.push_back(std::move(next));
      if (has_ended) break;
    }
    if (aim_ != Aim::kGoal || std::ssize(levels) > jumps) trace_back(levels, round);
    ++rounds_;
    return round;
  }

 private:
  // The fewest moves that reach a position, and the pegs that can have made the last of them.
  struct Arrival {
    Key last_pegs = 0;
    int moves = kUnreached;
  };
  struct Entry {
    Key key;
    Key last_pegs;
    int moves;
    int cost;
  };
  using Entries = std::vector<Entry, BudgetAllocator<Entry>>;
  using Arrivals = ShardedMap<Key, Arrival>;

  PagodaFilter find_pagodas(int jumps) const {
    if (has_own_start_) return {problem_, run_};
    constexpr size_t kSampled = 64;
    std::vector<Position> sample;
    for (size_t index = 0; index < starts_.size(); index += divide_up(starts_.size(), kSampled))
      sample.push_back(starts_[index]);
    return {problem_.board,
            pruning_pagodas(problem_.board, group_, sample, {problem_.goal.value()}, jumps / 2, run_)};
  }

  std::unique_ptr<Arrivals> first_arrivals() {
    auto arrivals = std::make_unique<Arrivals>(run_.budget());
    for (size_t index = 0; const Position start : starts_) {
      if (++index % 4096 == 0) run_.check();
      const Key key = rules_.canonical(static_cast<Key>(start.bits()));
      arrivals->with(key, [&](auto& map) { map[key] = {0, 0}; });
    }
    return arrivals;
  }

  std::unique_ptr<Arrivals> expand(const Entries& level) {
    constexpr size_t kTaskSize = 512;
    auto arrivals = std::make_unique<Arrivals>(run_.budget());
    run_.parallel_for(divide_up(level.size(), kTaskSize), [&](size_t task) {
      run_.check();
      std::array<Key, PegRules<Key>::kMostChildren> keys;  // NOLINT(*-member-init)
      std::array<Arrival, PegRules<Key>::kMostChildren> children;
      for (size_t index = task * kTaskSize; index < std::min(level.size(), (task + 1) * kTaskSize); ++index) {
        const Entry& entry = level[index];
        size_t count = 0;
        rules_.for_each_child(entry.key, [&](int number, Key child, int symmetry) {
          const Jump jump = rules_.jump(entry.key, number);
          keys[count] = child;
          children[count++] = {bit<Key>(group_[symmetry](jump.to).index),
                               entry.moves + 1 - static_cast<int>(entry.last_pegs >> jump.from.index & 1)};
        });
        arrivals->prefetch(std::span(keys).first(count));
        for (size_t child = 0; child < count; ++child) {
          arrivals->with(keys[child], [&](auto& map) { merge(map[keys[child]], children[child]); });
        }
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

  Entries survivors(Arrivals& arrivals, bool only_goals) {
    const auto shards = arrivals.shards();
    const BudgetAllocator<Entry> allocator(run_.budget());
    std::vector<Entries> parts(shards.size(), Entries(allocator));
    run_.parallel_for(shards.size(), [&](size_t index) {
      for (const auto& [key, arrival] : *shards[index].map) {
        const auto slack = pagodas_.slack(Position(key));
        if (!slack || (only_goals && !rules_.is_goal(key))) continue;
        parts[index].push_back({key, arrival.last_pegs, arrival.moves, cost_of(key, *slack)});
      }
      shards[index].map.clear();
    });
    size_t count = 0;
    for (const Entries& part : parts) count += part.size();
    Entries all(allocator);
    all.reserve(count);
    for (const Entries& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
  }

  int cost_of(Key key, int slack) const {
    if (aim_ != Aim::kShortGame) return heuristic_.cost(key, slack, rounds_ % 2 == 0 ? 1 : 3);
    int jumps = 0;
    rules_.any_jump(key, [&](int) { return ++jumps == 0; });
    return jumps;
  }

  // Ties are broken the same way in every run, whatever the threads did.
  static void keep_best(Entries& entries, size_t width) {
    if (entries.size() <= width) return;
    const auto first_dropped = entries.begin() + static_cast<std::ptrdiff_t>(width);
    std::ranges::nth_element(entries, first_dropped, {}, [&](const Entry& entry) {
      return std::tuple(entry.cost, KeyHash()(entry.key), entry.key);
    });
    entries.erase(first_dropped, entries.end());
    entries.shrink_to_fit();
  }

  // The fewest moves up to and including `jump`, if the beam kept the position that it is made in.
  int moves_through(const Entries& level, Position before, const Jump& jump) const {
    const auto found =
        std::ranges::lower_bound(level, rules_.canonical(static_cast<Key>(before.bits())), {}, &Entry::key);
    int moves = kUnreached;
    for (const Symmetry& symmetry : group_) {
      if (found == level.end() || symmetry(before) != Position(found->key)) continue;
      moves = std::min(moves, found->moves + (Position(found->last_pegs).has(symmetry(jump.from)) ? 0 : 1));
    }
    return moves;
  }

  void trace_back(std::vector<Entries>& levels, Round& round) {
    Position position(std::ranges::min(levels.back(), {}, [](const Entry& entry) {
                        return std::pair(entry.moves, entry.key);
                      }).key);
    run_.parallel_for(levels.size(),
                      [&](size_t depth) { std::ranges::sort(levels[depth], {}, &Entry::key); });
    std::vector<Jump> path;
    for (size_t depth = levels.size() - 1; depth-- > 0;) {
      path.push_back(std::ranges::min(problem_.board.jumps(), {}, [&](const Jump& jump) {
        const Position before = jump.played_on(position);
        if (!jump.legal_in(before)) return 2 * kUnreached;
        return moves_through(levels[depth], before, jump) +
               (!path.empty() && path.back().from == jump.to ? 0 : 1);
      }));
      position = path.back().played_on(position);
    }
    round.start = position;
    round.jumps.assign(path.rbegin(), path.rend());
  }

  PegProblem problem_;
  bool has_own_start_;
  std::span<const Position> starts_;
  Group group_;
  PegRules<Key> rules_;
  Heuristic heuristic_;
  Run& run_;
  NodeCounter nodes_;
  Aim aim_;
  PagodaFilter pagodas_;
  size_t rounds_ = 0;
};

}  // namespace

std::unique_ptr<Beam> Beam::make(const PegProblem& problem, Aim aim, NodeCounter nodes, Run& run,
                                 const std::optional<Starts>& starts) {
  if (problem.board.size() <= 64) return std::make_unique<KeyBeam<u64>>(problem, aim, nodes, run, starts);
  return std::make_unique<KeyBeam<u128>>(problem, aim, nodes, run, starts);
}

}  // namespace pegs
