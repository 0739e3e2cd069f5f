// The ways to count. Each question that sweeps answer is written once, against the interface in
// sweep/store.h.
#pragma once

#include "enumerate/questions/result.h"
#include "enumerate/questions/store_choice.h"
#include "enumerate/sweep/sweep.h"

namespace pegs {

// One sweep from the start. The store's symmetries must fix the start.
CountResult count_games(const SweepContext& context, ValueKind value_kind, std::optional<int> depth);

// The same for several starts at once, in a store whose values have a count for each.
std::vector<CountResult> count_games(const SweepContext& context, const SharedStarts& shared,
                                     std::span<const Problem> problems);

// Two sweeps that meet. The store's symmetries must fix the start.
CountResult count_solutions(const SweepContext& context);

// Two sweeps that pass through each other. The store's symmetries must fix the start and the goal.
CountResult count_winning(const SweepContext& context);

// How often random play wins, and where it ends. The store's symmetries must fix the start.
CountResult count_chance(const SweepContext& context);

// The solutions by their moves, for pegs. The store is in this process's memory, and its symmetries fix the
// start and the goal. `solutions` is their number, which the result is checked against.
std::map<int, Count> count_by_moves(const SweepContext& context, const Count& solutions);

// Whether one search, with one memo, can count both.
bool can_share_search(const Problem& first, const Problem& other, const CountOptions& options);

// By depth-first search, with a result for each problem. The first must be able to share a search with each
// of the others.
std::vector<CountResult> count_depth_first(std::span<const Problem> problems, const CountOptions& options,
                                           Run& run);

}  // namespace pegs
