// The way in to every count: picks the method for the job, and runs it for one start or for many.
#pragma once

#include <vector>

#include "engine/problem.h"
#include "enumerate/blocks/block_sweep.h"
#include "enumerate/core/run.h"
#include "enumerate/result.h"

namespace pegs {

// What a work folder's job is: two counts may share checkpoints exactly if these texts are equal.
// Throws InputError for a count that cannot use a folder.
std::string describe_job(const std::vector<Problem>& problems, const CountOptions& options,
                         const blocks::Tuning& tuning);

// Counts made through one Counter share tables and memory.
class Counter {
 public:
  explicit Counter(Run& run, const blocks::Tuning& tuning = {}, const Spread& spread = {})
      : run_(run), spreads_(spread.any()), block_sweep_(run, tuning, spread) {}

  // Throws InputError for options that do not go together, and LimitReached or Interrupted.
  CountResult count(const Problem& problem, const CountOptions& options = {});

 private:
  CountResult run_method(const Problem& problem, const CountOptions& options);

  Run& run_;
  bool spreads_;
  blocks::BlockSweep block_sweep_;
};

}  // namespace pegs
