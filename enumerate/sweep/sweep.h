// The sweep: from some root positions, one level at a time, in any store and with any kind of value.
//
// Every sweep goes through this one loop. It runs the balance check on each level, saves it, starts to prune
// once levels are large, reports progress, and asks its SizeEstimate whether the job can finish.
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

// How large a sweep will grow in its store.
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

class Sweep {
 public:
  // Goes on from what the store has saved, or else starts from the roots.
  Sweep(const SweepContext& context, Endpoints endpoints, const SweepOptions& options);

  int depth() const { return static_cast<int>(sums().size()) - 1; }
  const std::vector<LevelSums>& sums() const { return state_.sums; }
  const Forecast& forecast() const { return size_.forecast(); }
  std::optional<int> resumed_from() const { return resumed_from_; }

  // Throws InputError if the level was freed, which only a work folder that has lost files can cause.
  const StoredLevel& level(int depth) const { return *held(depth); }

  // `within` is a sweep from the other end that has kept its levels. A new position is then kept only if
  // `within` has reached its complement.
  void advance_until(absl::FunctionRef<bool()> done, const Sweep* within = nullptr);
  void advance_to(int last, const Sweep* within = nullptr) {
    advance_until([&] { return depth() >= last; }, within);
  }

  // For a sweep from the start: advances to level `last`, or until no position is left. Returns the sum of
  // the goals' values, which for counts is the number of solutions, or zero if their level was not reached.
  Count advance_and_sum_goals(int last);

  // Zero if the games ended before that level.
  Count count_at(int depth, const AnyPosition& position, int start_index = 0) const;

  // Names the sweep that this one is to meet, for the estimate of their size.
  void pair_with(const Sweep& other) { size_.pair_with(&other.size_); }

  void report(double fraction_of_next_level) const;

  // Frees every level, and saves what the sweep has found.
  void conclude(const std::optional<Count>& solutions = std::nullopt);
  const std::optional<Count>& solutions() const { return state_.solutions; }

 private:
  StoredLevel* held(int depth) const;
  void add(NewLevel made);

  SweepContext context_;
  Endpoints endpoints_;
  SweepOptions options_;
  SizeEstimate size_;
  SweepState state_;
  std::optional<int> resumed_from_;
  std::optional<std::unique_ptr<Pruner>> pruner_;  // Empty until one has been looked for.
};

// Two sweeps that go toward each other.
class Meeting {
 public:
  struct Options {
    ValueKind forward;
    ValueKind backward;
    bool keep_levels = false;
    std::vector<AnyPosition> starts;  // The start and its images, if the store's symmetries move it.
  };

  // The goals include each other's images under the store's symmetries, and lie a jump or more away.
  Meeting(const SweepContext& context, const std::vector<AnyPosition>& goals, const Options& options);

  int jumps() const { return context_.problem->jumps_to_goal(); }
  bool one_sweep() const { return !backward_; }
  Sweep& forward() { return *forward_; }
  Sweep& backward() { return backward_ ? *backward_ : *forward_; }
  const Endpoints& backward_endpoints() const { return from_goals_; }

  // Brings the sweeps to one jump apart, or a single sweep to the middle.
  void approach();

  // After `approach`, with counts: the sequences from the start to the goals. The level at which the sweeps
  // meet need not be stored.
  Count count_sequences();

  // Frees the levels of both.
  void conclude(const std::optional<Count>& solutions = std::nullopt);

 private:
  SweepContext context_;
  Options options_;
  Endpoints from_goals_;
  std::unique_ptr<Sweep> forward_;
  std::unique_ptr<Sweep> backward_;
};

}  // namespace pegs
