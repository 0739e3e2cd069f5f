// Chooses where a problem's levels live, and keeps what successive counts can share.
#pragma once

#include <memory>

#include "enumerate/core/forecast.h"
#include "enumerate/core/run.h"
#include "enumerate/questions/result.h"
#include "enumerate/sweep/blocks/split.h"
#include "enumerate/sweep/store.h"

namespace pegs {

class Peers;
class WorkFolder;

namespace blocks {
class ChunkPool;
class Plan;
}  // namespace blocks

// What the user has asked of the store. Each of these settles it as one of blocks.
struct StoreWishes {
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

  StoreChoice(Run& run, const StoreWishes& wishes);
  StoreChoice(const StoreChoice&) = delete;
  StoreChoice& operator=(const StoreChoice&) = delete;
  ~StoreChoice();

  // This object must outlive the store.
  Chosen store_for(const Problem& problem, const CountOptions& options);

 private:
  const blocks::Plan* plan_for(const PegProblem& problem, const CountOptions& options);

  Run& run_;
  StoreWishes wishes_;
  std::unique_ptr<Peers> alone_;
  std::unique_ptr<blocks::ChunkPool> pool_;
  std::vector<std::unique_ptr<blocks::Plan>> plans_;
};

// Sweeps in a hash map until a level stores this many positions, or the job is over.
Forecast probe(const Problem& problem, const CountOptions& options, double positions, Run& run);

}  // namespace pegs
