#include <algorithm>

#include "enumerate/pagoda/pagodas.h"

namespace pegs {

PagodaFilter::PagodaFilter(const PegProblem& problem, Run& run) {
  constexpr size_t kMostGoals = 6;
  const Group symmetric = problem.group(Merge::kFixingStart);
  const std::vector<Position> all = problem.possible_goals();
  const int jumps = (problem.start.size() - problem.goal_pegs()) / 2;
  const auto add = [&](const std::vector<Position>& goals, const Group& group) {
    add_goal(problem.board, pruning_pagodas(problem.board, group, {problem.start}, goals, jumps, run));
  };
  if (all.size() > kMostGoals) {
    add(all, symmetric);
    return;
  }
  for (const Position goal : all) {
    if (!separating_pagoda(problem.board, problem.start, {goal})) add({goal}, fixing(symmetric, goal));
  }
}

void PagodaFilter::add_goal(const Board& board, std::span<const PagodaBound> bounds) {
  Goal& goal = goals_.emplace_back();
  goal.by_byte.resize(divide_up(board.size(), 8));
  for (size_t index = 0; index < std::min(kBounds, bounds.size()); ++index) {
    goal.least[index / 8][index % 8] = static_cast<std::int16_t>(bounds[index].least);
    for (size_t byte = 0; byte < goal.by_byte.size(); ++byte) {
      for (size_t value = 0; value < 256; ++value) {
        const Position pegs = Position(u128{value} << 8 * byte) & board.full();
        goal.by_byte[byte][value][index / 8][index % 8] =
            static_cast<std::int16_t>(bounds[index].pagoda.of(pegs));
      }
    }
  }
}

std::optional<int> PagodaFilter::slack(Position position) const {
  constexpr std::int16_t kPlenty = 3;
  int best = goals_.empty() ? 0 : -1;
  for (const Goal& goal : goals_) {
    const auto spares = std::bit_cast<std::array<std::int16_t, kBounds>>(goal.spare_in(position.bits()));
    std::int16_t lowest = 0;
    int total = 0;
    for (const std::int16_t spare : spares) {
      lowest = std::min(lowest, spare);
      total += std::min(spare, kPlenty);
    }
    if (lowest == 0) best = std::max(best, total);
  }
  return best < 0 ? std::nullopt : std::optional(best);
}

}  // namespace pegs
