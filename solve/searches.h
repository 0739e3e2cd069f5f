// The searches that solver.cpp chooses among. One that has a `result` keeps it up to date, so that it holds
// the best so far if a limit is thrown.
#pragma once

#include <memory>

#include "enumerate/core/run.h"
#include "enumerate/questions/counter.h"
#include "enumerate/questions/solution_table.h"
#include "solve/solver.h"

namespace pegs {

// The default solver.
class WideningBeam {
 public:
  // kLongGame and kShortGame ignore the goal, and prune nothing.
  enum class Aim { kGoal, kLongGame, kShortGame };

  // Starts to use in place of the problem's own. They have as many pegs as it, and include each other's
  // images.
  struct Starts {
    std::span<const Position> positions;
    Group group;
  };

  struct Result {
    std::optional<std::vector<Jump>> jumps;  // Empty if it aimed at the goal and failed.
    bool exhaustive = true;
    int whole_levels = 0;  // So many levels, from the first, were generated in full.
    u64 searched = 0;
  };

  static std::unique_ptr<WideningBeam> make(const PegProblem& problem, Aim aim, NodeCounter nodes, Run& run,
                                            const std::optional<Starts>& starts = std::nullopt);
  virtual ~WideningBeam() = default;

  // Each search is twice as wide as the last.
  virtual Result search() = 0;
};

// The games that leave the fewest pegs, and the most. The problem must be of pegs, and have no finish.
void leave_fewest_pegs(const Problem& problem, NodeCounter nodes, Run& run, SolveResult& result);
void leave_most_pegs(const Problem& problem, NodeCounter nodes, Run& run, SolveResult& result);

// Offers every solution, and stops when `take` returns false.
void walk_solutions(const Problem& problem, NodeCounter nodes, Run& run,
                    absl::FunctionRef<bool(std::span<const Jump>)> take);

// `result` comes with a solution.
void lengthen_finish(const PegProblem& problem, NodeCounter nodes, Run& run, SolveResult& result);

// Tries a sweep in place of a search that is failing.
class SweepFallback {
 public:
  SweepFallback(Problem problem, Run& run) : problem_(std::move(problem)), run_(run) {}

  // True only once.
  bool is_due(u64 nodes);

  // These are empty if the sweep does not fit.
  std::optional<CountResult> count(Question question);
  std::unique_ptr<SolutionTable> table();

 private:
  Problem problem_;
  Run& run_;
  std::optional<double> due_at_;
};

}  // namespace pegs
