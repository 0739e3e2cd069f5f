// Pagoda bounds for single positions, evaluated many at a time from byte tables.
//
// Each possible goal gets its own bounds, since one function seldom serves goals on opposite sides. A
// position is lost once every goal has a bound that it breaks.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/problem.h"
#include "enumerate/pagoda/search.h"

namespace pegs {

class PagodaGuard {
 public:
  PagodaGuard() = default;  // It rules nothing out.
  PagodaGuard(const PegProblem& problem, Run& run);
  PagodaGuard(const Board& board, std::span<const PagodaBound> bounds) { add_goal(board, bounds); }

  // How much the position can still waste, for the goal that it suits best. Empty if it is lost.
  std::optional<int> slack(Position position) const;

 private:
  static constexpr size_t kBounds = 16;
  using Weights = std::array<std::int16_t, kBounds>;

  struct Goal {
    Weights least{};
    std::vector<std::array<Weights, 256>> by_byte;
  };

  void add_goal(const Board& board, std::span<const PagodaBound> bounds);

  std::vector<Goal> goals_;
};

}  // namespace pegs
