#include "engine/rules.h"

#include "engine/invariants.h"

namespace pegs {

template <class Word>
PegRules<Word>::PegRules(const PegProblem& problem, const Group& group, JumpOrder order)
    : problem_(problem),
      holes_(problem.board.size()),
      goal_pegs_(problem.goal_pegs()),
      symmetries_(static_cast<int>(group.size())),
      jumps_(problem.board.jumps(order)) {
  if (problem.goal) {
    for (const Position goal : orbit(group, *problem.goal)) goals_.push_back(static_cast<Key>(goal.bits()));
  }
  index_jumps();
  index_images(group);
}

template <class Word>
void PegRules<Word>::index_jumps() {
  for (const Jump& jump : jumps_) flips_.push_back(static_cast<Key>(jump.flips().bits()));
  pages_ = std::max(1, static_cast<int>(divide_up(jumps_.size(), 128)));
  allowed_.resize(pages_);
  for (int page = 0; page < pages_; ++page) {
    const int count = std::min(128, static_cast<int>(jumps_.size()) - 128 * page);
    std::array<u128, kMostHoles> needs_peg{};
    std::array<u128, kMostHoles> needs_gap{};
    for (int number = 0; number < count; ++number) {
      const Jump& jump = jumps_[128 * page + number];
      needs_peg[jump.from.index] |= bit<u128>(number);
      needs_peg[jump.over.index] |= bit<u128>(number);
      needs_gap[jump.to.index] |= bit<u128>(number);
    }
    for (size_t byte = 0; byte < sizeof(Key); ++byte) {
      auto& table = allowed_[page][byte];
      table[0] = low_bits<u128>(count);
      for (int place = 0; place < 8; ++place) {  // Each hole doubles the filled part of the table.
        for (int value = 0; value < 1 << place; ++value) {
          table[value | 1 << place] = table[value] & ~needs_gap[8 * byte + place];
          table[value] &= ~needs_peg[8 * byte + place];
        }
      }
    }
  }
}

template <class Word>
void PegRules<Word>::index_images(const Group& group) {
  for (const Jump& jump : jumps_) {
    for (const Symmetry& symmetry : group)
      image_flips_.push_back(static_cast<Key>(symmetry(jump.flips()).bits()));
  }
  byte_images_.resize(divide_up(problem_.board.size(), 8));
  for (const Hole hole : problem_.board.holes()) {
    auto& table = byte_images_[hole.index / 8];
    const int top = 1 << hole.index % 8;
    for (int value = 0; value < top; ++value) {
      for (int g = 0; g < symmetries_; ++g)
        table[top | value][g] = table[value][g] | bit<Key>(group[g](hole).index);
    }
  }
}

template <class Word>
int PegRules<Word>::children(Key key, Key* out) const {
  int count = 0;
  for_each_child(key, [&](int, Key child, int) { out[count++] = child; });
  return count;
}

// Holes whose classes are independent: no two ways to fill them give the same class.
template <class Word>
std::vector<int> PegRules<Word>::redundant_bits() const {
  const PositionClasses classes(problem_.board);
  std::vector<int> holes;
  std::vector<int> spanned{0};
  for (const Hole hole : problem_.board.holes()) {
    const int own = classes.of(Position(hole));
    if (std::ranges::count(spanned, own) != 0) continue;
    holes.push_back(hole.index);
    for (const int earlier : std::vector(spanned)) spanned.push_back(earlier ^ own);
  }
  return holes;
}

template class PegRules<u64>;
template class PegRules<u128>;

FrogRules::FrogRules(const FrogProblem& problem, bool use_symmetry)
    : problem_(problem),
      goal_(problem.goal()),
      mirror_(use_symmetry && problem.mirrored(problem.start) == problem.start),
      gap_bits_(static_cast<int>(std::bit_width(static_cast<unsigned>(problem.places - 1)))) {}

int FrogRules::children(Key key, Key* out) const {
  int count = 0;
  any_jump(key, [&](int from) {
    out[count++] = canonical(play(key, from));
    return false;
  });
  return count;
}

}  // namespace pegs
