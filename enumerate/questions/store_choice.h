// Chooses the store for a problem's levels, and keeps what successive counts can share.
//
// Blocks are far faster where positions are dense, and a hash map where they are few. The board alone does
// not say which, and a forecast from the first few levels is often ten times too low. So on a large board a
// job starts in the hash map, and starts again in blocks as soon as its own forecast says that they will be
// faster. A large job switches early, and one near the boundary loses little either way.
#pragma once

#include <list>

#include "enumerate/core/forecast.h"
#include "enumerate/questions/result.h"
#include "enumerate/questions/shared_starts.h"
#include "enumerate/sweep/stores/stores.h"

namespace pegs {

// What the user has asked of the store. Any of these selects a store of blocks.
struct StoreOptions {
  std::optional<blocks::Tuning> tuning;
  const WorkFolder* folder = nullptr;
  Communicator* ranks = nullptr;

  bool needs_blocks() const { return folder != nullptr || ranks != nullptr; }
};

class StoreChoice {
 public:
  StoreChoice(Run& run, const StoreOptions& store_options)
      : run_(run), store_options_(store_options), pool_(blocks::chunk_pool(run.budget())) {}
  StoreChoice(const StoreChoice&) = delete;

  const StoreOptions& options() const { return store_options_; }

  // Calls `sweep` with a store, which this object must outlive. If the job turns out too large for that
  // store, it calls it again with another.
  void with_store(const Problem& problem, const CountOptions& options, Merge merge,
                  absl::FunctionRef<void(std::unique_ptr<Store>)> sweep);

  // A store whose values have a count for each start, or null unless the options allow blocks and they are
  // sure to fit. It is in this process's memory.
  std::unique_ptr<Store> shared_store(const SharedStarts& shared, const CountOptions& options);

 private:
  const blocks::BoardTables* tables_for(const PegProblem& problem, Merge merge, const CountOptions& options);

  Run& run_;
  StoreOptions store_options_;
  OneProcess alone_;
  std::shared_ptr<blocks::ChunkPool> pool_;
  std::list<blocks::BoardTables> all_tables_;
};

// An estimate of the memory that a count of every game needs.
double likely_count_bytes(const Problem& problem, const Forecast& forecast, Run& run);

}  // namespace pegs
