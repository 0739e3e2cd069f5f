// A finder for small boards: a beam that goes forward by whole moves, toward every position that lies a few
// moves from the goal.
//
// The Heuristic cannot compare positions with different numbers of pegs. So each is ranked by how far its
// cost exceeds the least that has been seen with as many pegs, after any number of moves.
#pragma once

#include <fmt/format.h>

#include "solve/fewest/context.h"
#include "solve/fewest/finder.h"
#include "solve/fewest/level.h"
#include "solve/parts/heuristic.h"

namespace pegs::fewest {

template <class Key>
class MoveBeam : public Finder {
 public:
  explicit MoveBeam(Context<Key>& context) : context_(context), heuristic_(context.rules.problem()) {}

  u64 search(const Round& round, Offer offer) override {
    width_ = kFirstWidth << round.number;
    weight_ = round.number % 2 == 0 ? 1 : 0;
    steps_ = 0;
    for (int best = round.moves_to_beat; best > round.least_moves;) {
      const std::vector<Jump> found = solution_within(best - 1);
      if (found.empty()) break;
      best = count_moves(found);
      offer(found);
    }
    return steps_;
  }

 private:
  static constexpr size_t kFirstWidth = 256;
  static constexpr size_t kBackwardGrowth = 8;  // Roughly, from one level to the next.
  static constexpr size_t kParentsInTask = 32;
  static constexpr int kCostOfAMove = 160;

  using Levels = std::vector<KeyList<Key>>;
  using Reached = FlatMap<Key, u8>;  // With the moves that each took.

  std::vector<Jump> solution_within(int moves) {
    MemoryBudget& budget = context_.run.budget();
    Levels forward{KeyList<Key>({context_.rules.start()}, BudgetAllocator<Key>(budget))};
    Levels backward{KeyList<Key>(context_.goals.begin(), context_.goals.end(), BudgetAllocator<Key>(budget))};
    Reached from_start(budget), from_goal(budget);
    for (const Key goal : context_.goals) from_goal.for_insert()[goal] = 0;
    while (2 * std::ssize(backward) < moves && backward.back().size() * kBackwardGrowth < width_)
      backward.push_back(next_level<true>(backward, moves, from_goal));
    least_cost_ = {};
    while (std::ssize(forward) + std::ssize(backward) - 1 <= moves && !forward.back().empty()) {
      context_.run.report(fmt::format("looking for {} moves", moves),
                          static_cast<double>(forward.size()) / moves);
      KeyList<Key> next = next_level<false>(forward, moves, from_start);
      for (const Key key : next) {
        const auto met = from_goal->find(key);
        if (met == from_goal->end()) continue;
        std::vector<Jump> jumps = trace_path(forward, key, false);
        std::ranges::copy(trace_path(std::span(backward).first(met->second), key, true),
                          std::back_inserter(jumps));
        return jumps;
      }
      if (next.size() > width_) keep_best(next, static_cast<int>(forward.size()));
      forward.push_back(std::move(next));
    }
    return {};
  }

  template <bool kBackward>
  KeyList<Key> next_level(const Levels& levels, int moves, Reached& reached) {
    const std::span<const Key> parents = levels.back();
    context_.nodes.add(parents.size());
    KeyList<Key> next(levels.back().get_allocator());
    Levels found(divide_up(parents.size(), kParentsInTask), next);
    context_.run.parallel_for(found.size(), [&](size_t task) {
      const auto rest = parents.subspan(task * kParentsInTask);
      list_children<kBackward>(rest.first(std::min(rest.size(), kParentsInTask)),
                               moves - static_cast<int>(levels.size()), found[task]);
    });
    for (const KeyList<Key>& keys : found) {
      context_.run.check();
      for (const Key key : keys) reached->prefetch(key);
      for (const Key key : keys) {
        if (reached.for_insert().try_emplace(key, levels.size()).second) next.push_back(key);
      }
    }
    return next;
  }

  // One peg on a large, empty board has billions of moves to take back, so only so many jumps are followed.
  template <bool kBackward>
  void list_children(std::span<const Key> parents, int moves_left, KeyList<Key>& found) {
    context_.run.check();
    auto& disjoint_caches = context_.disjoint_caches[context_.run.worker()];
    u64 steps = 0;
    for (const Key parent : parents) {
      context_.template for_each_move<kBackward>(parent, moves_left, disjoint_caches, [&](Key child) {
        if (++steps > 64 * (kParentsInTask + width_) || context_.template is_dead<kBackward>(child))
          return false;
        if (context_.template moves_needed<kBackward>(child, disjoint_caches) <= moves_left)
          found.push_back(context_.rules.canonical(child));
        return true;
      });
    }
    steps_ += steps;
  }

  // The level lies `moves` from the start.
  void keep_best(KeyList<Key>& level, int moves) {
    constexpr size_t kInTask = 1024;
    using Ranked = std::pair<std::int64_t, Key>;
    KeyList<Ranked> ranked(level.size(), Ranked(), level.get_allocator());
    context_.run.parallel_for(divide_up(level.size(), kInTask), [&](size_t task) {
      context_.run.check();
      for (size_t index = task * kInTask; index < std::min(level.size(), (task + 1) * kInTask); ++index)
        ranked[index] = {badness_of(level[index], moves), level[index]};
    });
    for (const auto& [cost, key] : ranked) {
      std::optional<std::int64_t>& least = least_cost_[count_bits(key)];
      least = std::min(least.value_or(cost), cost);
    }
    for (auto& [cost, key] : ranked)
      cost = (cost - *least_cost_[count_bits(key)]) << 16 | static_cast<u16>(KeyHash()(key));
    std::ranges::nth_element(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(width_));
    level.resize(width_);
    level.shrink_to_fit();
    std::ranges::transform(std::span(ranked).first(width_), level.begin(), &Ranked::second);
  }

  int badness_of(Key key, int moves) const {
    const int to_come = context_.bound.to_goal(key, context_.disjoint_caches[context_.run.worker()]);
    const int slack = context_.toward_goal.slack(Position(key)).value_or(0);
    return kCostOfAMove * (moves + to_come) + heuristic_.cost(key, slack, weight_);
  }

  // The jumps between one end and a position that lies a move beyond these levels.
  std::vector<Jump> trace_path(std::span<const KeyList<Key>> levels, Key position, bool to_goal) const {
    std::vector<Jump> jumps;
    for (auto level = levels.rbegin(); level != levels.rend(); ++level) {
      std::vector<Jump> move;
      const auto links = [&](Key key) {
        return std::ranges::any_of(context_.rules.images_of(key), [&](Key image) {
          if (!context_.moves.append_move(to_goal ? position : image, to_goal ? image : position, move))
            return false;
          position = image;
          return true;
        });
      };
      if (std::ranges::none_of(*level, links)) throw CheckFailed("a solution could not be reconstructed");
      jumps.insert(to_goal ? jumps.end() : jumps.begin(), move.begin(), move.end());
    }
    return jumps;
  }

  Context<Key>& context_;
  Heuristic heuristic_;
  size_t width_ = 0;
  int weight_ = 0;  // For `Heuristic`.
  std::atomic<u64> steps_ = 0;
  std::array<std::optional<std::int64_t>, kMostHoles + 1> least_cost_;  // By the number of pegs.
};

}  // namespace pegs::fewest
