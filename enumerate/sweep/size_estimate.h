// How large a sweep will grow in its store, and whether to refuse it or move it to another store.
//
// It applies fitted factors to a Forecast. A refusal goes by a low estimate, so that a job that could finish
// is not refused; the memory that a message asks for goes by a high one, so that it is enough.
#pragma once

#include "enumerate/core/forecast.h"
#include "enumerate/sweep/store.h"

namespace pegs {

// A sweep's levels do not fit. The message has only advice that serves every command.
class LevelsTooLarge : public LimitReached {
 public:
  // `bytes` is likely to be enough, if that is known.
  LevelsTooLarge(const MemoryBudget& budget, std::optional<double> bytes, bool in_blocks);

  // For a count, which may also take a work folder or a depth.
  LimitReached with_advice(bool takes_folder, bool takes_depth) const;

 private:
  bool in_blocks_;
  u64 limit_;
};

// The most that a sweep is likely to hold at once.
double likely_bytes(const Forecast& forecast, const Capacity& capacity, bool keep_levels);

class SizeEstimate {
 public:
  SizeEstimate(const SweepContext& context, const Endpoints& endpoints, const SweepOptions& options);

  const Forecast& forecast() const { return forecast_; }

  // Takes each level in turn.
  void add_level(const LevelSums& sums);
  double stored_in_last_level() const { return last_level_; }

  // Either of two sweeps that meet can go most of the way, so one is refused only if both are too large.
  void pair_with(const SizeEstimate* other) { partner_ = other; }

  // Throws LimitReached if the sweep cannot finish, or StoreOutgrown if another store would be better.
  void require_feasible();

  // The same, for a sweep that is known not to fit.
  [[noreturn]] void refuse() const;

 private:
  Capacity capacity() const { return context_.store.capacity(options_.value_kind); }
  double likely_bytes() const { return pegs::likely_bytes(forecast_, capacity(), options_.keep_levels); }
  bool is_too_large() const;

  SweepContext context_;
  SweepOptions options_;
  bool prunes_;
  Forecast forecast_;
  double last_level_ = 0;
  const SizeEstimate* partner_ = nullptr;
};

}  // namespace pegs
