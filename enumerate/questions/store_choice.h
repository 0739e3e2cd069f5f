// Chooses the store for a problem's levels, and keeps what successive counts can share.
//
// Blocks are far faster where positions are dense, and a hash map where they are few. The board alone does
// not say which, and a forecast from the first few levels is often ten times too low. So on a large board a
// job starts in the hash map, and starts again in blocks as soon as its own forecast says that they will be
// faster. A large job switches early, and one near the boundary loses little either way.
#pragma once

#include <list>
#include <optional>
#include <span>

#include "engine/problem.h"
#include "enumerate/core/forecast.h"
#include "enumerate/questions/result.h"
#include "enumerate/sweep/level_sums.h"
#include "enumerate/sweep/stores/stores.h"

namespace pegs {

// Starts that can be counted in one sweep.
class SharedStarts {
 public:
  // Empty unless each problem has one vacancy and a goal of one peg, and all of them fit into one class.
  static std::optional<SharedStarts> of(std::span<const Problem> problems);

  // The first start, without its goal. Its symmetries under kMerge are those of the sweep.
  const PegProblem& problem() const { return problem_; }
  static constexpr Merge kMerge = Merge::kFixingClassAndGoal;

  // The starts that each value has a count for: their images in the sweep's class, with the images of those.
  const std::vector<Position>& starts() const { return starts_; }

  // One of the problems, by its place among them.
  struct Member {
    Symmetry into_class;
    int start_index;
    std::vector<int> images;  // The indexes in `starts` of it and its images.
    int symmetries;           // Those that fix it.

    // The sums that a sweep from this start alone would have had.
    LevelSums own_sums(const LevelSums& all) const;
  };
  const Member& member(size_t place) const { return members_[place]; }

 private:
  explicit SharedStarts(PegProblem problem) : problem_(std::move(problem)) {}

  PegProblem problem_;
  std::vector<Position> starts_;
  std::vector<Member> members_;
};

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
