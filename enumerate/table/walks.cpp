// What can be drawn from a table, and listed from it.
#include "enumerate/core/flat_tables.h"
#include "enumerate/table/table.h"

namespace pegs::table {

u64 Sampler::below(u64 end) {
  const u64 mask = low_bits<u64>(static_cast<int>(std::bit_width(end - 1)));
  for (;;) {
    if (const u64 drawn = random_() & mask; drawn < end) return drawn;
  }
}

Count Sampler::count_below(const Count& end) {  // NOLINT(misc-no-recursion)
  if (end.heap_bytes() == 0) return below(end.saturated());
  constexpr u64 kBase = u64{1} << 32;
  for (;;) {
    Count drawn = count_below(end.divided_by(kBase) + 1) * kBase;
    drawn += below(kBase);
    if (drawn < end) return drawn;
  }
}

// A jump's probability is proportional to the solutions after it.
std::vector<Jump> Sampler::solution(Position start) {
  std::vector<Jump> jumps;
  for (Problem game = PegProblem{table_.problem().board, start, table_.problem().goal}; !game->solved();) {
    const Count drawn = count_below(table_.solutions_in(game));
    const auto choices = table_.solutions_by_jump(game);
    Count passed;
    const auto chosen =
        std::ranges::find_if(choices, [&](const auto& choice) { return drawn < (passed += choice.second); });
    if (chosen == choices.end()) throw CheckFailed("a table's counts do not add up");
    game = game->after(jumps.emplace_back(chosen->first));
  }
  return jumps;
}

// A position that k symmetries fix comes up k times as often as another, so it is kept once in k times.
Position Sampler::solvable_position(int pegs) {
  const Group& group = table_.group();
  for (const u64 entries = table_.entries(pegs);;) {
    const Position entry = table_.entry(pegs, below(entries));
    if (below(fixing(group, entry).size()) == 0) return group[below(group.size())](entry);
  }
}

Positions winners_after(const Table& table, const Positions& level, Run& run) {
  ShardedMap<u128, size_t> found(run.budget());  // With the jumps that lead to each.
  for_each_chunk(std::span(level), 64, run, [&](std::span<const Position> some, size_t) {
    for (size_t index = 0; const Table::Answer& answer : table.answers(some)) {
      const Position parent = some[index++];
      for (const Jump& jump : answer.winning_jumps) {
        const u128 child = jump.played_on(parent).bits();
        found.with(child, [&](auto& map) { ++map[child]; });
      }
    }
  });
  Positions next(level.get_allocator());
  next.reserve(found.size());
  for (const auto& shard : found.shards()) {
    for (const auto& [child, unused] : *shard.map) next.emplace_back(child);
  }
  std::ranges::sort(next);
  return next;
}

}  // namespace pegs::table
