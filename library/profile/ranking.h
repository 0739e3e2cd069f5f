// Which strategy was fastest, and how sure the runs can be of that.
//
// The strategies take turns, so two runs of one round met the same machine. Each round gives a ratio of their
// times, and the interval is Student's for the mean of those ratios' logarithms.
#pragma once

#include <span>

#include "library/profile/experiment.h"

namespace pegs::library {

inline constexpr int kConfidencePercent = 98;

// Of the first times to the second, round by round.
Ratio ratio_of(std::span<const double> times, std::span<const double> others);

// Fills in each finisher's `ratio_to_best`, and any speed-up.
void rank(Experiment& experiment);

// The finishers, fastest first.
std::vector<const Trial*> by_rank(const Experiment& experiment);

// The fraction of their time that the runs spent waiting for a core, if it is enough to matter.
std::optional<double> fraction_lost_to_load(const Experiment& experiment);

}  // namespace pegs::library
