// The ways to write a profile.
#pragma once

#include "library/profile/experiment.h"

namespace pegs::library {

inline constexpr std::array kHardware{"cycles", "instructions", "cache_misses", "branch_misses"};

// A figure that says why a strategy did as it did. The name is the same in JSON and CSV.
struct Reason {
  enum class Kind { kCount, kNumber, kShare };

  const char* name;
  const char* title;
  Kind kind;
  std::optional<double> value;  // Empty if the strategy has no such figure.

  std::string exact() const;
  std::string readable() const;
};

// Always the same ones, in the same order.
std::vector<Reason> reasons(const Experiment& experiment, const Trial& trial);

// Says which strategy won, with and without set-up, whether by more than the noise, and why.
std::string verdict(const Experiment& experiment);

bool has_hardware_counters(const std::vector<Study>& studies);

std::string profile_text(const std::vector<Study>& studies, Format format, bool by_level);
std::string profile_csv(const std::vector<Study>& studies, bool by_level);
std::string profile_json(const Job& job, const std::vector<Study>& studies, bool one_line);
std::string profile_svg(const Job& job, const std::vector<Study>& studies);

}  // namespace pegs::library
