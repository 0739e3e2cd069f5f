// The stores. Everything that is passed by reference to these functions must outlive the store.
#pragma once

#include "enumerate/pagoda/pagodas.h"
#include "enumerate/sweep/blocks/board_tables.h"
#include "enumerate/sweep/blocks/kernel.h"
#include "enumerate/sweep/folder/formats.h"
#include "enumerate/sweep/store.h"

namespace pegs {

// The pagoda functions that a store prunes with. Each try solves one linear program.
inline std::vector<PagodaBound> pagoda_bounds(const Board& board, const Group& group,
                                              const Endpoints& endpoints, size_t most_tries, Run& run) {
  const auto as_pegs = [](const std::vector<AnyPosition>& given) {
    std::vector<Position> positions(given.size());
    std::ranges::transform(given, positions.begin(),
                           [](const AnyPosition& one) { return std::get<Position>(one); });
    return positions;
  };
  const std::vector<Position> roots = as_pegs(endpoints.roots);
  const std::vector<Position> targets = as_pegs(endpoints.targets);
  const int jumps = (roots.front().size() - targets.front().size()) / 2 - 1;  // Where most can be saved.
  return pruning_pagodas(board, group, roots, targets, jumps, run, most_tries);
}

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
  const BoardTables& tables;
  Kernel kernel;
  Communicator& ranks;
  Run& run;
  std::optional<StartLayout> start_layout;  // Only for counts, in one process's memory.
};

// Stores in memory that share a pool reuse each other's memory.
class ChunkPool;
std::shared_ptr<ChunkPool> chunk_pool(MemoryBudget& budget);

// Each process keeps the blocks that it built.
std::unique_ptr<Store> memory_store(const BlockSetup& setup, std::shared_ptr<ChunkPool> pool);

// The levels are files in the folder, whose names start with `name`.
std::unique_ptr<Store> disk_store(const BlockSetup& setup, const WorkFolder& folder, std::string name);

}  // namespace blocks
}  // namespace pegs
