// What a solver is asked for, and what it fills in.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/errors.h"
#include "engine/invariants.h"

namespace pegs {

class WorkFolder;

struct SolveOptions {
  bool shortest = false;
  std::optional<u64> max_nodes;  // With this, no search falls back on a sweep.
  bool fewest_pegs = false;      // The goal is ignored, and `jumps` is a game that leaves as few as any.
  bool most_pegs = false;        // Likewise, a game that ends with as many as any.
  bool longest_finish = false;   // A solution whose last move has as many jumps as any.

  // With `shortest`.
  std::optional<std::vector<Jump>> known;  // A solution to start from.
  std::shared_ptr<const WorkFolder> folder;
  bool prove_only = false;          // The finders get no turn.
  u64 seed = 0;                     // For the finders' random choices.
  std::optional<int> enough_moves;  // Stop, as at a limit, once this bound is proved.
};

enum class Outcome { kSolved, kImpossible, kUnknown };
enum class Proof { kTooFewPegs, kNoJump, kPositionClass, kPagoda, kExhausted };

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

  std::optional<LimitReached> limit;           // With kUnknown.
  std::optional<int> least_moves;              // No solution has fewer. For the shortest solution only.
  std::optional<LimitReached> proof_given_up;  // Why that bound stopped rising, if memory or disk ran out.
  std::optional<int> least_pegs;               // No game leaves fewer. For the fewest pegs only.
  std::optional<int> most_pegs;                // No game leaves more. For the most pegs only.
  std::optional<int> longest_finish;           // No last move has more jumps. For the longest finish only.
};

// Counts a search's nodes against its limit.
class NodeCounter {
 public:
  NodeCounter(u64& nodes, std::optional<u64> most) : nodes_(nodes), most_(most.value_or(~u64{0})) {}

  // Throws LimitReached, and counts nothing, if they are too many.
  void add(u64 nodes) {
    if (nodes > most_ - nodes_)
      throw LimitReached(LimitKind::kNodes, "the limit of " + std::to_string(most_) + " nodes was reached");
    nodes_ += nodes;
  }
  u64 count() const { return nodes_; }
  bool limited() const { return most_ != ~u64{0}; }

 private:
  u64& nodes_;
  u64 most_;
};

}  // namespace pegs
