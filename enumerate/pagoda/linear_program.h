// Linear programs, solved by COIN-OR Clp. The library is loaded on first use: linking it would add a third
// to the time of a small count.
#pragma once

#include <optional>
#include <vector>

namespace pegs {

// The sum of `factors[i] * x[i]` must be at least `least`.
struct Constraint {
  std::vector<double> factors;
  double least = 0;
};

// The x of either sign with the least sum of absolute values. Empty if there is none.
// Throws InputError if Clp is not installed.
std::optional<std::vector<double>> smallest_solution(const std::vector<Constraint>& constraints);

}  // namespace pegs
