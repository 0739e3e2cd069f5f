#include "enumerate/solve/beam.h"

#include <algorithm>

#include "engine/rules.h"
#include "enumerate/core/sharded_map.h"
#include "enumerate/pagoda/guard.h"
#include "enumerate/solve/parts/looks.h"

namespace pegs {
namespace {

constexpr int kNoWay = 1000;
constexpr size_t kFirstWidth = 64;
constexpr size_t kGuardedFrom = 1024;  // A narrower beam is over sooner than pagodas are found.

// Of two ways to a position it keeps the one with fewer moves, which is the easier to remember.
template <class Key>
class KeyBeam : public Beam {
 public:
  KeyBeam(const PegProblem& problem, bool aims_at_goal, NodeCounter nodes, Run& run)
      : problem_(problem),
        group_(problem.group(Merge::kFixingStartAndGoal)),
        rules_(problem, group_),
        looks_(problem),
        run_(run),
        nodes_(nodes),
        aims_at_goal_(aims_at_goal) {}

  Round next_round() override {
    const size_t width = kFirstWidth << rounds_;
    if (width == kGuardedFrom && aims_at_goal_) guard_ = PagodaGuard(problem_, run_);
    Round round;
    std::vector<Entries> levels;
    levels.emplace_back(1, Entry{rules_.start(), 0, 0, 0}, BudgetAllocator<Entry>(run_.budget()));
    const int jumps = problem_.start.size() - problem_.goal_pegs();
    const std::string stage = "beam of " + std::to_string(width);
    for (int depth = 0; depth < jumps; ++depth) {
      run_.report(stage, 1.0 * depth / jumps);
      Entries next = survivors(*expand(levels.back()), aims_at_goal_ && depth + 1 == jumps);
      if (next.empty()) break;
      round.exhaustive = round.exhaustive && next.size() <= width;
      keep_best(next, width);
      nodes_.add(next.size());
      round.searched += next.size();
      levels.push_back(std::move(next));
    }
    if (!aims_at_goal_ || std::ssize(levels) > jumps) round.jumps = trace_back(levels);
    ++rounds_;
    return round;
  }

 private:
  // The fewest moves that reach a position, and the pegs that can have made the last of them.
  struct Arrival {
    Key movers = 0;
    int moves = kNoWay;
  };
  struct Entry {
    Key key;
    Key movers;
    int moves;
    int badness;
  };
  using Entries = std::vector<Entry, BudgetAllocator<Entry>>;
  using Arrivals = ShardedMap<Key, Arrival>;

  std::unique_ptr<Arrivals> expand(const Entries& level) {
    constexpr size_t kShare = 512;
    auto arrivals = std::make_unique<Arrivals>(run_.budget());
    run_.parallel_for(divide_up(level.size(), kShare), [&](size_t share) {
      run_.check();
      std::array<Key, PegRules<Key>::kMostChildren> keys;  // NOLINT(*-member-init)
      std::array<Arrival, PegRules<Key>::kMostChildren> children;
      for (size_t index = share * kShare; index < std::min(level.size(), (share + 1) * kShare); ++index) {
        const Entry& entry = level[index];
        size_t count = 0;
        rules_.for_each_child(entry.key, [&](int number, Key child, int symmetry) {
          const Jump jump = rules_.jump(entry.key, number);
          keys[count] = child;
          children[count++] = {bit<Key>(group_[symmetry](jump.to).index),
                               entry.moves + 1 - static_cast<int>(entry.movers >> jump.from.index & 1)};
        });
        arrivals->prefetch(std::span(keys).first(count));
        for (size_t child = 0; child < count; ++child) {
          arrivals->with(keys[child], [&](auto& map) { merge(map[keys[child]], children[child]); });
        }
      }
    });
    return arrivals;
  }

  // One move more is never better, whoever made the last: the shorter way can start a move with any peg.
  static void merge(Arrival& known, const Arrival& found) {
    if (found.moves < known.moves) known = found;
    if (found.moves == known.moves) known.movers |= found.movers;
  }

  Entries survivors(Arrivals& arrivals, bool only_goals) {
    const auto shards = arrivals.shards();
    const BudgetAllocator<Entry> allocator(run_.budget());
    std::vector<Entries> parts(shards.size(), Entries(allocator));
    run_.parallel_for(shards.size(), [&](size_t index) {
      for (const auto& [key, arrival] : *shards[index].map) {
        const auto slack = guard_.slack(Position(key));
        if (!slack || (only_goals && !rules_.is_goal(key))) continue;
        parts[index].push_back(
            {key, arrival.movers, arrival.moves, looks_.badness(key, *slack, rounds_ % 2 == 0 ? 1 : 3)});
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

  // Ties are broken the same way in every run, whatever the threads did.
  static void keep_best(Entries& entries, size_t width) {
    if (entries.size() <= width) return;
    const auto first_dropped = entries.begin() + static_cast<std::ptrdiff_t>(width);
    std::ranges::nth_element(entries, first_dropped, {}, [&](const Entry& entry) {
      return std::tuple(entry.badness, KeyHash()(entry.key), entry.key);
    });
    entries.erase(first_dropped, entries.end());
    entries.shrink_to_fit();
  }

  // The fewest moves up to and including `jump`, if the beam kept the position that it is made in.
  int moves_through(const Entries& level, Position before, const Jump& jump) const {
    const auto found =
        std::ranges::lower_bound(level, rules_.canonical(static_cast<Key>(before.bits())), {}, &Entry::key);
    int moves = kNoWay;
    for (const Symmetry& symmetry : group_) {
      if (found == level.end() || symmetry(before) != Position(found->key)) continue;
      moves = std::min(moves, found->moves + (Position(found->movers).has(symmetry(jump.from)) ? 0 : 1));
    }
    return moves;
  }

  std::vector<Jump> trace_back(std::vector<Entries>& levels) {
    Position position(std::ranges::min(levels.back(), {}, [](const Entry& entry) {
                        return std::pair(entry.moves, entry.key);
                      }).key);
    run_.parallel_for(levels.size(),
                      [&](size_t depth) { std::ranges::sort(levels[depth], {}, &Entry::key); });
    std::vector<Jump> path;
    for (size_t depth = levels.size() - 1; depth-- > 0;) {
      path.push_back(std::ranges::min(problem_.board.jumps(), {}, [&](const Jump& jump) {
        const Position before = jump.played_on(position);
        if (!jump.legal_in(before)) return 2 * kNoWay;
        return moves_through(levels[depth], before, jump) +
               (!path.empty() && path.back().from == jump.to ? 0 : 1);
      }));
      position = path.back().played_on(position);
    }
    std::ranges::reverse(path);
    return path;
  }

  PegProblem problem_;
  Group group_;
  PegRules<Key> rules_;
  Looks looks_;
  Run& run_;
  NodeCounter nodes_;
  bool aims_at_goal_;
  PagodaGuard guard_;
  size_t rounds_ = 0;
};

}  // namespace

std::unique_ptr<Beam> Beam::make(const PegProblem& problem, bool aims_at_goal, NodeCounter nodes, Run& run) {
  if (problem.board.size() <= 64) return std::make_unique<KeyBeam<u64>>(problem, aims_at_goal, nodes, run);
  return std::make_unique<KeyBeam<u128>>(problem, aims_at_goal, nodes, run);
}

}  // namespace pegs
