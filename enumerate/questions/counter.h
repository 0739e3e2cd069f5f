// Counting one problem, several, or every pair of a board, each by a sweep or by the search.
#pragma once

#include <vector>

#include "enumerate/questions/store_choice.h"

namespace pegs {

// Throws InputError for options that do not go together, or that cannot have a work folder or ranks.
void require_consistent(const Problem& problem, const CountOptions& options, bool needs_blocks);

struct CountResults {
  std::vector<std::optional<CountResult>> each;  // Empty for a problem that reached a limit.
  std::optional<LimitReached> limit;             // The first that was reached, with advice for a count.
};

// Counts made through one Counter share tables and memory.
class Counter {
 public:
  explicit Counter(Run& run, const StoreOptions& store_options = {})
      : run_(run), stores_(run, store_options) {}

  // Throws InputError, LimitReached or Interrupted.
  CountResult count(const Problem& problem, const CountOptions& options = {});

  // The same for several, but a limit stops only the problems that reach it. `begin` is told which are about
  // to be counted together.
  CountResults count_all(const std::vector<Problem>& problems, const CountOptions& options,
                         absl::FunctionRef<void(std::span<const size_t>)> begin);

 private:
  // The indexes of the problems that can be counted together.
  std::vector<std::vector<size_t>> groups_of(const std::vector<Problem>& problems,
                                             const CountOptions& options) const;

  // Empty if they cannot be counted at once, or reach a limit that each alone might not.
  std::vector<CountResult> count_together(std::span<const Problem> problems, const CountOptions& options);
  CountResult sweep(const Problem& problem, const CountOptions& options);
  CountResult by_moves(const Problem& problem, const CountOptions& options);

  Run& run_;
  StoreChoice stores_;
};

// Pairs that the board's symmetries map to each other have the same solutions.
struct PairFamily {
  Hole start, finish;              // The first of them, in reading order.
  std::optional<Count> solutions;  // Empty if a limit was reached first.

  PegProblem problem(const Board& board) const {
    return {board, board.full() ^ Position(start), Position(finish)};
  }
};

// Is told the start that is about to be counted, the finish unless it is every one, and the fraction done.
using BeginPair = absl::FunctionRef<void(Hole, std::optional<Hole>, double)>;

struct PairCounts {
  std::vector<PairFamily> families;  // In order, without those that are known to have no solution.
  std::optional<LimitReached> limit;
};

// Every single vacancy against every finishing hole.
PairCounts count_pairs(const Board& board, Run& run, BeginPair begin);

}  // namespace pegs
