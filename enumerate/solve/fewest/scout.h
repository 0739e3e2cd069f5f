// Looks for short solutions, and learns as it goes what a promising position is like. It proves nothing.
//
// No fixed rule can tell: the best solutions thin the board to a lace, which a few long moves then clear. So
// a scout makes narrow passes from each end in turn, and each end has its own guess at the moves to come. A
// pass corrects its own guess by what it saw a move ahead. And each position that it reached is known to lie
// within so many moves of its end, which draws the other end's passes toward it.
#pragma once

#include <random>

#include "enumerate/solve/fewest/pass.h"

namespace pegs::fewest {

template <class Key>
class Scout {
 public:
  // Hears of each pass, and says whether to go on.
  using Report = absl::FunctionRef<bool(const Outing&)>;

  Scout(Setting<Key>& setting, const Windows<Key>& windows, u64 seed)
      : in_(setting),
        windows_(windows),
        guesses_{{{windows, setting.run.budget()}, {windows, setting.run.budget()}}},
        random_(seed) {}

  // Learns from narrow passes, and then makes a wide one from each end. `effort` is the sum of one end's
  // widths.
  void search(size_t effort, int moves_to_beat, Report report) {
    const size_t wide = divide_up(effort, 3);
    for (size_t spent = wide; spent < effort; spent += kNarrow) {
      if (!learn<false>(report) || !learn<true>(report)) return;
    }
    if (tell(pass<false>(std::min(own_best_, moves_to_beat) - 1, wide, 0), report))
      tell(pass<true>(std::min(own_best_, moves_to_beat) - 1, wide, 0), report);
  }

 private:
  static constexpr size_t kNarrow = 8;
  static constexpr int kErrorToStep = 10;
  static constexpr int kJumpNotMade = 3 * kMove / 2;  // What a dead end costs, for each.

  template <bool kBackward>
  Pass<Key, kBackward> pass(int most_moves, size_t width, int blur) {
    return {in_, windows_, guesses_[kBackward], {most_moves, width, blur, random_()}};
  }

  template <bool kBackward>
  bool tell(const Pass<Key, kBackward>& made, Report report) {
    const Outing outing = made.outing();
    if (outing.solution) own_best_ = std::min(own_best_, count_moves(*outing.solution));
    return report(outing);
  }

  // The pass is blurred, so that it tries something new, and is held to this scout's best and no other's.
  template <bool kBackward>
  bool learn(Report report) {
    const auto made = pass<kBackward>(own_best_, kNarrow, kMove);
    for (size_t turn = 0; turn < kNarrow; ++turn) {
      for (int left = 1; left <= in_.jumps(); ++left) {
        const auto level = made.level(left);
        if (!level.empty()) learn_from<kBackward>(level[random_() % level.size()], left);
      }
    }
    return tell(made, report);
  }

  template <bool kBackward>
  void learn_from(const Node<Key>& node, int left) {
    const auto view = windows_.view(node.key);
    Guess<Key>& own = guesses_[kBackward];
    const int needs = kMove + std::min(node.onward, kJumpNotMade * left);
    own.raise(view, left, (needs - kMove * node.bound - own.of(view) - own.base(left)) / kErrorToStep);

    const int made = in_.jumps() - left;
    if (made == 0) return;
    Guess<Key>& other = guesses_[!kBackward];
    const int bound = in_.template moves_needed<!kBackward>(node.key, in_.packings[in_.run.worker()]);
    const int error = kMove * (node.moves - bound) - other.of(view) - other.base(made);
    if (error < 0) other.raise(view, made, error / kErrorToStep);  // There may be a shorter way.
  }

  Setting<Key>& in_;
  const Windows<Key>& windows_;
  std::array<Guess<Key>, 2> guesses_;  // Forward, then backward.
  std::mt19937_64 random_;
  int own_best_ = kMostHoles;
};

}  // namespace pegs::fewest
