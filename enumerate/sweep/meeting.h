// A meet-in-the-middle search: two sweeps, one from the start and one from the goals.
//
// The positions that both reach are those that solutions pass through. Each sweep goes about halfway, and
// prunes what cannot reach the other's roots. When the goal is the start's complement, one sweep serves as
// both.
#pragma once

#include "enumerate/sweep/sweep.h"

namespace pegs {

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
