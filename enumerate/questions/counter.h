// Counting: checks that the options go together, and hands the question to a sweep or to the search.
#pragma once

#include <vector>

#include "enumerate/core/feasibility.h"
#include "enumerate/questions/store_choice.h"

namespace pegs {

// Throws InputError for options that do not go together, or that cannot have a work folder or ranks.
void require_consistent(const Problem& problem, const CountOptions& options, bool spreads);

// The same message, with the further advice that these options leave open.
LimitReached advised(const Shortage& shortage, const CountOptions& options);

// Counts made through one Counter share tables and memory.
class Counter {
 public:
  explicit Counter(Run& run, const StoreWishes& wishes = {})
      : run_(run), spreads_(wishes.folder != nullptr || wishes.peers != nullptr), stores_(run, wishes) {}

  // These throw InputError, LimitReached or Interrupted.
  CountResult count(const Problem& problem, const CountOptions& options = {}) {
    return count_all({problem}, options, [](std::span<const size_t>) {}).front();
  }

  // A result for each problem. `begin` is told which are about to be counted together.
  std::vector<CountResult> count_all(const std::vector<Problem>& problems, const CountOptions& options,
                                     absl::FunctionRef<void(std::span<const size_t>)> begin);

 private:
  std::vector<CountResult> sweep_together(std::span<const Problem> problems, const CountOptions& options);
  CountResult sweep(const Problem& problem, const CountOptions& options);
  CountResult by_moves(const Problem& problem, const CountOptions& options);

  Run& run_;
  bool spreads_;
  StoreChoice stores_;
};

}  // namespace pegs
