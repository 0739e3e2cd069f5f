// Which strategy was fastest, and how sure the runs can be of that.
//
// The strategies take turns, so two runs of one round met the same machine. Each round gives a ratio of their
// times, and the interval is Student's for the mean of those ratios' logarithms.
//
// Any strategy may come out best, so the risk of a wrong interval is divided among all the pairs
// (Bonferroni). A race that goes on until it is decided has several chances to find a lead that is not there,
// so it is judged only after the rounds in kLooks, and the look after n rounds takes 1/n of the risk.
#pragma once

#include "bench/profile/experiment.h"

namespace pegs::command {

inline constexpr double kRisk = 0.04;  // That any interval of a race is wrong.
inline constexpr double kTieMargin = 1.1;
inline constexpr std::array kLooks{3, 4, 6, 10, 16, 25, 40, 64};  // Their reciprocals add up to less than 1.

// Fills in each finisher's `ratio_to_best`, and any speed-up.
void rank(Experiment& experiment, bool in_looks);

// The fraction of their time that the runs spent waiting for a core, if it is enough to matter.
std::optional<double> fraction_lost_to_load(const Experiment& experiment);

}  // namespace pegs::command
