// Decides whether a solution has exactly so many moves, given that none has fewer.
//
// It goes breadth first, a move at a time, from both ends, always on the side whose next level looks cheaper.
// A position is dropped only if a bound shows that it cannot arrive in time. Since no solution is shorter,
// each position of a solution is in exactly one level of each side. So the sides need only be compared where
// they meet, and earlier levels can go. One is kept besides the latest, to drop most repeats.
#pragma once

#include <fmt/format.h>

#include "solve/fewest/context.h"
#include "solve/fewest/position_set.h"

namespace pegs::fewest {

// The positions that solutions pass through just before and just after the move where the two sides meet.
// They are canonical and sorted.
template <class Key>
struct MeetingMove {
  int moves_before;
  BudgetVector<Key> before, after;
};

// Which of the solutions a meeting must lead to.
enum class Wanted { kOne, kAll };

template <class Key>
class Prover {
 public:
  // For the part from `first` moves to `last` of the solutions that have `moves` moves in all. They pass
  // through `known[first]` and `known[last]`.
  Prover(Context<Key>& context, SearchFolder* folder, int moves, Wanted wanted,
         std::span<const BudgetVector<Key>> known, int first, int last)
      : context_(context), folder_(folder), moves_(moves), wanted_(wanted) {
    for (size_t side = 0; const int move : {first, last}) {
      PositionSetBuilder<Key> seeds(folder_, context_.run);
      for (const Key key : known[move]) seeds.add(key, 0);
      frontiers_[side].state = {move, known[move].size(), kJumpsAlwaysAllowed};
      frontiers_[side++].levels.push_back(seeds.finish());
    }
  }

  // Resumes from an earlier result of `state`.
  Prover(Context<Key>& context, SearchFolder& folder, int moves, const std::vector<FrontierState>& saved)
      : context_(context), folder_(&folder), moves_(moves) {
    for (size_t side = 0; Frontier & end : frontiers_) {
      end.state = saved[side++];
      for (const SetSummary& level : end.state.levels) end.levels.push_back({level, folder.open(level.file)});
    }
  }

  bool is_over() const { return is_over_; }

  // Advances until it is over. Empty if there is no solution.
  std::optional<MeetingMove<Key>> finish() {
    while (!is_over_) advance();
    return std::move(meeting_);
  }

  std::vector<FrontierState> state() const {
    std::vector<FrontierState> both;
    for (const Frontier& end : frontiers_) {
      both.push_back(end.state);
      both.back().levels.clear();
      for (const PositionSet<Key>& level : end.levels) both.back().levels.push_back(level.summary);
    }
    return both;
  }

  // Builds one level, or abandons it if it takes far more jumps than expected. Returns the jumps that it
  // followed.
  u64 advance() {
    const bool backward = frontiers_[1].state.likely_jumps < frontiers_[0].state.likely_jumps;
    FrontierState& own = frontiers_[backward ? 1 : 0].state;
    if (own.likely_jumps >= kJumpsForPagodas) context_.find_pagodas();
    const std::optional<u64> jumps = backward ? advance<true>() : advance<false>();
    if (jumps) return *jumps;
    // The level passed its limit of jumps, as a backward level from one peg on a large board does. The limit
    // is quadrupled, and the other side goes on until its next level would cost four times the new limit.
    own.likely_jumps = 16 * own.most_jumps;
    return std::exchange(own.most_jumps, 4 * own.most_jumps);
  }

 private:
  static constexpr u64 kJumpsAlwaysAllowed = 1 << 16;
  static constexpr u64 kJumpsForPagodas = 1 << 18;  // Building a smaller level is faster than finding them.
  static constexpr u64 kCheckEvery = 1 << 14;

  struct Frontier {
    FrontierState state;
    std::vector<PositionSet<Key>> levels;  // The latest is last.
  };

  struct ShardRange {
    size_t first, end;
  };

  struct ChildBounds {
    int moves_left, fewest_pegs, most_pegs;
  };

  // After kDrop the peg may still jump on. After kEndMove it may not.
  enum class Verdict { kKeep, kDrop, kEndMove };

  // Has every key that was added, and about one in a hundred others.
  class BloomFilter {
   public:
    BloomFilter(const PositionSet<Key>& level, Run& run)
        : words_(std::bit_floor(std::clamp<u64>(run.budget().left() / 32, 1, level.summary.size / 2 + 1)),
                 BudgetAllocator<u64>(run.budget())) {
      for (size_t shard = 0; shard < kShards; ++shard) {
        run.check();
        level.for_each_in(shard, run.budget(), [&](Key key) { words_[place_of(key)] |= bits_of(key); });
      }
    }

    bool may_have(Key key) const { return (bits_of(key) & ~words_[place_of(key)]) == 0; }

   private:
    size_t place_of(Key key) const { return KeyHash()(key) & (words_.size() - 1); }
    static u64 bits_of(Key key) {
      const u64 hash = KeyHash()(key);
      return bit<u64>(hash >> 58) | bit<u64>(hash >> 52 & 63) | bit<u64>(hash >> 46 & 63);
    }

    BudgetVector<u64> words_;
  };

  int gap() const { return frontiers_[1].state.move - frontiers_[0].state.move; }

  template <bool kBackward>
  std::optional<u64> advance() {
    auto& [state, levels] = frontiers_[kBackward];
    const u64 parents = levels.back().summary.size;
    context_.nodes.add(parents);
    if (gap() == 1) return meet<kBackward>();
    const bool stays_cheaper = 2 * state.likely_jumps <= frontiers_[!kBackward].state.likely_jumps;
    if (gap() == 2 && wanted_ == Wanted::kOne && stays_cheaper && parents >= context_.parents_for_ranges)
      return meet_by_ranges<kBackward>();
    PositionSetBuilder<Key> next(folder_, context_.run);
    const auto jumps = expand<kBackward>(levels.back(), state.most_jumps,
                                         [&](Key, Key child, int worker) { next.add(child, worker); });
    if (!jumps) return jumps;
    levels.push_back(next.finish(levels));
    if (levels.size() > 2) levels.erase(levels.begin());
    state.move += kBackward ? -1 : 1;
    state.likely_jumps = (*jumps / parents + 1) * levels.back().summary.size;
    state.most_jumps = 4 * state.likely_jumps + kJumpsAlwaysAllowed;
    is_over_ = levels.back().summary.size == 0;
    return jumps;
  }

  // Makes the last two moves from one range of shards at a time, and stops at the first meeting. Each range's
  // children leave out those of the earlier ranges, so no position is expanded twice.
  template <bool kBackward>
  u64 meet_by_ranges() {
    auto& [state, levels] = frontiers_[kBackward];
    const size_t parents = levels.size() - 1;
    const int move = state.move;
    u64 jumps = 0;
    state.most_jumps = ~u64{0};
    for (ShardRange range{0, kShards / 32}; range.first < kShards && !meeting_;
         range = {range.end, 2 * range.end}) {
      state.move = move;
      PositionSetBuilder<Key> next(folder_, context_.run);
      const auto add = [&](Key, Key child, int worker) { next.add(child, worker); };
      jumps += expand<kBackward>(levels[parents], state.most_jumps, add, range).value();
      levels.push_back(next.finish(levels));
      state.move += kBackward ? -1 : 1;
      context_.nodes.add(levels.back().summary.size);
      jumps += meet<kBackward>().value();
    }
    return jumps;
  }

  // The last level is not built: only the positions that may be in the other side are kept, with their
  // parents.
  template <bool kBackward>
  std::optional<u64> meet() {
    Run& run = context_.run;
    const Frontier &own = frontiers_[kBackward], &other = frontiers_[!kBackward];
    const BloomFilter filter(other.levels.back(), run);
    PositionSetBuilder<Key> likely_children(folder_, run), likely_parents(folder_, run);
    const auto jumps =
        expand<kBackward>(own.levels.back(), own.state.most_jumps, [&](Key parent, Key child, int worker) {
          if (!filter.may_have(child)) return;
          likely_children.add(child, worker);
          likely_parents.add(parent, worker);
        });
    if (!jumps) return jumps;
    BudgetVector<Key> children = in_both(likely_children.finish(), other.levels.back());
    if (!children.empty()) {
      PositionSetBuilder<Key> parents(folder_, run);
      expand<kBackward>(likely_parents.finish(), ~u64{0}, [&](Key parent, Key child, int worker) {
        if (std::ranges::binary_search(children, child)) parents.add(parent, worker);
      });
      meeting_ = {frontiers_[0].state.move, in_both(parents.finish(), own.levels.back()),
                  std::move(children)};
      if (kBackward) std::swap(meeting_->before, meeting_->after);
    }
    is_over_ = true;
    return jumps;
  }

  BudgetVector<Key> in_both(const PositionSet<Key>& smaller, const PositionSet<Key>& larger) const {
    MemoryBudget& budget = context_.run.budget();
    BudgetVector<Key> both(budget);
    for (size_t shard = 0; shard < kShards; ++shard) {
      context_.run.check();
      FlatSet<Key> keys(budget);
      smaller.for_each_in(shard, budget, [&](Key key) { keys.for_insert().insert(key); });
      if (keys->empty()) continue;
      larger.for_each_in(shard, budget, [&](Key key) {
        if (keys->contains(key)) both.push_back(key);
      });
    }
    std::ranges::sort(both);
    return both;
  }

  // Each move between here and the other side removes a peg or more, which bounds a child's pegs. With no
  // move between, they must lie within that side's range.
  ChildBounds child_bounds(bool backward) const {
    const SetSummary& other = frontiers_[backward ? 0 : 1].levels.back().summary;
    return {backward ? frontiers_[1].state.move - 1 : moves_ - frontiers_[0].state.move - 1,
            !backward || gap() == 1 ? other.fewest_pegs + gap() - 1 : 0,
            backward || gap() == 1 ? other.most_pegs - gap() + 1 : kMostHoles};
  }

  template <bool kBackward>
  Verdict judge(Key child, const ChildBounds& bounds, DisjointCache& cache) const {
    const int pegs = count_bits(child);
    if (pegs > bounds.most_pegs) return kBackward ? Verdict::kEndMove : Verdict::kDrop;
    if (pegs < bounds.fewest_pegs) return kBackward ? Verdict::kDrop : Verdict::kEndMove;
    if (context_.template is_dead<kBackward>(child)) return Verdict::kEndMove;
    return context_.template moves_needed<kBackward>(child, cache) <= bounds.moves_left ? Verdict::kKeep
                                                                                        : Verdict::kDrop;
  }

  // Calls `visit(parent, child, worker)` for each move that no bound rules out. Returns the jumps that it
  // followed, or nothing if they are more than `most_jumps`.
  template <bool kBackward, class Visit>
  std::optional<u64> expand(const PositionSet<Key>& parents, u64 most_jumps, Visit visit,
                            ShardRange range = {0, kShards}) {
    Run& run = context_.run;
    const ChildBounds bounds = child_bounds(kBackward);
    const std::string label = fmt::format("ruling out {} moves, level {}", moves_, moves_ - gap() + 1);
    std::atomic<u64> all_jumps = 0, shards_done = 0;
    const size_t shards = range.end - range.first;
    run.parallel_for(shards, [&](size_t index) {
      const int worker = run.worker();
      DisjointCache& cache = context_.own_cache();
      u64 jumps = 0;
      bool too_many = all_jumps > most_jumps;
      parents.for_each_in(range.first + index, run.budget(), [&](Key parent) {
        if (too_many) return;
        context_.template for_each_move<kBackward>(parent, bounds.moves_left, cache, [&](Key child) {
          if (++jumps == kCheckEvery) {
            run.check();
            too_many = (all_jumps += std::exchange(jumps, 0)) > most_jumps;
          }
          const Verdict verdict = too_many ? Verdict::kEndMove : judge<kBackward>(child, bounds, cache);
          if (verdict == Verdict::kKeep) visit(parent, context_.rules.canonical(child), worker);
          return verdict != Verdict::kEndMove;
        });
      });
      all_jumps += jumps;
      run.check();
      run.report(label, static_cast<double>(++shards_done) / static_cast<double>(shards));
    });
    return all_jumps > most_jumps ? std::nullopt : std::optional<u64>(all_jumps);
  }

  Context<Key>& context_;
  SearchFolder* folder_;
  int moves_;
  Wanted wanted_ = Wanted::kOne;
  std::array<Frontier, 2> frontiers_;  // Forward, then backward.
  bool is_over_ = false;
  std::optional<MeetingMove<Key>> meeting_;
};

}  // namespace pegs::fewest
