#include "enumerate/solve/beam.h"

#include <algorithm>

#include "engine/notation.h"
#include "engine/rules.h"
#include "enumerate/core/sharded_map.h"
#include "enumerate/pagoda/guard.h"
#include "enumerate/solve/estimates.h"

namespace pegs {
namespace {

constexpr int kNoBound = 1000;
constexpr size_t kFirstWidth = 64;
constexpr size_t kGuardedFrom = 1024;  // A narrower beam is over sooner than pagodas are found.

// How much each estimate counts toward a position's rank. No mix suits every board, so the rounds take turns.
struct Taste {
  int outline, remoteness, slack;
};
constexpr std::array<Taste, 2> kTastes{{{16, 1, 8}, {16, 3, 24}}};

template <class Key>
class Beam {
 public:
  Beam(const PegProblem& problem, const SolveOptions& options, Run& run, SolveResult& result)
      : problem_(problem),
        group_(problem.group(Merge::kFixingStartAndGoal)),
        rules_(problem, group_),
        estimates_(problem),
        run_(run),
        result_(result),
        nodes_(result.nodes, options.max_nodes),
        shortest_(options.shortest) {}

  void widen() {
    if (shortest_) result_.least_moves = std::max(1, estimates_.moves_needed(rules_.start(), 0));
    for (size_t round = 0, width = kFirstWidth;; ++round, width *= shortest_ && result_.jumps ? 8 : 2) {
      if (width >= kGuardedFrom && !std::exchange(guarded_, true)) guard_ = PagodaGuard(problem_, run_);
      taste_ = kTastes[round % kTastes.size()];
      search(width);
      if (!shortest_ && (result_.jumps || least_dropped_ == kNoBound)) return;
      if (!shortest_) continue;
      const int proved = std::min(least_dropped_, best_moves());
      result_.least_moves = std::max(result_.least_moves.value_or(0), proved);
      if (result_.least_moves == kNoBound) result_.least_moves.reset();
      if (result_.least_moves.value_or(kNoBound) >= best_moves()) return;
    }
  }

 private:
  // The fewest moves that reach a position, and the pegs that can have made the last of them.
  struct Arrival {
    Key movers = 0;
    int moves = kNoBound;
  };
  struct Entry {
    Key key;
    Key movers;
    std::int16_t moves;
    std::int16_t estimate;  // Of the moves in all.
    int badness;
  };
  using Entries = std::vector<Entry, BudgetAllocator<Entry>>;
  using Arrivals = ShardedMap<Key, Arrival>;

  int best_moves() const { return result_.jumps ? count_moves(*result_.jumps) : kNoBound; }

  void search(size_t width) {
    least_dropped_ = kNoBound;
    levels_.clear();
    levels_.emplace_back(1, Entry{rules_.start(), 0, 0, 0, 0}, BudgetAllocator<Entry>(run_.budget()));
    result_.searched = 1;
    const int jumps = problem_.start.size() - problem_.goal_pegs();
    const std::string stage = "beam of " + std::to_string(width);
    for (int depth = 0; depth < jumps && !levels_.back().empty(); ++depth) {
      run_.report(stage, 1.0 * depth / jumps);
      Entries next = survivors(*expand(levels_.back()), depth + 1 == jumps);
      keep_best(next, width);
      nodes_.add(next.size());
      result_.searched += next.size();
      levels_.push_back(std::move(next));
    }
    if (levels_.back().empty()) return;
    const Entry& last = *std::ranges::min_element(
        levels_.back(), {}, [](const Entry& entry) { return std::pair(entry.moves, entry.key); });
    result_.jumps = trace_back(Position(last.key));
  }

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

  Entries survivors(Arrivals& arrivals, bool last) {
    const auto shards = arrivals.shards();
    const BudgetAllocator<Entry> allocator(run_.budget());
    std::vector<Entries> parts(shards.size(), Entries(allocator));
    const int bound = best_moves();
    run_.parallel_for(shards.size(), [&](size_t index) {
      for (const auto& [key, arrival] : *shards[index].map) {
        const int estimate =
            !shortest_ ? 0 : arrival.moves + (last ? 0 : estimates_.moves_needed(key, arrival.movers));
        const auto slack = guard_.slack(Position(key));
        if (!slack || estimate >= bound || (last && !rules_.is_goal(key))) continue;
        const int badness = taste_.outline * estimates_.outline(key) +
                            taste_.remoteness * estimates_.remoteness(key) - taste_.slack * *slack;
        parts[index].push_back({key, arrival.movers, static_cast<std::int16_t>(arrival.moves),
                                static_cast<std::int16_t>(estimate), badness});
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

  // Until there is a solution, finding one comes before the moves. Ties are broken the same way in every
  // run, whatever the threads did.
  void keep_best(Entries& entries, size_t width) {
    if (entries.size() <= width) return;
    const int per_move = result_.jumps ? 160 : 0;
    const auto first_dropped = entries.begin() + static_cast<std::ptrdiff_t>(width);
    std::ranges::nth_element(entries, first_dropped, {}, [&](const Entry& entry) {
      return std::tuple(entry.estimate * per_move + entry.badness, KeyHash()(entry.key), entry.key);
    });
    least_dropped_ =
        std::min<int>(least_dropped_,
                      std::ranges::min_element(first_dropped, entries.end(), {}, &Entry::estimate)->estimate);
    entries.erase(first_dropped, entries.end());
    entries.shrink_to_fit();
  }

  // The fewest moves up to and including `jump`, if the beam kept the position that it is made in.
  int moves_through(const Entries& level, Position before, const Jump& jump) const {
    const auto found =
        std::ranges::lower_bound(level, rules_.canonical(static_cast<Key>(before.bits())), {}, &Entry::key);
    int moves = kNoBound;
    for (const Symmetry& symmetry : group_) {
      if (found == level.end() || symmetry(before) != Position(found->key)) continue;
      moves = std::min(moves, found->moves + (Position(found->movers).has(symmetry(jump.from)) ? 0 : 1));
    }
    return moves;
  }

  std::vector<Jump> trace_back(Position position) {
    run_.parallel_for(levels_.size(),
                      [&](size_t depth) { std::ranges::sort(levels_[depth], {}, &Entry::key); });
    std::vector<Jump> path;
    for (size_t depth = levels_.size() - 1; depth-- > 0;) {
      path.push_back(std::ranges::min(problem_.board.jumps(), {}, [&](const Jump& jump) {
        const Position before = jump.played_on(position);
        if (!jump.legal_in(before)) return 2 * kNoBound;
        return moves_through(levels_[depth], before, jump) +
               (!path.empty() && path.back().from == jump.to ? 0 : 1);
      }));
      position = path.back().played_on(position);
    }
    std::ranges::reverse(path);
    return path;
  }

  const PegProblem& problem_;
  Group group_;
  PegRules<Key> rules_;
  Estimates<Key> estimates_;
  Run& run_;
  SolveResult& result_;
  NodeCounter nodes_;
  bool shortest_;
  bool guarded_ = false;
  PagodaGuard guard_;
  Taste taste_{};
  int least_dropped_ = kNoBound;
  std::vector<Entries> levels_;
};

}  // namespace

void widen_beam(const PegProblem& problem, const SolveOptions& options, Run& run, SolveResult& result) {
  result.method = "widening beam";
  if (problem.board.size() <= 64) {
    Beam<u64>(problem, options, run, result).widen();
  } else {
    Beam<u128>(problem, options, run, result).widen();
  }
}

}  // namespace pegs
