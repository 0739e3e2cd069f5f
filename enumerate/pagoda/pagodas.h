// Finding pagoda functions, and pruning with them.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/invariants.h"
#include "engine/problem.h"
#include "enumerate/core/run.h"

namespace pegs {

// A function under which `position` weighs less than each of the goals.
std::optional<Pagoda> separating_pagoda(const Board& board, Position position,
                                        const std::vector<Position>& goals);

// A position that weighs less than `least` reaches no goal.
struct PagodaBound {
  Pagoda pagoda;
  int least = 0;

  bool rules_out(Position position) const { return pagoda.of(position) < least; }
};

// A few bounds, with their images under `group`, that rule out much of what lies `jumps` from the starts.
// The group must map the set of goals to itself. Each try solves one linear program.
std::vector<PagodaBound> pruning_pagodas(const Board& board, const Group& group,
                                         const std::vector<Position>& starts,
                                         const std::vector<Position>& goals, int jumps, Run& run,
                                         size_t most_tries = 256);

// Pagoda bounds for single positions, evaluated many at a time from byte tables.
//
// Each possible goal gets its own bounds, since one function seldom serves goals on opposite sides. A
// position is ruled out once it breaks a bound of every goal.
class PagodaFilter {
 public:
  PagodaFilter() = default;  // It rules nothing out.
  PagodaFilter(const PegProblem& problem, Run& run);
  PagodaFilter(const Board& board, std::span<const PagodaBound> bounds) { add_goal(board, bounds); }

  // The sum of the position's margins over a goal's bounds, each capped at 3, for the goal where that sum is
  // largest. Empty if the position is ruled out.
  std::optional<int> slack(Position position) const;

  // Whether the slack is empty, without adding it up.
  template <class Key>
  bool rules_out(Key pegs) const {
    for (const Goal& goal : goals_) {
      const Weights spare = goal.spare_in(pegs);
      const auto signs = std::bit_cast<std::array<u64, 2>>(spare[0] | spare[1]);
      if (((signs[0] | signs[1]) & 0x8000800080008000) == 0) return false;
    }
    return !goals_.empty();
  }

 private:
  static constexpr size_t kBounds = 16;
  using Eight [[gnu::vector_size(16)]] = std::int16_t;
  using Weights = std::array<Eight, kBounds / 8>;

  struct Goal {
    // By how much the position exceeds each bound.
    template <class Key>
    Weights spare_in(Key pegs) const {
      Eight low = -least[0], high = -least[1];
      for (const auto& table : by_byte) {
        low += table[static_cast<u8>(pegs)][0];
        high += table[static_cast<u8>(pegs)][1];
        pegs >>= 8;
      }
      return {low, high};
    }

    Weights least{};
    std::vector<std::array<Weights, 256>> by_byte;
  };

  void add_goal(const Board& board, std::span<const PagodaBound> bounds);

  std::vector<Goal> goals_;
};

}  // namespace pegs
