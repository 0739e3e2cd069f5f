// Counting by blocks: the fast method for boards of up to about 50 holes. docs/methods.md explains it.
#pragma once

#include <memory>

#include "engine/problem.h"
#include "enumerate/blocks/split.h"
#include "enumerate/core/run.h"
#include "enumerate/result.h"

namespace pegs {

class Peers;
class WorkFolder;

// Where a sweep may go beyond one process's memory.
struct Spread {
  const WorkFolder* folder = nullptr;
  Peers* peers = nullptr;

  bool any() const { return folder != nullptr || peers != nullptr; }
};

}  // namespace pegs

namespace pegs::blocks {

class ChunkPool;
class Plan;
struct Kernel;

// Successive counts reuse the memory, and the tables where the board and the symmetries are the same.
class BlockSweep {
 public:
  BlockSweep(Run& run, const Tuning& tuning, const Spread& spread);
  BlockSweep(const BlockSweep&) = delete;
  BlockSweep& operator=(const BlockSweep&) = delete;
  ~BlockSweep();

  // Empty if the board is too large for blocks.
  std::optional<CountResult> count(const PegProblem& problem, const CountOptions& options);

 private:
  const Plan* plan_for(const Board& board, const Group& group, bool merge);
  std::optional<CountResult> count_in_memory(const PegProblem& problem, const CountOptions& options,
                                             const Kernel& kernel);
  std::optional<CountResult> count_in_batches(const PegProblem& problem, const CountOptions& options,
                                              const Kernel& kernel);

  Run& run_;
  Tuning tuning_;
  Spread spread_;
  std::unique_ptr<ChunkPool> pool_;
  std::vector<std::unique_ptr<Plan>> plans_;
};

}  // namespace pegs::blocks
