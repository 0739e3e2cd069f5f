// One level of winning positions, with their solutions by the number of jumps that continue a move.
//
// A position has a row of counts for all of its solutions, and one for those that open with each of its pegs.
// If a jump lands in the hole h, then the solutions that open with h have one continuation more, and the rest
// none.
#pragma once

#include "engine/rules.h"
#include "enumerate/core/count.h"
#include "enumerate/core/flat_tables.h"
#include "enumerate/core/run.h"

namespace pegs {

// A number modulo 2^(64 kWords).
template <size_t kWords>
struct Wide {
  std::array<u64, kWords> words{};

  void add(const Wide& other, bool negated = false) {
    u128 carry = negated ? 1 : 0;
    for (size_t at = 0; at < kWords; ++at, carry >>= 64)
      words[at] = static_cast<u64>(carry += u128{words[at]} + (negated ? ~other.words[at] : other.words[at]));
  }

  Count count() const {
    Count sum;
    for (size_t at = 0; at < kWords; ++at) sum += Count(words[at]) << static_cast<int>(64 * at);
    return sum;
  }
  bool operator==(const Wide&) const = default;
};

template <class Key, class Number>
class MoveLevel {
 public:
  using Keys = std::vector<Key, BudgetAllocator<Key>>;

  // The keys are canonical, and may repeat. Without a level `below` them, they are the goals.
  MoveLevel(const PegRules<Key>& rules, std::span<const Keys> pieces, const MoveLevel* below, Run& run)
      : width_(below == nullptr ? 1 : below->used_ + 1),
        places_(run.budget()),
        entries_(BudgetAllocator<Entry>(run.budget())) {
    for (const Keys& piece : pieces) {
      for (const Key key : piece) {
        if (places_.with_room().try_emplace(key, entries_.size()).second) entries_.push_back({key});
      }
    }
    shares_.assign(divide_up(entries_.size(), kShare), Numbers(BudgetAllocator<Number>(run.budget())));
    std::vector<Numbers> scratch(run.threads(), Numbers(BudgetAllocator<Number>(run.budget())));
    std::vector<size_t> used(shares_.size(), 1);
    run.parallel_for(shares_.size(), [&](size_t share) {
      run.check();
      Numbers& numbers = scratch[run.worker()];
      numbers.clear();
      for (size_t place = share * kShare; place < std::min(entries_.size(), (share + 1) * kShare); ++place) {
        const Number* all = fill(entries_[place], numbers, rules, below);
        for (size_t at = used[share]; at < width_; ++at)
          used[share] = all[at] == Number() ? used[share] : at + 1;
      }
      shares_[share].assign(numbers.begin(), numbers.end());
    });
    for (const size_t own : used) used_ = std::max(used_, own);
  }

  std::vector<Count> by_continuations(Key key) const {
    std::vector<Count> counts;
    for (const Number& number : std::span(rows_of(places_->at(key)), width_))
      counts.push_back(number.count());
    return counts;
  }

 private:
  static constexpr size_t kShare = 1024;
  using Numbers = std::vector<Number, BudgetAllocator<Number>>;

  struct Entry {
    Key key;
    Key openers = 0;  // The pegs that have a row, in the order of their holes.
    size_t first = 0;
  };

  const Number* rows_of(size_t place) const { return &shares_[place / kShare][entries_[place].first]; }

  // Gives the row of all solutions. The jumps come in the order of their pegs.
  const Number* fill(Entry& entry, Numbers& numbers, const PegRules<Key>& rules,
                     const MoveLevel* below) const {
    entry.first = numbers.size();
    numbers.resize(numbers.size() + width_);
    if (below == nullptr) return &(numbers.back() = {{1}});
    rules.for_each_child(entry.key, [&](int number, Key child, int symmetry) {
      const auto found = below->places_->find(child);
      if (found == below->places_->end()) return;
      const Jump jump = rules.jump(entry.key, number);
      if ((entry.openers >> jump.from.index & 1) == 0) numbers.resize(numbers.size() + width_);
      entry.openers |= bit<Key>(jump.from.index);
      below->add_after(rules.image(jump.to, symmetry), found->second, &numbers[numbers.size() - width_]);
    });
    Number* const all = &numbers[entry.first];
    for (const Number* row = all + width_; row != numbers.data() + numbers.size(); row += width_) {
      for (size_t at = 0; at < width_; ++at) all[at].add(row[at]);
    }
    return all;
  }

  // Adds the solutions from a position of this level, when a jump has just landed in the hole.
  void add_after(Hole landed, size_t place, Number* sums) const {
    const Number* const all = rows_of(place);
    for (size_t at = 0; at < used_; ++at) sums[at].add(all[at]);
    const Key openers = entries_[place].openers;
    if ((openers >> landed.index & 1) == 0) return;
    const Number* const going_on =
        all + width_ * (1 + count_bits<Key>(openers & low_bits<Key>(landed.index)));
    for (size_t at = 0; at < used_; ++at) {
      sums[at].add(going_on[at], true);
      sums[at + 1].add(going_on[at]);
    }
  }

  size_t width_;     // Of a row.
  size_t used_ = 1;  // Every row is zero from here on.
  FlatMap<Key, size_t> places_;
  std::vector<Entry, BudgetAllocator<Entry>> entries_;
  std::vector<Numbers> shares_;
};

}  // namespace pegs
