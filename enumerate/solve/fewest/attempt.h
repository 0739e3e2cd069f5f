// One search for a solution of at most so many moves: breadth first, a move at a time, from both ends.
//
// The side whose next level looks smaller goes on. A position is dropped if its moves and its bound come to
// more than are allowed, or if a pagoda function shows that it cannot reach the other end. The last level is
// only looked for in the other side, and never stored.
#pragma once

#include <fmt/format.h>

#include <atomic>

#include "enumerate/solve/fewest/thinner.h"

namespace pegs::fewest {

struct Finding {
  std::optional<std::vector<Jump>> solution;
  bool exhaustive = false;  // If so, and there is no solution, then none has so few moves.
};

template <class Key>
class Attempt {
 public:
  // It gives up if neither side can go on with at most `width` positions in a level. With a thinner, the
  // forward side always can.
  Attempt(Setting<Key>& setting, int most_moves, size_t width, Thinner<Key>* thinner = nullptr)
      : in_(setting),
        most_moves_(most_moves),
        width_(width),
        thinner_(thinner),
        forward_(std::array{setting.rules.start()}, setting.run.budget()),
        backward_(setting.goals, setting.run.budget()) {}

  Finding make() {
    const std::string stage =
        fmt::format("{} {} moves", thinner_ ? "looking for" : "ruling out", most_moves_);
    while (forward_.moves() + backward_.moves() < most_moves_) {
      in_.run.report(stage, 1.0 * (forward_.moves() + backward_.moves()) / most_moves_);
      const bool last = forward_.moves() + backward_.moves() + 1 == most_moves_;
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
      const bool thins = !back && thinner_ && next->size() > width_;
      side.add(thins ? thinner_->best_of(*next, side.moves() + 1, width_) : *std::move(next));
      if (thins) side.remember_from(side.moves(), in_.run);
      thinned_ = thinned_ || thins;
    }
    return {.exhaustive = !thinned_};
  }

  // The jumps that it followed.
  u64 steps() const { return steps_; }

 private:
  static constexpr size_t kParentsInTask = 64;
  static constexpr size_t kTasksAtOnce = 512;
  static constexpr size_t kLoadAhead = 12;

  bool goes_backward(bool last) const {
    if (backward_.too_wide || (forward_.too_wide && !last)) return !backward_.too_wide;
    // The backward side cannot go on once the other is thinned, so it first goes as far as it will.
    return backward_.next_size() < forward_.next_size() ||
           (thinner_ && forward_.next_size() > static_cast<double>(width_) / 2);
  }

  // Empty if the level is too wide.
  template <bool kBackward>
  std::optional<KeyList<Key>> expand(bool last) {
    const std::span<const Key> parents = (kBackward ? backward_ : forward_).levels.back();
    const bool may_be_wide = !kBackward && thinner_;
    MemoryBudget& budget = in_.run.budget();
    KeyList<Key> next{BudgetAllocator<Key>(budget)};
    std::vector<Finds<Key>> finds;
    for (size_t first = 0; first < parents.size() && !meeting_; first += kParentsInTask * kTasksAtOnce) {
      const auto some =
          parents.subspan(first, std::min(parents.size() - first, kParentsInTask * kTasksAtOnce));
      in_.nodes.add(some.size());
      finds.resize(divide_up(some.size(), kParentsInTask), Finds<Key>(budget));
      std::atomic<bool> swamped = false;
      std::atomic<u64> steps = 0;
      in_.run.parallel_for(finds.size(), [&](size_t task) {
        const auto own = some.subspan(task * kParentsInTask,
                                      std::min(kParentsInTask, some.size() - task * kParentsInTask));
        const u64 taken = swamped ? 0 : list_children<kBackward>(own, last, finds[task]);
        steps += taken;
        if (taken == most_steps<kBackward>()) swamped = true;
      });
      steps_ += swamped ? most_steps<kBackward>() : steps.load();
      if (swamped) return std::nullopt;
      take_in<kBackward>(finds, last, next);
      if (next.size() > width_ && !may_be_wide && !meeting_) return std::nullopt;
    }
    return next;
  }

  // For one task. One peg on a large, empty board has billions of moves to take back.
  template <bool kBackward>
  u64 most_steps() const {
    return 64 * kParentsInTask + (kBackward ? 16 : 4096) * width_;
  }

  // Returns the steps taken. If they are the most allowed, the list is not whole.
  template <bool kBackward>
  u64 list_children(std::span<const Key> parents, bool last, Finds<Key>& finds) {
    in_.run.check();
    auto& packings = in_.packings[in_.run.worker()];
    const int moves_left = most_moves_ - (kBackward ? backward_ : forward_).moves() - 1;
    u64 steps_left = most_steps<kBackward>();
    KeyList<Key> found{BudgetAllocator<Key>(in_.run.budget())};
    for (const Key parent : parents) {
      in_.moves.template for_each<kBackward>(parent, [&](Key child) {
        if (steps_left == 0) return false;
        if (--steps_left % 65536 == 0) in_.run.check();
        if (last && !may_meet<kBackward>(child)) return true;
        if (in_.template is_dead<kBackward>(child)) return false;
        if (in_.template moves_needed<kBackward>(child, packings) > moves_left) return true;
        found.push_back(in_.rules.canonical(child));
        return true;
      });
    }
    finds.assign(found);
    return most_steps<kBackward>() - steps_left;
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

  Setting<Key>& in_;
  int most_moves_;
  size_t width_;
  Thinner<Key>* thinner_;
  bool thinned_ = false;
  u64 steps_ = 0;
  Side<Key> forward_, backward_;
  std::optional<Key> meeting_;
};

}  // namespace pegs::fewest
