// The solutions by their number of moves.
//
// A value would need a count for each number of moves and for each peg that may go on jumping, which is too
// much for every position. But only winning positions matter, and they are few. So the sweep back from the
// goal lists each level of them, and a `MoveLevel` works out their counts from those of the level before.
#include <boost/multiprecision/cpp_int.hpp>

#include "enumerate/questions/move_level.h"
#include "enumerate/questions/questions.h"
#include "enumerate/sweep/meeting.h"

namespace pegs {
namespace {

namespace mp = boost::multiprecision;
using U192 = mp::number<mp::cpp_int_backend<192, 192, mp::unsigned_magnitude, mp::unchecked, void>>;

template <class Key, class Number>
std::map<int, Count> count_from_goals(const SweepContext& context, const PegRules<Key>& rules, Sweep& back) {
  const int jumps = context.problem->jumps_to_goal();
  std::unique_ptr<MoveLevel<Key, Number>> level;
  for (int depth = 0; depth <= jumps; ++depth) {
    context.run.report("moves", 1.0 * depth / jumps);
    const StoredLevel& stored = back.level(depth);
    using Keys = typename MoveLevel<Key, Number>::Keys;
    std::vector<Keys> pieces(context.store.pieces(stored), Keys(BudgetAllocator<Key>(context.run.budget())));
    context.run.parallel_for(pieces.size(), [&](size_t piece) {
      context.store.list(stored, piece, [&](Position vacancies, const Count&) {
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
template <class Key>
std::map<int, Count> count_with_keys(const SweepContext& context, const Count& solutions, Sweep& back) {
  const auto rules = std::get<PegRules<Key>>(context.problem->rules(Merge::kFixingStartAndGoal));
  if (solutions < Count(1) << 64) return count_from_goals<Key, u64>(context, rules, back);
  if (solutions < Count(1) << 128) return count_from_goals<Key, u128>(context, rules, back);
  if (solutions < Count(1) << 192) return count_from_goals<Key, U192>(context, rules, back);
  throw LimitReached(LimitKind::kSize,
                     "the solutions are over 2^192, which is too many to count by their moves");
}

}  // namespace

CountResult count_by_moves(const SweepContext& context, const Count& solutions) {
  Meeting meeting(context, context.problem->goals(Merge::kFixingStartAndGoal),
                  {ValueKind::kMarks, ValueKind::kMarks, true});
  meeting.approach();
  meeting.forward().advance_to(meeting.jumps(), &meeting.backward());
  Sweep back(context, meeting.backward_endpoints(),
             {"winning", "sweep back", ValueKind::kMarks, std::nullopt, true});
  back.advance_to(meeting.jumps(), &meeting.forward());
  meeting.conclude();
  const std::map<int, Count> by_moves = context.problem->board().size() <= 64
                                            ? count_with_keys<u64>(context, solutions, back)
                                            : count_with_keys<u128>(context, solutions, back);
  Count sum;
  for (const auto& [moves, count] : by_moves) sum += count;
  if (sum != solutions) throw CheckFailed("the solutions by moves do not add up to the solutions");
  return {.solutions = solutions, .solutions_by_moves = by_moves};
}

}  // namespace pegs
