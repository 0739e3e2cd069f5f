#include "enumerate/sweep/level_sums.h"

#include <fmt/format.h>

#include "engine/errors.h"

namespace pegs {

LevelSums& LevelSums::operator+=(const LevelSums& other) {
  positions += other.positions;
  fixed += other.fixed;
  end_positions += other.end_positions;
  sequences += other.sequences;
  games_ended += other.games_ended;
  onward += other.onward;
  by_start.resize(std::max(by_start.size(), other.by_start.size()));
  for (size_t start_index = 0; start_index < other.by_start.size(); ++start_index)
    by_start[start_index] += other.by_start[start_index];
  return *this;
}

std::string LevelSums::text() const {
  return fmt::format("{} {} {} {} {} {}", positions, fixed, end_positions, sequences.decimal(),
                     games_ended.decimal(), onward.decimal());
}

std::istream& operator>>(std::istream& text, LevelSums& sums) {
  return text >> sums.positions >> sums.fixed >> sums.end_positions >> sums.sequences >> sums.games_ended >>
         sums.onward;
}

void check_balance(const LevelSums& before, const LevelSums& after) {
  if (before.onward == after.sequences) return;
  throw CheckFailed("the sweep's sums do not balance: " + before.onward.decimal() +
                    " sequences left one level and " + after.sequences.decimal() + " reached the next");
}

}  // namespace pegs
