// A sweep under way from some seeds: its latest level, its progress, and whether it can ever finish.
#pragma once

#include <deque>

#include "enumerate/blocks/sweeper.h"
#include "enumerate/core/forecast.h"

namespace pegs::blocks {

class Front {
 public:
  struct Options {
    Cells cells = Cells::kCounts;
    std::optional<int> depth;  // How far it is expected to go.
    bool keep_levels = false;
    const Sieve* sieve = nullptr;
    std::string_view stage = "sweep";
  };

  Front(Sweeper& sweeper, const PegProblem& problem, const std::vector<Position>& seeds, const Options& options);

  int depth() const { return depth_; }
  const SweptLevel& level() const { return levels_.back(); }

  // Throws LimitReached as soon as it is plain that the widest levels will not fit.
  void advance(const Sieve* instead = nullptr);

  // Goes back to the level before, which must have been kept.
  void retreat();

 private:
  void record_level();

  Sweeper& sweeper_;
  Options options_;
  Forecast forecast_;
  std::deque<SweptLevel> levels_;
  int depth_ = 0;
};

}  // namespace pegs::blocks
