// A profile: a workload, the strategies that take turns at it, and what was measured.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "enumerate/memo/registry.h"
#include "library/request/caller.h"
#include "library/request/job.h"

namespace pegs::library {

// One run.
struct Sample {
  std::string stopped;  // The limit that it reached, if any. Nothing else is set then.
  std::string answer;
  SearchCosts costs;
  u64 peak_bytes = 0;
  u64 page_faults = 0;
  std::map<std::string, u64> hardware;
};

struct Range {
  double least = 0, median = 0, most = 0;
};

struct Trial {
  std::string label;
  std::string memo;
  int threads = 1;
  u64 cache_bytes = kDefaultCacheBytes;

  std::string left_out;  // Why it was skipped or stopped.
  std::vector<Sample> samples;
  std::vector<Lookups> lookups;  // By depth, from one more run that is not timed.

  Range seconds(double SearchCosts::*phase) const;
  Range search_seconds() const { return seconds(&SearchCosts::search_seconds); }
  Range seconds_with_set_up() const;
  Lookups all_lookups() const;
  const Sample& typical() const;  // The one with the median search time.
};

struct Experiment {
  Workload workload = Workload::kFirst;
  bool symmetry = false;
  JumpOrder order = JumpOrder::kCompass;
  std::optional<int> depth;
  std::vector<Trial> trials;
  std::string answer;

  bool counts() const { return workload == Workload::kDepth || workload == Workload::kCount; }
  std::string title() const;
};

std::string_view workload_name(Workload workload);

// Says which strategy won, with and without set-up, and whether by more than the noise.
std::string verdict(const Experiment& experiment);

// In a process of its own, if the caller can provide one. Throws Interrupted.
Sample run_sample(const Problem& problem, const Experiment& experiment, const Trial& trial,
                  const Resources& limits, bool count_lookups, Caller& caller);

std::string profile_text(const std::vector<Experiment>& experiments, Format format, bool by_level);
std::string profile_json(const Job& job, const std::vector<Experiment>& experiments, bool one_line);
std::string profile_svg(const Job& job, const std::vector<Experiment>& experiments);

}  // namespace pegs::library
