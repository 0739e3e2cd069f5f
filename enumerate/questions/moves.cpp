// The solutions by their number of moves.
//
// A value would need a count for each number of moves and for each peg that may go on jumping, which is too
// much for every position. But only winning positions matter, and they are few. So the sweep back from the
// goal lists each level of them, and a `MoveLevel` works out their counts from those of the level before.
#include <boost/multiprecision/cpp_int.hpp>

#include "engine/rules.h"
#include "enumerate/core/flat_tables.h"
#include "enumerate/questions/questions.h"
#include "enumerate/sweep/sweep.h"

namespace pegs {
namespace {

namespace mp = boost::multiprecision;
using U192 = mp::number<mp::cpp_int_backend<192, 192, mp::unsigned_magnitude, mp::unchecked, void>>;

// One level of winning positions, with their solutions by the number of jumps that continue a move.
//
// A jump continues a move if its peg has just landed. So a position has one row of counts for all of its
// solutions, and one for each peg that can jump first. When a jump lands in the hole h, the solutions that
// start from h gain one continuation, and the others gain none.
//
// `Number` is an unsigned integer that holds every count.
template <class Key, class Number>
class MoveLevel {
 public:
  using Keys = BudgetVector<Key>;

  // The keys are canonical, and may repeat. Without a level `below` them, they are the goals.
  MoveLevel(const PegRules<Key>& rules, std::vector<Keys> pieces, const MoveLevel* below, Run& run)
      : width_(below == nullptr ? 1 : below->used_ + 1), places_(run.budget()), entries_(run.budget()) {
    for (const Keys& piece : std::exchange(pieces, {})) {
      for (const Key key : piece) places_.for_insert().try_emplace(key, places_->size());
    }
    entries_.resize(places_->size());
    for (const auto& [key, place] : *places_) entries_[place].key = key;
    rows_by_task_.assign(divide_up(entries_.size(), kTaskSize), Numbers(run.budget()));
    std::vector<Numbers> scratch(run.threads(), Numbers(run.budget()));
    std::vector<size_t> used(rows_by_task_.size(), 1);
    for_each_chunk(std::span(entries_), kTaskSize, run, [&](std::span<Entry> entries, size_t task) {
      Numbers& numbers = scratch[run.worker()];
      numbers.clear();
      for (Entry& entry : entries) {
        const Number* all = fill(entry, numbers, rules, below);
        for (size_t at = used[task]; at < width_; ++at)
          used[task] = all[at] == Number() ? used[task] : at + 1;
      }
      rows_by_task_[task].assign(numbers.begin(), numbers.end());
    });
    for (const size_t own : used) used_ = std::max(used_, own);
  }

  std::vector<Count> by_continuations(Key key) const {
    std::vector<Count> counts;
    for (Number number : std::span(rows_of(places_->at(key)), width_)) {
      Count& count = counts.emplace_back();
      for (int shift = 0; number != 0; number >>= 32, shift += 32)
        count += Count(static_cast<u64>(number & 0xffffffffU)) << shift;
    }
    return counts;
  }

 private:
  static constexpr size_t kTaskSize = 256;
  using Numbers = BudgetVector<Number>;

  struct Entry {
    Key key = 0;
    Key openers = 0;  // The pegs that have a row, in the order of their holes.
    size_t first = 0;
  };

  const Number* rows_of(size_t place) const {
    return &rows_by_task_[place / kTaskSize][entries_[place].first];
  }

  // Gives the row of all solutions. The jumps come in the order of their pegs.
  const Number* fill(Entry& entry, Numbers& numbers, const PegRules<Key>& rules,
                     const MoveLevel* below) const {
    entry.first = numbers.size();
    numbers.resize(numbers.size() + width_);
    if (below == nullptr) return &(numbers.back() = 1);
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
      for (size_t at = 0; at < width_; ++at) all[at] += row[at];
    }
    return all;
  }

  // Adds the solutions from a position of this level, when a jump has just landed in the hole.
  void add_after(Hole landed, size_t place, Number* sums) const {
    const Number* const all = rows_of(place);
    for (size_t at = 0; at < used_; ++at) sums[at] += all[at];
    const Key openers = entries_[place].openers;
    if ((openers >> landed.index & 1) == 0) return;
    const Number* const going_on =
        all + width_ * (1 + count_bits<Key>(openers & low_bits<Key>(landed.index)));
    for (size_t at = 0; at < used_; ++at) {
      sums[at] -= going_on[at];
      sums[at + 1] += going_on[at];
    }
  }

  size_t width_;     // Of a row.
  size_t used_ = 1;  // Every row is zero from here on.
  FlatMap<Key, size_t> places_;
  BudgetVector<Entry> entries_;
  std::vector<Numbers> rows_by_task_;
};

template <class Key, class Number>
std::map<int, Count> count_from_goals(const SweepContext& context, Sweep& back) {
  const PegProblem& pegs = *context.problem->as_pegs();
  const PegRules<Key> rules(pegs, pegs.group(Merge::kFixingStartAndGoal));
  const int jumps = context.problem->jumps_to_goal();
  std::unique_ptr<MoveLevel<Key, Number>> level;
  for (int depth = 0; depth <= jumps; ++depth) {
    context.run.report("moves", 1.0 * depth / jumps);
    const StoredLevel& stored = back.level(depth);
    using Keys = typename MoveLevel<Key, Number>::Keys;
    std::vector<Keys> pieces(context.store.pieces(stored), Keys(context.run.budget()));
    context.run.parallel_for(pieces.size(), [&](size_t piece) {
      context.store.list(stored, piece, [&](Position vacancies, const Count&, bool) {
        pieces[piece].push_back(rules.canonical(rules.complement(static_cast<Key>(vacancies.bits()))));
      });
    });
    level = std::make_unique<MoveLevel<Key, Number>>(rules, std::move(pieces), level.get(), context.run);
  }
  std::map<int, Count> by_moves;
  for (int moves = jumps; const Count& solutions : level->by_continuations(rules.start())) {
    if (!solutions.is_zero()) by_moves[moves] = solutions;
    --moves;
  }
  return by_moves;
}

// No intermediate count exceeds the number of solutions, so that decides the width of the integers.
std::map<int, Count> count_from_goals(const SweepContext& context, const Count& solutions, Sweep& back) {
  if (solutions >= Count(1) << 192)
    throw LimitReached(LimitKind::kSize,
                       "the solutions are over 2^192, which is too many to count by their moves");
  const bool wide_keys = context.problem->board().size() > 64;
  if (solutions < Count(1) << 64)
    return wide_keys ? count_from_goals<u128, u64>(context, back) : count_from_goals<u64, u64>(context, back);
  if (solutions < Count(1) << 128 && !wide_keys) return count_from_goals<u64, u128>(context, back);
  return count_from_goals<u128, U192>(context, back);
}

}  // namespace

std::map<int, Count> count_by_moves(const SweepContext& context, const Count& solutions) {
  Meeting meeting(context, context.problem->goals(Merge::kFixingStartAndGoal),
                  {ValueKind::kMarks, ValueKind::kMarks, true});
  meeting.approach();
  meeting.forward().advance_to(meeting.jumps(), &meeting.backward());
  Sweep back(context, meeting.backward_endpoints(),
             {"winning", "sweep back", ValueKind::kMarks, std::nullopt, true});
  back.advance_to(meeting.jumps(), &meeting.forward());
  meeting.conclude();
  std::map<int, Count> by_moves = count_from_goals(context, solutions, back);
  Count sum;
  for (const auto& [moves, count] : by_moves) sum += count;
  if (sum != solutions) throw CheckFailed("the solutions by moves do not add up to the solutions");
  return by_moves;
}

}  // namespace pegs
