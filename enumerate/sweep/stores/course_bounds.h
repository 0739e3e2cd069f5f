// The pagoda functions that a store's sieve is made from.
#pragma once

#include "enumerate/pagoda/search.h"
#include "enumerate/sweep/store.h"

namespace pegs {

// How many linear programs may be solved.
inline constexpr size_t kBriefSearch = 16;
inline constexpr size_t kThoroughSearch = 256;

inline std::vector<PagodaBound> course_bounds(const Board& board, const Group& group, const Course& course,
                                              size_t most_tries, Run& run) {
  std::vector<Position> seeds;
  std::vector<Position> targets;
  for (const AnyPosition& seed : course.seeds) seeds.push_back(std::get<Position>(seed));
  for (const AnyPosition& target : course.targets) targets.push_back(std::get<Position>(target));
  const int jumps = (seeds.front().size() - targets.front().size()) / 2 - 1;  // Where most can be saved.
  return pruning_pagodas(board, group, seeds, targets, jumps, run, most_tries);
}

}  // namespace pegs
