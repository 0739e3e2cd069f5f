// The stores. Everything that is passed by reference to these functions must outlive the store.
#pragma once

#include "enumerate/sweep/blocks/kernel.h"
#include "enumerate/sweep/blocks/plan.h"
#include "enumerate/sweep/folder/checkpoint.h"
#include "enumerate/sweep/store.h"
#include "enumerate/sweep/stores/chunks.h"

namespace pegs {

struct HashSetup {
  Merge symmetries;
  bool stores_one_image;  // If not, the symmetries only serve to count orbits.
  u64 prune_from = 0;
  std::optional<double> outgrown_at;
};

// A hash map of positions. It takes any problem, but each jump costs a probe, so on a dense board it is about
// a hundred times slower than blocks.
std::unique_ptr<Store> hash_store(const Problem& problem, const HashSetup& setup, Run& run);

namespace blocks {

struct BlockSetup {
  const Plan& plan;
  Kernel kernel;
  Peers& peers;
  Run& run;
  std::optional<StartLayout> start_layout;  // Only for counts, in one process's memory.
};

// Each process keeps the blocks that it built.
std::unique_ptr<Store> memory_store(const BlockSetup& setup, ChunkPool& pool);

// The levels are files in the folder, whose names start with `name`.
std::unique_ptr<Store> disk_store(const BlockSetup& setup, const WorkFolder& folder, std::string name);

}  // namespace blocks
}  // namespace pegs
