// How large a sweep will grow in its store, and whether to refuse it or move it to another store.
//
// It applies fitted factors to a Forecast. A refusal goes by a low estimate, so that a job that could finish
// is not refused; the memory that a message asks for goes by a high one, so that it is enough.
#include <fmt/format.h>

#include <algorithm>

#include "enumerate/sweep/sweep.h"

namespace pegs {
namespace {

// For the low estimate: fractions of the store's usual bytes for a position, and of the levels that it holds.
constexpr double kLeastBytes = 0.6;
constexpr double kLeastLevelsHeld = 0.9;

// The fraction of a sweep that pruning leaves, at least and usually. Most pruning comes after the levels that
// the forecast has seen.
constexpr double kLeastUnpruned = 0.2;
constexpr double kUsuallyUnpruned = 0.5;

// The factor by which a forecast may be wrong, on the catalogue's boards.
constexpr double kForecastError = 2;
constexpr double kLeastLevelToSwitch = 10'000;  // A forecast from smaller levels can be far too high.

LevelBounds bounds_along(const Problem& problem, const Endpoints& endpoints) {
  LevelBounds bounds = problem->level_bounds();
  if (endpoints.backward) {
    bounds.most_positions.resize(problem->jumps_to_goal() + 1);
    std::ranges::reverse(bounds.most_positions);
  }
  return bounds;
}

}  // namespace

LevelsTooLarge::LevelsTooLarge(const MemoryBudget& budget, std::optional<double> bytes, bool in_blocks)
    : LimitReached(OutOfMemory(budget, bytes)), in_blocks_(in_blocks), limit_(budget.limit()) {}

LimitReached LevelsTooLarge::with_advice(bool takes_folder, bool takes_depth) const {
  Message message = advice();
  if (takes_folder && in_blocks_) {
    const bool too_small_even_so = limit_ < u64{32} << 20;
    message += ", give " + option("work_folder", "DIR") +
               (too_small_even_so ? " with " + option("memory", "32M") : "");
  }
  return LimitReached{
      kind(), cause(),
      message + ", or try " + (takes_depth ? option("depth", "N") + " or " : "") + "a smaller position"};
}

double likely_bytes(const Forecast& forecast, const Capacity& capacity, bool keep_levels) {
  return capacity.bytes_each *
         (keep_levels ? forecast.likely_total() : capacity.levels_held * forecast.likely_widest());
}

SizeEstimate::SizeEstimate(const SweepContext& context, const Endpoints& endpoints,
                           const SweepOptions& options)
    : context_(context),
      options_(options),
      prunes_(!endpoints.targets.empty()),
      forecast_(bounds_along(context.problem, endpoints), context.store.traits().merged, options.depth) {}

void SizeEstimate::add_level(const LevelSums& sums) {
  last_level_ = static_cast<double>(sums.positions) / context_.store.traits().merged;
  forecast_.add_level(last_level_);
}

bool SizeEstimate::is_too_large() const {
  if (!forecast_.is_reliable()) return false;
  const Capacity space = capacity();
  const double positions =
      options_.keep_levels ? forecast_.total() : kLeastLevelsHeld * space.levels_held * forecast_.widest();
  return positions * (prunes_ ? kLeastUnpruned : 1) * kLeastBytes * space.bytes_each >
         space.bytes * space.processes;
}

void SizeEstimate::require_feasible() {
  const Store::Traits& traits = context_.store.traits();
  if (!prunes_ && forecast_.sample_if_uneven(context_.problem, context_.run))
    require_feasible_time(context_.problem, forecast_, context_.run);
  const SizeEstimate& partner = partner_ == nullptr ? *this : *partner_;
  if (is_too_large() && partner.is_too_large()) refuse();
  if (!traits.outgrown_at || last_level_ < kLeastLevelToSwitch) return;
  const double to_come = std::min(forecast_.early_to_come(), partner.forecast_.early_to_come());
  if (to_come * (prunes_ ? kUsuallyUnpruned : 1) > *traits.outgrown_at) throw StoreOutgrown();
}

void SizeEstimate::refuse() const {
  if (context_.store.traits().outgrown_at) throw StoreOutgrown();
  const Capacity space = capacity();
  const double bytes =
      kForecastError * (likely_bytes() + (partner_ == nullptr ? 0 : partner_->likely_bytes()));
  if (space.place == Capacity::Place::kDisk) {
    throw LimitReached(
        LimitKind::kDisk,
        fmt::format("by its forecast the job needs up to {} of disk, and the work folder has room for {}",
                    describe_need(std::max(bytes, space.bytes)), describe_bytes(space.bytes)));
  }
  // No figure is given if levels are kept, since later work needs more, or if they grow unevenly, as with
  // frogs.
  const bool has_forecast =
      forecast_.is_reliable() && !options_.keep_levels && context_.problem->level_bounds().grows_evenly;
  const double overhead = (16 + 4.0 * context_.run.threads()) * (1 << 20);
  throw LevelsTooLarge(context_.run.budget(),
                       has_forecast ? std::optional(bytes / space.processes + overhead) : std::nullopt,
                       space.place == Capacity::Place::kBlocksInMemory);
}

}  // namespace pegs
