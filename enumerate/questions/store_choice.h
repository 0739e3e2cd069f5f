// Chooses the store for a problem's levels, and keeps what successive counts can share.
//
// Blocks are far faster where positions are dense, and a hash map where they are few. The board alone does
// not say which, and a forecast from the first few levels is often ten times too low. So on a large board a
// job starts in the hash map, and starts again in blocks as soon as its own forecast says that they will be
// faster. A large job switches early, and one near the boundary loses little either way.
#pragma once

#include <memory>

#include "enumerate/core/forecast.h"
#include "enumerate/core/run.h"
#include "enumerate/questions/result.h"
#include "enumerate/questions/shared_starts.h"
#include "enumerate/sweep/blocks/split.h"
#include "enumerate/sweep/store.h"

namespace pegs {

class Peers;
class WorkFolder;

namespace blocks {
class ChunkPool;
class Plan;
}  // namespace blocks

// What the user has asked of the store. Any of these selects a store of blocks.
struct StoreOptions {
  std::optional<blocks::Tuning> tuning;
  const WorkFolder* folder = nullptr;
  Peers* peers = nullptr;
};

class StoreChoice {
 public:
  struct Chosen {
    std::unique_ptr<Store> store;
    std::optional<std::string> kernel;
  };

  StoreChoice(Run& run, const StoreOptions& store_options);
  StoreChoice(const StoreChoice&) = delete;
  StoreChoice& operator=(const StoreChoice&) = delete;
  ~StoreChoice();

  // Calls `sweep` with a store, which this object must outlive. If the job turns out too large for that
  // store, it calls it again with another.
  void with_store(const Problem& problem, const CountOptions& options, absl::FunctionRef<void(Chosen)> sweep);
  void with_store(const Problem& problem, const CountOptions& options, Merge merge,
                  absl::FunctionRef<void(Chosen)> sweep);

  // A store whose values have a count for each start, if the job may have one and it is sure to fit.
  std::optional<Chosen> shared_store(const SharedStarts& shared, const CountOptions& options);

 private:
  const blocks::Plan* plan_for(const PegProblem& problem, Merge merge, const CountOptions& options);

  Run& run_;
  StoreOptions store_options_;
  std::unique_ptr<Peers> alone_;
  std::unique_ptr<blocks::ChunkPool> pool_;
  std::vector<std::unique_ptr<blocks::Plan>> plans_;
};

// An estimate of the memory that a count of every game needs.
double likely_count_bytes(const Problem& problem, const Forecast& forecast, Run& run);

}  // namespace pegs
