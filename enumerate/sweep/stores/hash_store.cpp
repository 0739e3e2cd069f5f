// Levels in a hash map: each canonical position, with the sequences that lead to it or to any of its images.
// A mark is a count of zero.
#include <atomic>

#include "engine/rules.h"
#include "enumerate/core/flat_tables.h"
#include "enumerate/pagoda/pagodas.h"
#include "enumerate/sweep/stores/stores.h"

namespace pegs {
namespace {

struct HashPruner : Pruner {
  PagodaFilter pagodas;
  bool toward_goal = false;  // The rules' own test of a lost position is about the problem's goal.
};

template <SearchRules Rules>
class HashStore : public Store {
 public:
  // `rules` decide which positions share an entry, and `symmetric` has the group for "up to symmetry".
  HashStore(Problem problem, const HashSetup& setup, Rules rules, Rules symmetric, Run& run)
      : Store({.symmetries = symmetric.symmetries(),
               .merged = rules.symmetries(),
               .prune_from =
                   problem->as_pegs() == nullptr ? 0 : setup.prune_from,  // Only pagodas take time to find.
               .outgrown_at = setup.outgrown_at,
               .hole_order = problem->board().holes()}),
        problem_(std::move(problem)),
        merge_(setup.symmetries),
        rules_(std::move(rules)),
        symmetric_(std::move(symmetric)),
        run_(run) {}

  std::string method(bool /*from_both_ends*/) const override { return "sparse sweep"; }

  Capacity capacity(ValueKind /*value_kind*/) const override {
    constexpr double kUsualLoad = 0.6;
    return {Capacity::Place::kMemory, (sizeof(Key) + sizeof(Count) + 1) / kUsualLoad,
            static_cast<double>(run_.budget().limit())};
  }

  std::unique_ptr<Pruner> pruner(const Endpoints& endpoints) override {
    constexpr size_t kTries = 16;
    auto pruner = std::make_unique<HashPruner>();
    pruner->toward_goal = !endpoints.backward;
    if (const PegProblem* pegs = problem_->as_pegs()) {
      pruner->pagodas = {pegs->board,
                         pagoda_bounds(pegs->board, pegs->group(merge_), endpoints, kTries, run_)};
    }
    return pruner;
  }

  NewLevel first_level(const SweepOptions& sweep, std::span<const AnyPosition> roots) override {
    auto level = std::make_unique<HashLevel>(run_.budget(), 1);
    for (const AnyPosition& root : roots)
      level->add(rules_.canonical(Rules::key_of(root)), Count(sweep.value_kind == ValueKind::kMarks ? 0 : 1)
                                                            << sweep.fraction_bits);
    const LevelSums sums = close(*level, sweep.value_kind);
    return {std::move(level), sums};
  }

  NewLevel advance(const SweepOptions& sweep, int /*depth*/, StoredLevel& stored, const Pruner* pruner,
                   const StoredLevel* within, OnProgress report) override {
    return level_after(sweep.value_kind, stored, pruner, within, report);
  }

  NewLevel level_after(ValueKind value_kind, const StoredLevel& stored, const Pruner* pruner,
                       const StoredLevel* within, OnProgress report) {
    const auto& level = static_cast<const HashLevel&>(stored);
    const auto* own_pruner = static_cast<const HashPruner*>(pruner);
    const auto is_pruned = [&](const Key& key) {
      if (within != nullptr) return complement_in(*within, key) == nullptr;
      return own_pruner != nullptr && ((own_pruner->toward_goal && rules_.is_lost(key)) ||
                                       !own_pruner->pagodas.slack(Rules::bits_of(key)));
    };
    auto next =
        std::make_unique<HashLevel>(run_.budget(), level.entries.size() < 256 ? 1 : Entries::kMostShards);
    std::atomic<int> done = 0;
    LevelSums sums = sum_over_shards(level, [&](const Map& map, LevelSums& pruned) {
      std::array<Key, Rules::kMostChildren> children;
      for (size_t visited = 0; const auto& [key, sequences] : *map) {
        if (++visited % 4096 == 0) run_.check();
        const auto last = children.begin() + rules_.children(key, children.data());
        const std::span<const Key> kept(children.begin(), std::remove_if(children.begin(), last, is_pruned));
        pruned.sequences += sequences * static_cast<u64>(last - children.begin() - kept.size());
        next->entries.prefetch(kept);
        for (const Key& child : kept) next->add(child, sequences);
      }
      report(++done / static_cast<double>(level.entries.shards().size()));
    });
    sums += close(*next, value_kind);
    return {std::move(next), sums};
  }

  Product multiply(const StoredLevel& first, bool jump, const StoredLevel& second,
                   OnProgress report) override {
    const NewLevel middle =
        jump ? level_after(ValueKind::kCounts, first, nullptr, &second, report) : NewLevel();
    const auto& level = static_cast<const HashLevel&>(jump ? *middle.level : first);
    Product product{.first = jump ? middle.sums : add_up(level),
                    .second = add_up(static_cast<const HashLevel&>(second))};
    product.sum = sum_over_shards(level, [&](const Map& map, LevelSums& sums) {
                    for (const auto& [key, sequences] : *map) {
                      if (const Count* others = complement_in(second, key))
                        sums.sequences += sequences * others->divided_exactly(images_of(key));
                    }
                  }).sequences;
    return product;
  }

  Count count_of(const StoredLevel& level, const AnyPosition& position, int /*start_index*/) const override {
    const Key key = rules_.canonical(Rules::key_of(position));
    const Count* sequences = static_cast<const HashLevel&>(level).entries.find(key);
    return sequences == nullptr ? 0 : sequences->divided_exactly(images_of(key));
  }

  size_t pieces(const StoredLevel& level) const override {
    return static_cast<const HashLevel&>(level).entries.shards().size();
  }

  void list(const StoredLevel& level, size_t piece, Visit visit) const override {
    for (const auto& [key, sequences] : *static_cast<const HashLevel&>(level).entries.shards()[piece].map)
      visit(Rules::bits_of(key), sequences.divided_exactly(images_of(key)), false);
  }

 private:
  using Key = typename Rules::Key;
  using Entries = ShardedMap<Key, Count>;
  using Map = typename Entries::Map;

  struct HashLevel : StoredLevel {
    HashLevel(MemoryBudget& budget, size_t shards) : big_counts(budget), entries(budget, shards) {}

    void add(const Key& key, const Count& more) {
      entries.with(key, [&](auto& map) {
        Count& sequences = map[key];
        const size_t before = sequences.heap_bytes();
        big_counts.replace(before, (sequences += more).heap_bytes());
      });
    }

    Charge big_counts;
    Entries entries;
  };

  int images_of(const Key& key) const { return rules_.symmetries() / rules_.symmetries_fixing(key); }

  u64 jumps_from(const Key& key) const {
    u64 jumps = 0;
    rules_.any_jump(key, [&](int) { return ++jumps == 0; });
    return jumps;
  }

  const Count* complement_in(const StoredLevel& level, const Key& key) const {
    return static_cast<const HashLevel&>(level).entries.find(rules_.canonical(rules_.complement(key)));
  }

  LevelSums sum_over_shards(const HashLevel& level,
                            absl::FunctionRef<void(const Map&, LevelSums&)> add) const {
    const auto shards = level.entries.shards();
    std::vector<LevelSums> parts(shards.size());
    const auto add_one = [&](size_t index) {
      run_.check();
      LevelSums sums;
      add(shards[index].map, sums);
      parts[index] = std::move(sums);
    };
    if (shards.size() == 1) {
      add_one(0);
    } else {
      run_.parallel_for(shards.size(), add_one);
    }
    LevelSums total;
    for (const LevelSums& sums : parts) total += sums;
    return total;
  }

  LevelSums add_up(const HashLevel& level) const {
    return sum_over_shards(level, [&](const Map& map, LevelSums& sums) {
      for (const auto& [key, sequences] : *map) {
        const u64 jumps = jumps_from(key);
        const u64 images = images_of(key);
        sums.positions += images;
        sums.fixed += images * symmetric_.symmetries_fixing(key);
        sums.sequences += sequences;
        sums.onward += sequences * jumps;
        if (jumps > 0) continue;
        sums.end_positions += images;
        sums.games_ended += sequences;
      }
    });
  }

  // The sums of a complete level.
  LevelSums close(HashLevel& level, ValueKind value_kind) const {
    LevelSums arrived = add_up(level);
    if (value_kind != ValueKind::kProbabilities) return arrived;
    run_.parallel_for(level.entries.shards().size(), [&](size_t index) {
      run_.check();
      for (auto& [key, value] : level.entries.shards()[index].map) {
        const u64 jumps = jumps_from(key);
        if (jumps < 2) continue;
        const size_t before = value.heap_bytes();
        value = (value.divided_by(2 * jumps * images_of(key)) * 2 + 1) * images_of(key);
        level.big_counts.replace(before, value.heap_bytes());
      }
    });
    LevelSums sums = add_up(level);
    sums.sequences = arrived.sequences;
    return sums;
  }

  Problem problem_;
  Merge merge_;
  Rules rules_;
  Rules symmetric_;
  Run& run_;
};

}  // namespace

std::unique_ptr<Store> hash_store(const Problem& problem, const HashSetup& setup, Run& run) {
  return std::visit(
      [&]<class Rules>(const Rules& symmetric) -> std::unique_ptr<Store> {
        return std::make_unique<HashStore<Rules>>(
            problem, setup,
            setup.stores_one_image ? symmetric : std::get<Rules>(problem->rules(Merge::kNothing)), symmetric,
            run);
      },
      problem->rules(setup.symmetries));
}

}  // namespace pegs
