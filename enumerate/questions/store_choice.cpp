#include "enumerate/questions/store_choice.h"

#include <algorithm>
#include <cmath>

#include "enumerate/sweep/blocks/kernel.h"
#include "enumerate/sweep/stores/block_store.h"
#include "enumerate/sweep/sweep.h"

namespace pegs {
namespace {

constexpr int kMostHolesAlwaysInBlocks = 33;  // Up to here, blocks are never slow.

// The number of stored positions at which the two stores take the same time, fitted to random starts on
// boards of 28 to 49 holes. More directions make a position slower in the hash map, and marks are cheaper
// in blocks.
double break_even(const Board& board, Question question) {
  const double density = static_cast<double>(directions(board.lattice()).size()) / 4;
  return std::exp2(board.size() * 0.375 + 5) / density / density / (question == Question::kPositions ? 2 : 1);
}

}  // namespace

void StoreChoice::with_store(const Problem& problem, const CountOptions& options, Merge merge,
                             absl::FunctionRef<void(std::unique_ptr<Store>)> sweep) {
  const blocks::Tuning tuning = store_options_.tuning.value_or(blocks::Tuning());
  // A position costs about five times as much in a hash map as in a small level of blocks, so pruning starts
  // sooner.
  const HashSetup hashed{merge, options.symmetry, tuning.prune_from / 5};
  const bool needs_blocks = store_options_.needs_blocks();
  const PegProblem* pegs = problem->as_pegs();
  if (pegs == nullptr || options.method == Method::kSparse) return sweep(hash_store(problem, hashed, run_));

  const blocks::Kernel kernel = blocks::choose_kernel(options.kernel);
  if (options.method == Method::kAuto && !needs_blocks && !store_options_.tuning && !options.kernel &&
      pegs->board.size() > kMostHolesAlwaysInBlocks && may_fit_blocks(pegs->board, tuning)) {
    HashSetup trial = hashed;
    trial.outgrown_at = break_even(pegs->board, options.question);
    try {
      return sweep(hash_store(problem, trial, run_));
    } catch (const StoreOutgrown&) {
      run_.check();
    } catch (const OutOfMemory&) {
      run_.check();
    }
  }
  const blocks::BoardTables* tables = tables_for(*pegs, merge, options);
  if (tables == nullptr && needs_blocks)
    throw InputError("this board is too large for blocks under that split");
  if (tables == nullptr) return sweep(hash_store(problem, hashed, run_));
  const blocks::BlockSetup setup{*tables, kernel,
                                 store_options_.ranks == nullptr ? alone_ : *store_options_.ranks, run_};
  sweep(store_options_.folder == nullptr ? memory_store(setup, pool_)
                                         : disk_store(setup, *store_options_.folder, name_in_folder(*pegs)));
}

std::unique_ptr<Store> StoreChoice::shared_store(const SharedStarts& shared, const CountOptions& options) {
  if (options.method == Method::kSparse) return nullptr;
  const blocks::BoardTables* tables = tables_for(shared.problem(), SharedStarts::kMerge, options);
  if (tables == nullptr) return nullptr;
  const blocks::Kernel kernel = blocks::choose_kernel(options.kernel);
  auto store = memory_store(
      {*tables, kernel, alone_, run_, blocks::StartLayout(shared.starts(), tables->group())}, pool_);
  const double widest =
      std::ranges::max(Problem(shared.problem())->level_bounds().most_positions) / tables->merged();
  const Capacity capacity = store->capacity(ValueKind::kCounts);
  if (capacity.levels_held * widest * capacity.bytes_each > capacity.bytes) return nullptr;
  return store;
}

// Null if the board is too large for blocks.
const blocks::BoardTables* StoreChoice::tables_for(const PegProblem& problem, Merge merge,
                                                   const CountOptions& options) {
  const Group group = problem.group(merge);
  const int merged = options.symmetry ? static_cast<int>(group.size()) : 1;
  blocks::Tuning tuning = store_options_.tuning.value_or(blocks::Tuning());
  std::optional<blocks::Split> split;
  if (store_options_.folder != nullptr) {
    all_tables_.clear();  // Each start's checkpoint may have a split of its own.
    if (const auto saved =
            blocks::saved_layout(*store_options_.folder, name_in_folder(problem), problem.board, group)) {
      split = saved->split;
      tuning.lanes_per_row = saved->lanes_per_row;
      tuning.digit_bits = saved->digit_bits;
    }
  }
  for (const blocks::BoardTables& tables : all_tables_) {
    if (tables.board() == problem.board && tables.group() == group && tables.merged() == merged)
      return &tables;
  }
  if (!split) split = blocks::choose_split(problem.board, group, tuning);
  if (!split) return nullptr;
  return &all_tables_.emplace_back(problem.board, group, options.symmetry, *split, tuning, run_);
}

double likely_count_bytes(const Problem& problem, const Forecast& forecast, Run& run) {
  using blocks::BlockStore;
  const Capacity capacity =
      problem->as_pegs() != nullptr && blocks::may_fit_blocks(problem->board(), {})
          ? Capacity{.bytes_each = BlockStore::kBytesForACount, .levels_held = BlockStore::kLevelsHeld}
          : hash_store(problem, {Merge::kFixingStart, true}, run)->capacity(ValueKind::kCounts);
  return likely_bytes(forecast, capacity, false);
}

}  // namespace pegs
