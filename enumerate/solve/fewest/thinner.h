// Thins the wide levels of one attempt to the positions that look best.
//
// The looks of different numbers of pegs cannot be compared. So a position is ranked by how far it falls
// short of the best that has been seen with as many, after any number of moves.
#pragma once

#include "enumerate/solve/fewest/setting.h"
#include "enumerate/solve/fewest/side.h"
#include "enumerate/solve/parts/looks.h"

namespace pegs::fewest {

template <class Key>
class Thinner {
 public:
  // `weight` is for `Looks`.
  Thinner(Setting<Key>& setting, int weight)
      : in_(setting), looks_(setting.rules.problem()), weight_(weight) {}

  // The level lies `moves` from the start, and has more than `width` positions.
  KeyList<Key> best_of(const KeyList<Key>& level, int moves, size_t width) {
    using Ranked = std::pair<std::int64_t, Key>;
    KeyList<Ranked> ranked(level.size(), Ranked(), level.get_allocator());
    in_.run.parallel_for(divide_up(level.size(), kShare), [&](size_t share) {
      in_.run.check();
      for (size_t index = share * kShare; index < std::min(level.size(), (share + 1) * kShare); ++index)
        ranked[index] = {badness_of(level[index], moves), level[index]};
    });
    for (const auto& [badness, key] : ranked) {
      std::optional<std::int64_t>& least = least_badness_[count_bits(key)];
      least = std::min(least.value_or(badness), badness);
    }
    for (auto& [badness, key] : ranked)
      badness = (badness - *least_badness_[count_bits(key)]) << 16 | static_cast<u16>(KeyHash()(key));
    std::ranges::nth_element(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(width));
    KeyList<Key> kept(level.get_allocator());
    kept.reserve(width);
    for (const auto& [badness, key] : std::span(ranked).first(width)) kept.push_back(key);
    return kept;
  }

 private:
  static constexpr size_t kShare = 4096;
  static constexpr int kBadnessOfAMove = 160;

  int badness_of(Key key, int moves) const {
    const int to_come = in_.bound.to_goal(key, in_.packings[in_.run.worker()]);
    const int slack = in_.toward_goal.slack(Position(key)).value_or(0);
    return kBadnessOfAMove * (moves + to_come) + looks_.badness(key, slack, weight_);
  }

  Setting<Key>& in_;
  Looks looks_;
  int weight_;
  std::array<std::optional<std::int64_t>, kMostHoles + 1> least_badness_;  // By the number of pegs.
};

}  // namespace pegs::fewest
