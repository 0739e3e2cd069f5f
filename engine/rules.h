// The rules as a search sees them: small keys, numbered jumps and canonical forms.
//
// Testing each jump in turn costs a branch apiece. Instead each byte of a position looks up the set of
// jumps that it does not forbid, and the legal jumps are the intersection. Symmetric images come from
// byte tables too. A parent's images are computed once, and each child's follow by flipping three bits.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <utility>
#include <vector>

#include "engine/problem.h"

namespace pegs {

template <class T>
concept SearchRules = requires(const T rules, typename T::Key key, typename T::Key* keys, int jump) {
  { rules.start() } -> std::same_as<typename T::Key>;
  { rules.is_goal(key) } -> std::same_as<bool>;
  // Offers the legal jumps in order, until the callback returns true.
  {
    rules.any_jump(key, [](int) { return true; })
  } -> std::same_as<bool>;
  { rules.play(key, jump) } -> std::same_as<typename T::Key>;
  { rules.canonical(key) } -> std::same_as<typename T::Key>;
  // Writes the canonical form of each child, and returns how many there are: at most kMostChildren.
  { rules.children(key, keys) } -> std::same_as<int>;
  { rules.symmetries() } -> std::same_as<int>;
  { rules.symmetries_fixing(key) } -> std::same_as<int>;
  // A distinct number below 2^index_bits() for each position, where that is at most 2^64.
  { rules.index(key) } -> std::same_as<u64>;
  { rules.index_bits() } -> std::same_as<int>;
  // The bits of an index that follow from the others, among the positions that one start leads to.
  { rules.redundant_bits() } -> std::same_as<std::vector<int>>;
  // True only if the goal is out of reach. It takes a few instructions, and misses most such positions.
  { rules.is_lost(key) } -> std::same_as<bool>;
  { T::stratum_of(key) } -> std::same_as<int>;  // For sampling: a class of similar subtrees.
  { rules.complement(key) } -> std::same_as<typename T::Key>;
  { T::key_of(AnyPosition()) } -> std::same_as<typename T::Key>;
  { T::bits_of(key) } -> std::same_as<Position>;
};

template <class Word>
class PegRules {
 public:
  using Key = Word;

  // A line of three holes allows at most one jump, and a hole is the middle of at most four lines.
  static constexpr size_t kMostChildren = sizeof(Word) * 8 * 4;

  // Positions that `group` maps to each other share a canonical form. Every image of the goal under
  // `group` counts as a goal, so that the answer for a position holds for its images.
  PegRules(const PegProblem& problem, const Group& group, JumpOrder order = JumpOrder::kReading);

  const PegProblem& problem() const { return problem_; }
  Key start() const { return static_cast<Key>(problem_.start.bits()); }
  Jump jump(Key /*from*/, int number) const { return jumps_[number]; }
  Key play(Key key, int jump) const { return key ^ flips_[jump]; }
  int symmetries() const { return symmetries_; }
  u64 index(Key key) const { return static_cast<u64>(key); }
  int index_bits() const { return holes_; }
  std::vector<int> redundant_bits() const;
  bool is_lost(Key key) const { return count_bits(key) < goal_pegs_; }
  Key complement(Key key) const { return key ^ low_bits<Key>(holes_); }
  static Key key_of(const AnyPosition& position) {
    return static_cast<Key>(std::get<Position>(position).bits());
  }
  static Position bits_of(Key key) { return Position(key); }
  static int stratum_of(Key /*key*/) { return 0; }

  // How many positions stand in for the problem's one goal; a count of solutions is that much too high.
  int goal_images() const { return std::max<int>(1, static_cast<int>(goals_.size())); }

  bool level_has_goal(Key key) const { return count_bits(key) == goal_pegs_; }
  bool is_goal(Key key) const {
    return level_has_goal(key) && (goals_.empty() || std::ranges::find(goals_, key) != goals_.end());
  }

  // The jumps are numbered in pages of 128. This gives the legal ones of a page, one bit each.
  u128 legal_jumps(Key key, int page) const {
    constexpr size_t kUsualBytes = 5;
    const JumpPage& table = allowed_[page];
    u128 legal = table[0][static_cast<u8>(key)];
    const auto narrow = [&](size_t first, size_t end) {
      for (size_t byte = first; byte < end; ++byte) legal &= table[byte][static_cast<u8>(key >> 8 * byte)];
    };
    narrow(1, kUsualBytes);
    if (holes_ > 8 * static_cast<int>(kUsualBytes)) narrow(kUsualBytes, sizeof(Key));
    return legal;
  }

  // Most boards have one page, and a search can then carry a position's jumps in a register.
  bool has_one_page() const { return pages_ == 1; }

  template <class Visit>
  bool any_jump(Key key, Visit visit) const {
    for (int page = 0; page < pages_; ++page) {
      for (const int jump : SetBits(legal_jumps(key, page))) {
        if (visit(128 * page + jump)) return true;
      }
    }
    return false;
  }

  Key canonical(Key key) const {
    if (symmetries_ == 1) return key;
    if (symmetries_ == 2) return least_image<2>(key);
    return symmetries_ <= 8 ? least_image<8>(key) : least_image<kMostSymmetries>(key);
  }

  // The position's images, with repeats.
  std::array<Key, kMostSymmetries> images_of(Key key) const {
    Images all = images(key);
    std::fill(all.begin() + symmetries_, all.end(), key);
    return all;
  }

  Hole image(Hole hole, int symmetry) const {
    return {lowest_bit(byte_images_[hole.index / 8][bit<size_t>(hole.index % 8)][symmetry])};
  }

  int symmetries_fixing(Key key) const {
    const Images all = images(key);
    return static_cast<int>(std::count(all.begin(), all.begin() + symmetries_, key));
  }

  // Calls `visit(jump, child, symmetry)` with each child's canonical form, and the symmetry that gave it.
  template <class Visit>
  void for_each_child(Key key, Visit visit) const {
    const Images all = symmetries_ == 1 ? Images{} : images(key);
    any_jump(key, [&](int jump) {
      Key least = play(key, jump);
      int symmetry = 0;
      const Key* flips = &image_flips_[static_cast<size_t>(jump) * symmetries_];
      for (int g = 1; g < symmetries_; ++g) {
        symmetry = (all[g] ^ flips[g]) < least ? g : symmetry;
        least = std::min<Key>(least, all[g] ^ flips[g]);
      }
      visit(jump, least, symmetry);
      return false;
    });
  }

  int children(Key key, Key* out) const;

 private:
  using Images = std::array<Key, kMostSymmetries>;
  using JumpPage = std::array<std::array<u128, 256>, sizeof(Key)>;

  Images images(Key key) const {
    Images all{};
    for (const auto& table : byte_images_) {
      const Images& part = table[static_cast<u8>(key)];
      for (int g = 0; g < kMostSymmetries; ++g) all[g] |= part[g];
      key >>= 8;
    }
    return all;
  }

  template <size_t kCount>
  Key least_image(Key key) const {
    std::array<Key, kCount> all{};
    for (Key rest = key; const auto& table : byte_images_) {
#pragma GCC unroll 12
      for (size_t g = 0; g < kCount; ++g) all[g] |= table[static_cast<u8>(rest)][g];
      rest >>= 8;
    }
#pragma GCC unroll 12
    for (size_t g = 1; g < kCount; ++g) key = std::cmp_less(g, symmetries_) ? std::min(key, all[g]) : key;
    return key;
  }

  void index_jumps();
  void index_images(const Group& group);

  PegProblem problem_;
  int holes_;
  int goal_pegs_;
  int pages_ = 1;
  int symmetries_;
  std::vector<Jump> jumps_;
  std::vector<Key> goals_;
  std::vector<Key> flips_;
  std::vector<Key> image_flips_;                      // [jump][symmetry]
  std::vector<JumpPage> allowed_;                     // [page][byte][its value]
  std::vector<std::array<Images, 256>> byte_images_;  // [byte][its value][symmetry]
};

extern template class PegRules<u64>;
extern template class PegRules<u128>;

// A frog's move is numbered by the place that it leaves.
class FrogRules {
 public:
  using Key = FrogPosition;
  static constexpr size_t kMostChildren = 4;

  FrogRules(const FrogProblem& problem, bool use_symmetry);

  const FrogProblem& problem() const { return problem_; }
  Key start() const { return problem_.start; }
  static bool level_has_goal(Key /*key*/) { return true; }  // It may have.
  bool is_goal(Key key) const { return key == goal_; }
  static int goal_images() { return 1; }
  static Jump jump(Key key, int from) { return {{from}, {(from + key.gap) / 2}, {key.gap}}; }
  Key play(Key key, int from) const { return problem_.play(key, from).value_or(key); }
  int symmetries() const { return mirror_ ? 2 : 1; }
  int symmetries_fixing(Key key) const { return mirror_ && problem_.mirrored(key) == key ? 2 : 1; }
  Key canonical(Key key) const { return mirror_ ? std::min(key, problem_.mirrored(key)) : key; }
  u64 index(Key key) const { return static_cast<u64>(key.facing_right) << gap_bits_ | key.gap; }
  int index_bits() const { return problem_.places + gap_bits_; }
  static std::vector<int> redundant_bits() { return {}; }
  bool is_lost(Key key) const { return problem_.is_jammed(key); }
  Key complement(Key key) const { return problem_.turned(key); }
  static Key key_of(const AnyPosition& position) { return std::get<FrogPosition>(position); }
  static Position bits_of(Key key) { return Position(key.facing_right); }
  static int stratum_of(Key key) {
    return kMostHoles * count_bits(key.facing_right & ~(key.facing_right >> 1)) + key.gap;
  }

  template <class Visit>
  bool any_jump(Key key, Visit visit) const {
    for (int from = key.gap - 2; from <= key.gap + 2; ++from) {
      if (problem_.play(key, from) && visit(from)) return true;
    }
    return false;
  }

  int children(Key key, Key* out) const;

 private:
  FrogProblem problem_;
  Key goal_;
  bool mirror_;
  int gap_bits_;
};

static_assert(SearchRules<PegRules<u64>> && SearchRules<PegRules<u128>> && SearchRules<FrogRules>);

}  // namespace pegs
