#include "enumerate/questions/store_choice.h"

#include <cmath>

#include "enumerate/core/feasibility.h"
#include "enumerate/sweep/folder/job.h"
#include "enumerate/sweep/stores/block_store.h"
#include "enumerate/sweep/stores/stores.h"
#include "enumerate/sweep/sweep.h"

namespace pegs {
namespace {

Merge symmetries_for(const CountOptions& options) {
  const bool walks_back = options.question == Question::kWinning || options.question == Question::kMoves;
  return walks_back ? Merge::kFixingStartAndGoal : Merge::kFixingStart;
}

constexpr int kMostHolesAlwaysInBlocks = 33;  // Up to here, blocks are never slow.

// The number of stored positions at which the two stores take the same time, fitted to random starts on
// boards of 28 to 49 holes. More directions make a position slower in the hash map, and marks are cheaper in
// blocks.
double break_even(const Board& board, Question question) {
  const double directions = static_cast<double>(steps(board.lattice()).size()) / 4;
  return std::exp2(board.size() * 0.375 + 5) / directions / directions /
         (question == Question::kPositions ? 2 : 1);
}

}  // namespace

StoreChoice::StoreChoice(Run& run, const StoreOptions& store_options)
    : run_(run),
      store_options_(store_options),
      alone_(std::make_unique<OneProcess>()),
      pool_(std::make_unique<blocks::ChunkPool>(run.budget())) {}

StoreChoice::~StoreChoice() = default;

void StoreChoice::with_store(const Problem& problem, const CountOptions& options,
                             absl::FunctionRef<void(Chosen)> sweep) {
  with_store(problem, options, symmetries_for(options), sweep);
}

void StoreChoice::with_store(const Problem& problem, const CountOptions& options, Merge merge,
                             absl::FunctionRef<void(Chosen)> sweep) {
  const blocks::Tuning tuning = store_options_.tuning.value_or(blocks::Tuning());
  // A position costs about five times as much in a hash map as in a small level of blocks, so pruning starts
  // sooner.
  const HashSetup hashed{merge, options.symmetry, tuning.prune_from / 5};
  const bool needs_blocks = store_options_.folder != nullptr || store_options_.peers != nullptr;
  const PegProblem* pegs = problem->as_pegs();
  if (pegs == nullptr || options.method == Method::kSparse) return sweep({hash_store(problem, hashed, run_)});

  const blocks::Kernel kernel = blocks::choose_kernel(options.kernel);
  if (options.method == Method::kAuto && !needs_blocks && !store_options_.tuning && !options.kernel &&
      pegs->board.size() > kMostHolesAlwaysInBlocks && may_fit_blocks(pegs->board, tuning)) {
    HashSetup trial = hashed;
    trial.outgrown_at = break_even(pegs->board, options.question);
    try {
      return sweep({hash_store(problem, trial, run_)});
    } catch (const StoreOutgrown&) {
      run_.check();
    } catch (const OutOfMemory&) {
      run_.check();
    }
  }
  const blocks::Plan* plan = plan_for(*pegs, merge, options);
  if (plan == nullptr && needs_blocks)
    throw InputError("this board is too large for blocks under that split");
  if (plan == nullptr) return sweep({hash_store(problem, hashed, run_)});
  const blocks::BlockSetup setup{*plan, kernel,
                                 store_options_.peers == nullptr ? *alone_ : *store_options_.peers, run_};
  sweep({store_options_.folder == nullptr ? memory_store(setup, *pool_)
                                          : disk_store(setup, *store_options_.folder, name_in_folder(*pegs)),
         std::string(kernel.name)});
}

std::optional<StoreChoice::Chosen> StoreChoice::shared_store(const SharedStarts& shared,
                                                             const CountOptions& options) {
  if (store_options_.folder != nullptr || store_options_.peers != nullptr ||
      options.method == Method::kSparse)
    return std::nullopt;
  const blocks::Plan* plan = plan_for(shared.problem(), SharedStarts::kMerge, options);
  if (plan == nullptr) return std::nullopt;
  const blocks::Kernel kernel = blocks::choose_kernel(options.kernel);
  auto store = memory_store(
      {*plan, kernel, *alone_, run_, blocks::StartLayout(shared.starts(), plan->group())}, *pool_);
  const double widest =
      std::ranges::max(Problem(shared.problem())->level_bounds().most_positions) / plan->merged();
  const Capacity capacity = store->capacity(ValueKind::kCounts);
  if (capacity.levels_held * widest * capacity.bytes_each > capacity.bytes) return std::nullopt;
  return Chosen{std::move(store), std::string(kernel.name)};
}

// Null if the board is too large for blocks.
const blocks::Plan* StoreChoice::plan_for(const PegProblem& problem, Merge merge,
                                          const CountOptions& options) {
  const Group group = problem.group(merge);
  const int merged = options.symmetry ? static_cast<int>(group.size()) : 1;
  blocks::Tuning tuning = store_options_.tuning.value_or(blocks::Tuning());
  std::optional<blocks::Split> split;
  if (const auto saved =
          store_options_.folder == nullptr
              ? std::nullopt
              : blocks::saved_layout(*store_options_.folder, name_in_folder(problem), problem.board, group)) {
    split = saved->split;
    tuning.lanes_per_row = saved->lanes_per_row;
    tuning.digit_bits = saved->digit_bits;
  }
  if (store_options_.folder != nullptr)
    plans_.clear();  // Each start's checkpoint may have a split of its own.
  for (const auto& plan : plans_) {
    if (plan->board() == problem.board && plan->group() == group && plan->merged() == merged)
      return plan.get();
  }
  if (!split) split = blocks::choose_split(problem.board, group, tuning);
  if (!split) return nullptr;
  return plans_
      .emplace_back(
          std::make_unique<blocks::Plan>(problem.board, group, options.symmetry, *split, tuning, run_))
      .get();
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
