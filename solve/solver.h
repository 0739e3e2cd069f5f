// Solves a problem, proves that it cannot be solved, or says which limit was reached.
#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <span>
#include <string>

#include "engine/problem.h"
#include "enumerate/core/run.h"
#include "solve/parts/options.h"
#include "solve/parts/result.h"

namespace pegs {

std::string_view proof_name(Proof proof);

// The solution is replayed by the engine before it is returned. A limit gives kUnknown, and does not throw.
SolveResult solve(const Problem& problem, const SolveOptions& options, Run& run);

// Offers every solution, or with `shortest` those that have the fewest moves, in reading order of their
// jumps, until `take` returns false.
SolveResult for_each_solution(const Problem& problem, const SolveOptions& options, Run& run,
                              absl::FunctionRef<bool(std::span<const Jump>)> take);

struct PlainOptions {
  JumpOrder order = JumpOrder::kReading;
  std::string memo = "none";
  bool symmetry = false;
  std::optional<u64> cache_bytes;
  std::optional<u64> max_nodes;
};

// Textbook backtracking: see PlainSearch.
SolveResult solve_plainly(const Problem& problem, const PlainOptions& options, Run& run);

}  // namespace pegs
