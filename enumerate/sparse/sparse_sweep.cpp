#include "enumerate/sparse/sparse_sweep.h"

#include <memory>

#include "engine/rules.h"
#include "enumerate/core/heap_charge.h"
#include "enumerate/core/sharded_map.h"
#include "enumerate/feasibility.h"
#include "enumerate/levels.h"

namespace pegs {
namespace {

template <SearchRules Rules>
class SparseSweep {
 public:
  using Key = typename Rules::Key;

  // `rules` decide which positions share an entry, and `symmetric` has the group for "up to symmetry".
  SparseSweep(const Problem& problem, const Rules& rules, const Rules& symmetric, const CountOptions& options,
              Run& run)
      : problem_(problem),
        rules_(rules),
        symmetric_(symmetric),
        options_(options),
        run_(run),
        forecast_(problem, rules.symmetries(), options.depth) {}

  Forecast probe() {
    for (auto level = first_level(); has_next(*level) && !forecast_.settled();) level = advance(*level);
    return forecast_;
  }

  CountResult count() {
    std::vector<LevelSums> levels;
    Count at_goal;
    std::map<Hole, Count> last_pegs;
    for (auto level = first_level(); level->entries.size() > 0;) {
      levels.push_back(add_up(*level));
      if (levels.size() > 1) check_balance(levels[levels.size() - 2], levels.back());
      find_finishes(*level, levels.back(), at_goal, last_pegs);
      if (!has_next(*level)) break;
      refuse_if_hopeless(2 * forecast_.widest());
      level = advance(*level);
    }
    CountResult result = tabulate(problem_, levels, symmetric_.symmetries(), options_);
    if (options_.depth || options_.question == Question::kPositions) return result;
    if (const auto* pegs = std::get_if<PegProblem>(&problem_)) {
      const Group group = pegs->start_symmetries();
      record_finishes(*pegs, options_.symmetry ? group : identity_only(group), last_pegs, result);
    }
    result.solutions = at_goal.divided_exactly(rules_.goal_images());
    return result;
  }

  CountResult winning() {
    std::vector<std::unique_ptr<Stored>> levels;
    levels.push_back(first_level());
    while (levels.back()->entries.size() > 0) {
      refuse_if_hopeless(forecast_.total());
      levels.push_back(advance(*levels.back()));
    }
    std::vector<LevelSums> sums(levels.size());
    while (levels.size() > 1) {
      const std::unique_ptr<Stored> next = std::move(levels.back());
      levels.pop_back();
      keep_winning(*levels.back(), *next);
      sums[levels.size() - 1] = add_up(*levels.back());
    }
    return tabulate_winning(problem_, sums, symmetric_.symmetries());
  }

 private:
  // Each canonical position, with the sequences that lead to it or to any of its images.
  struct Stored {
    explicit Stored(MemoryBudget& budget, int jumps) : big_counts(budget), entries(budget), depth(jumps) {}

    HeapCharge big_counts;
    ShardedMap<Key, Count> entries;
    int depth;
  };
  using Map = typename ShardedMap<Key, Count>::Map;
  using Children = std::array<Key, Rules::kMostChildren>;

  std::unique_ptr<Stored> first_level() {
    auto level = std::make_unique<Stored>(run_.budget(), 0);
    level->entries.with(rules_.start(), [&](Map& map) { map[rules_.start()] = 1; });
    forecast_.add_level(1);
    return level;
  }

  bool has_next(const Stored& level) const {
    return level.entries.size() > 0 && level.depth != options_.depth;
  }

  void refuse_if_hopeless(double positions_held) {
    if (!forecast_.settled()) return;
    if (!std::exchange(time_checked_, true)) require_feasible_time(problem_, forecast_, options_, run_);
    constexpr double kBytesEach = sizeof(Key) + sizeof(Count) + 1;
    require_feasible_memory(positions_held * kBytesEach, forecast_, run_);
  }

  template <class Visit>
  void for_each_shard(Stored& level, Visit visit) {
    const auto shards = level.entries.shards();
    const auto one = [&](size_t index) {
      run_.check();
      visit(shards[index].map, index);
    };
    if (level.entries.size() >= 4 * shards.size()) return run_.parallel_for(shards.size(), one);
    for (size_t index = 0; index < shards.size(); ++index) one(index);  // Too little to share out.
  }

  std::unique_ptr<Stored> advance(Stored& level) {
    auto next = std::make_unique<Stored>(run_.budget(), level.depth + 1);
    std::atomic<int> done = 0;
    for_each_shard(level, [&](const Map& map, size_t) {
      Children children;
      for (size_t visited = 0; const auto& entry : map) {
        if (++visited % 4096 == 0) run_.check();
        const auto keys = std::span(children).first(rules_.children(entry.first, children.data()));
        next->entries.prefetch(keys);
        for (const Key& child : keys) {
          next->entries.with(child, [&](Map& into) {
            Count& sequences = into[child];
            const size_t before = sequences.heap_bytes();
            next->big_counts.replace(before, (sequences += entry.second).heap_bytes());
          });
        }
      }
      run_.report("sweep",
                  forecast_.fraction_done(++done / static_cast<double>(level.entries.shards().size())));
    });
    forecast_.add_level(static_cast<double>(next->entries.size()));
    return next;
  }

  int images_of(const Key& key) const { return rules_.symmetries() / rules_.symmetries_fixing(key); }

  LevelSums add_up(Stored& level) {
    std::vector<LevelSums> by_shard(level.entries.shards().size());
    for_each_shard(level, [&](const Map& map, size_t index) {
      LevelSums sums;
      for (const auto& [key, sequences] : map) {
        u64 jumps = 0;
        rules_.any_jump(key, [&](int) { return ++jumps == 0; });
        const u64 images = images_of(key);
        sums.positions += images;
        sums.fixed += images * symmetric_.symmetries_fixing(key);
        sums.sequences += sequences;
        sums.onward += sequences * jumps;
        if (jumps > 0) continue;
        sums.end_positions += images;
        sums.games_ended += sequences;
      }
      by_shard[index] = std::move(sums);
    });
    LevelSums total;
    for (const LevelSums& sums : by_shard) total += sums;
    return total;
  }

  void find_finishes(Stored& level, const LevelSums& sums, Count& at_goal, std::map<Hole, Count>& last_pegs) {
    const auto* pegs = std::get_if<PegProblem>(&problem_);
    if (pegs != nullptr ? pegs->start.size() - level.depth != 1 : sums.end_positions == 0) return;
    for (const auto& shard : level.entries.shards()) {
      for (const auto& [key, sequences] : shard.map) {
        if (rules_.is_goal(key)) at_goal += sequences;
        if constexpr (!std::is_same_v<Rules, FrogRules>) {
          last_pegs[Position(key).first()] = sequences.divided_exactly(images_of(key));
        }
      }
    }
  }

  void keep_winning(Stored& level, Stored& next) {
    for_each_shard(level, [&](Map& map, size_t) {
      Children children;
      absl::erase_if(map, [&](const auto& entry) {
        const auto keys = std::span(children).first(rules_.children(entry.first, children.data()));
        return !rules_.is_goal(entry.first) &&
               std::ranges::none_of(keys, [&](const Key& child) { return next.entries.contains(child); });
      });
    });
  }

  const Problem& problem_;
  const Rules& rules_;
  const Rules& symmetric_;
  const CountOptions& options_;
  Run& run_;
  Forecast forecast_;
  bool time_checked_ = false;
};

template <class Use>
auto with_sweep(const Problem& problem, const CountOptions& options, Run& run, Use use) {
  const Merge merge =
      options.question == Question::kWinning ? Merge::kFixingStartAndGoal : Merge::kFixingStart;
  const AnyRules unmerged = rules_for(problem, Merge::kNothing);
  return std::visit(
      [&]<class Rules>(const Rules& symmetric) {
        return use(SparseSweep<Rules>(problem, options.symmetry ? symmetric : std::get<Rules>(unmerged),
                                      symmetric, options, run));
      },
      rules_for(problem, merge));
}

}  // namespace

CountResult sparse_sweep(const Problem& problem, const CountOptions& options, Run& run) {
  CountResult result = with_sweep(problem, options, run, [&](auto sweep) {
    return options.question == Question::kWinning ? sweep.winning() : sweep.count();
  });
  result.method = "sparse sweep";
  return result;
}

Forecast probe_size(const Problem& problem, const CountOptions& options, Run& run) {
  return with_sweep(problem, options, run, [](auto sweep) { return sweep.probe(); });
}

}  // namespace pegs
