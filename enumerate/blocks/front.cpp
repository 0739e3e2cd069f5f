#include "enumerate/blocks/front.h"

#include "enumerate/feasibility.h"

namespace pegs::blocks {

Front::Front(Sweeper& sweeper, const PegProblem& problem, const std::vector<Position>& seeds, const Options& options)
    : sweeper_(sweeper), options_(options), forecast_(problem, sweeper.plan().merged(), options.depth) {
  levels_.push_back(sweeper.seed(seeds, options.cells));
  record_level();
}

void Front::record_level() {
  forecast_.add_level(static_cast<double>(level().sums.positions) / sweeper_.plan().merged());
}

void Front::advance(const Sieve* instead) {
  Run& run = sweeper_.run();
  if (forecast_.settled()) {
    // The least that a position takes in the widest levels of the boards measured.
    const double bytes_each = options_.cells == Cells::kCounts ? 3.5 : 0.4;
    const double held = options_.keep_levels ? forecast_.total() : 1.8 * forecast_.widest();
    const double pruned = options_.sieve == nullptr ? 1 : 0.2;  // Pruning bites late, past the forecast.
    require_feasible_memory(held * bytes_each * pruned, forecast_, run);
  }
  const auto report = [&](double part) { run.report(options_.stage, forecast_.fraction_done(part)); };
  levels_.push_back(sweeper_.advance(level(), instead != nullptr ? instead : options_.sieve, report));
  if (!options_.keep_levels) levels_.pop_front();
  ++depth_;
  record_level();
}

void Front::retreat() {
  levels_.pop_back();
  --depth_;
}

}  // namespace pegs::blocks
