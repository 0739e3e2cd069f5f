// The chance of winning at random: one sweep in which each position divides its probability equally among its
// jumps.
//
// Doubles would be added in another order on each run, and their sums could not be checked exactly. So the
// values are whole numbers, in units of 2^-bits. Each division is then wrong by less than one unit, and the
// sum of those errors is known. If it is too large for any figure, the sweep is made again with more bits.
#include <cmath>

#include "enumerate/questions/questions.h"

namespace pegs {
namespace {

constexpr long double kMostError = 5e-10L;  // Of each figure.

struct Attempt {
  CountResult result{.levels = std::vector<LevelFigures>()};
  int bits_missing = 0;
};

Attempt chance_with(const SweepContext& context, int bits) {
  const Problem& problem = context.problem;
  const std::string name = "chance" + std::to_string(bits);
  Sweep sweep(context, {{problem->start()}},
              {.name = name, .value_kind = ValueKind::kProbabilities, .fraction_bits = bits});
  Count at_goal = sweep.advance_and_sum_goals(problem->longest_game());
  if (const auto pattern = problem->finish())  // Its value has been divided by its jumps.
    at_goal = at_goal * std::max<u64>(1, problem->with_start(*pattern)->legal_jumps().size());

  Attempt attempt;
  const auto as_chance = [&](const Count& units, long double error) {
    const long double value = std::stold(units.decimal());
    if (value > 0 && error > kMostError * value) {
      const int missing = static_cast<int>(std::ceil(std::log2(error / kMostError / value)));
      attempt.bits_missing = std::max(attempt.bits_missing, value > 2 * error ? missing + 2 : bits);
    }
    return std::min(1.0, static_cast<double>(std::ldexp(value, -bits)));
  };
  const size_t most_jumps = std::max<size_t>(4, problem->board().jumps().size() / 2);  // One on each line.
  long double error = 0;
  for (const LevelSums& sums : sweep.sums()) {
    if (sums.positions == 0) break;
    attempt.result.add_level(problem->pegs()).chance_ended = as_chance(sums.games_ended, error);
    error += static_cast<long double>(sums.positions - sums.end_positions) * most_jumps;
  }
  attempt.result.chance = as_chance(at_goal, error);
  attempt.result.resumed_from_level = sweep.resumed_from();
  return attempt;
}

}  // namespace

CountResult count_chance(const SweepContext& context) {
  const int size = std::min(context.problem->board().size(), 2 * context.problem->longest_game());
  for (int bits = std::max(56, 28 + 2 * size);;) {
    Attempt attempt = chance_with(context, bits);
    if (attempt.bits_missing == 0) return std::move(attempt.result);
    bits += attempt.bits_missing;
  }
}

}  // namespace pegs
