// Solves a problem, proves that it cannot be solved, or says which limit was reached.
#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/pagoda.h"
#include "engine/problem.h"
#include "enumerate/core/run.h"

namespace pegs {

enum class Outcome { kSolved, kImpossible, kUnknown };
enum class Proof { kTooFewPegs, kNoJump, kPositionClass, kPagoda, kExhausted };

std::string_view proof_name(Proof proof);

// The start weighs less than each of these goals.
struct PagodaProof {
  Pagoda pagoda;
  std::vector<Position> goals;
};

struct SolveResult {
  Outcome outcome = Outcome::kUnknown;
  std::optional<std::vector<Jump>> jumps;  // With kUnknown, the shortest solution found so far.
  u64 nodes = 0;
  std::string method;

  Proof proof = Proof::kExhausted;
  std::vector<PagodaProof> pagodas;
  u64 searched = 0;  // The size of the search that was exhausted, or zero for a sweep.

  std::string limit;
  std::optional<int> least_moves;  // No solution has fewer. For the shortest solution only.
  std::optional<int> least_pegs;   // No game leaves fewer. For the fewest pegs only.
};

struct SolveOptions {
  bool shortest = false;
  std::optional<u64> max_nodes;  // With this, no search hands over to a sweep.
  bool fewest_pegs = false;      // The goal is ignored, and `jumps` is a game that leaves as few as any.
};

// The solution is replayed by the engine before it is returned. A limit gives kUnknown, and does not throw.
SolveResult solve(const Problem& problem, const SolveOptions& options, Run& run);

// Offers every solution, in reading order of their jumps, until `take` returns false.
SolveResult for_each_solution(const Problem& problem, std::optional<u64> max_nodes, Run& run,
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

// Counts a search's nodes against its limit.
class NodeCounter {
 public:
  NodeCounter(u64& nodes, std::optional<u64> most) : nodes_(nodes), most_(most.value_or(~u64{0})) {}

  // Throws LimitReached, and counts nothing, if they are too many.
  void add(u64 nodes);
  bool limited() const { return most_ != ~u64{0}; }

 private:
  u64& nodes_;
  u64 most_;
};

}  // namespace pegs
