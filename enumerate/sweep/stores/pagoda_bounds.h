// The pagoda functions that a store prunes with.
#pragma once

#include <algorithm>

#include "enumerate/pagoda/search.h"
#include "enumerate/sweep/store.h"

namespace pegs {

// How many linear programs may be solved.
inline constexpr size_t kBriefSearch = 16;
inline constexpr size_t kThoroughSearch = 256;

inline std::vector<PagodaBound> pagoda_bounds(const Board& board, const Group& group,
                                              const Endpoints& endpoints, size_t most_tries, Run& run) {
  const auto as_pegs = [](const std::vector<AnyPosition>& given) {
    std::vector<Position> positions(given.size());
    std::ranges::transform(given, positions.begin(),
                           [](const AnyPosition& one) { return std::get<Position>(one); });
    return positions;
  };
  const std::vector<Position> seeds = as_pegs(endpoints.seeds);
  const std::vector<Position> targets = as_pegs(endpoints.targets);
  const int jumps = (seeds.front().size() - targets.front().size()) / 2 - 1;  // Where most can be saved.
  return pruning_pagodas(board, group, seeds, targets, jumps, run, most_tries);
}

}  // namespace pegs
