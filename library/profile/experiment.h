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

// In place of a memo's name: the sweep, which is the baseline of every count and gives the right answer.
inline constexpr std::string_view kSweepName = "sweep";

// One run.
struct Sample {
  std::string
      stopped;  // The limit that it reached, if any. It then has only the nodes and the search's time.
  std::string answer;
  SearchCosts costs;
  u64 peak_bytes = 0;
  u64 page_faults = 0;
  std::map<std::string, u64> hardware;
  std::string tree_nodes;  // From the sweep: those of a search with no memo.
};

struct Range {
  double least = 0, median = 0, most = 0;
};

// How far a run came before it was stopped.
struct Unfinished {
  u64 nodes = 0;
  double seconds = 0;
  std::string nodes_needed;        // If they are known exactly.
  std::optional<double> estimate;  // Seconds, at the rate so far.
  bool at_least = false;           // A memo that forgets may take any time longer.
};

struct Trial {
  std::string label;
  std::string memo;
  int threads = 1;
  std::optional<u64> cache_bytes;

  std::string left_out;  // Why it was skipped or stopped.
  std::optional<Unfinished> unfinished;
  std::vector<Sample> samples;
  std::optional<SearchCosts> untimed;          // From one more run, which explains the others.
  std::optional<double> speed_up, efficiency;  // Against the same strategy on the fewest threads.

  bool is_sweep() const { return memo == kSweepName; }
  bool finished() const { return left_out.empty(); }
  Range seconds(double SearchCosts::*phase) const;
  Range search_seconds() const { return seconds(&SearchCosts::search_seconds); }
  Range seconds_with_set_up() const;
  std::optional<Lookups> all_lookups() const;
  const Sample& typical() const;  // The one with the median search time.

  // For a trial that was stopped: how far it came, with any estimate.
  std::string headway_in_words() const;
};

struct Experiment {
  Workload workload = Workload::kFirst;
  bool symmetry = false;
  JumpOrder order = JumpOrder::kCompass;
  std::optional<int> depth;
  std::vector<Trial> trials;
  std::string answer;

  bool counts() const { return workload == Workload::kDepth || workload == Workload::kCount; }
  std::vector<const Trial*> finishers() const;  // Without the sweep.
  std::string title(bool with_depth = true, bool with_symmetry = true) const;
};

// One workload's experiments: one for each depth, with symmetry on or off.
struct Study {
  std::vector<Experiment> experiments;
  bool by_depth = false, by_symmetry = false, by_cache = false, by_threads = false;  // What varies.

  std::string title() const;
};

std::string_view workload_name(Workload workload);

// Fills in the trials. Throws CheckFailed if two answers differ.
void conduct(const Problem& problem, Experiment& experiment, int repeat, const Resources& limits,
             Caller& caller);

// In a process of its own, if the caller can provide one. Throws Interrupted.
Sample run_sample(const Problem& problem, const Experiment& experiment, const Trial& trial,
                  const Resources& limits, bool explain, Caller& caller);

}  // namespace pegs::library
