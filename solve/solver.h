// Solves a problem, proves that it cannot be solved, or says which limit was reached.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "engine/problem.h"
#include "enumerate/core/run.h"
#include "solve/parts/task.h"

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
  std::optional<std::string> memo;  // "none", unless given.
  bool symmetry = false;
  std::optional<u64> cache_bytes;
};

// Textbook backtracking: see PlainSearch.
SolveResult solve_plainly(const Problem& problem, const PlainOptions& options, Run& run,
                          std::optional<u64> max_nodes = std::nullopt);

// A start of that many pegs for the problem's board and goal. Empty if none was found. Not all are equally
// likely.
std::optional<Position> new_puzzle(const PegProblem& problem, int pegs, u64 seed, Run& run);

struct SearchEvent {
  enum class Kind {
    kTry,       // The jump is made, and its position entered.
    kDeadEnd,   // That position has no jump.
    kTakeBack,  // Everything after the jump has failed, and it is undone.
    kMemoHit,   // The jump is not made: the memo knows that it fails.
    kSolved,
  };

  Kind kind;
  Jump jump;  // Meaningless at depth 0.
  int depth;  // The jumps from the start, this one included.
};

std::string_view event_name(SearchEvent::Kind kind);

// The same search, one event at a time.
class Stepper {
 public:
  // The run must outlive the stepper.
  static std::unique_ptr<Stepper> make(const Problem& problem, const PlainOptions& options, Run& run);
  virtual ~Stepper() = default;

  // Empty once the search is over.
  virtual std::optional<SearchEvent> next() = 0;

  u64 nodes() const { return nodes_; }
  bool solved() const { return solved_; }
  const std::vector<Jump>& path() const { return path_; }

 protected:
  u64 nodes_ = 0;
  bool solved_ = false;
  std::vector<Jump> path_;
};

}  // namespace pegs
