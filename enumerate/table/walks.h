// What can be drawn from a table, and listed from it.
#pragma once

#include <random>

#include "enumerate/table/table.h"

namespace pegs::table {

// The standard fixes this engine's output, but not that of its distributions, so none of those is used.
class Sampler {
 public:
  Sampler(const Table& table, u64 seed) : table_(table), random_(seed) {}

  // Every one is equally likely, and there must be one.
  std::vector<Jump> solution(Position start);
  Position solvable_position(int pegs);

  u64 below(u64 end);

 private:
  Count count_below(const Count& end);

  const Table& table_;
  std::mt19937_64 random_;
};

using Positions = BudgetVector<Position>;

// The winning positions one jump on from some, in increasing order of their bits.
Positions winners_after(const Table& table, const Positions& level, Run& run);

}  // namespace pegs::table
