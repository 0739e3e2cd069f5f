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
  std::string stopped;  // The limit that it reached, if any. It then has only its nodes and its times so far.
  bool out_of_time = false;
  bool solved = false;  // For one solution.
  std::string answer;
  SearchCosts costs;
  double queued_seconds = 0;      // Its threads' waits for a core.
  std::optional<u64> peak_bytes;  // If it had a process to itself.
  u64 page_faults = 0;
  std::map<std::string, u64> hardware;
  std::string tree_nodes;  // From the sweep: those of a search with no memo.

  double wall_seconds() const { return costs.set_up_seconds + costs.search_seconds; }
};

struct TimePart {
  const char* name;  // In JSON and CSV.
  const char* title;
  const char* words;  // In a sentence.
  const char* meaning;
};

inline constexpr std::array<TimePart, 6> kTimeParts{{
    {"set_up", "set-up", "set-up", "Making the empty memo."},
    {"marking", "marking", "a first pass that marks every position",
     "A bitfield's first search, which marks every position so that each gets a place in an array of "
     "counts."},
    {"look_ups", "look-ups", "look-ups", "Asking the memo whether it knows a position."},
    {"stores", "stores", "stores",
     "Adding finished positions to the memo, with any growth that a table does while it adds one."},
    {"growth", "growth", "growth", "Stopping every thread to move the entries to a larger table."},
    {"search", "search", "the search's own work",
     "The rest: making jumps, merging mirror images, and threads that wait for work. When one solution is "
     "sought, it includes the look-ups and the stores."},
}};
inline constexpr size_t kSearchPart = 5;
using TimeSplit = std::array<double, kTimeParts.size()>;

struct Ratio {
  double estimate = 1;
  std::optional<std::pair<double, double>> interval = {};  // From two runs on.

  bool is_tie() const { return !interval || interval->first <= 1; }
};

struct Range {
  double least = 0, median = 0, most = 0;
};

// How far a run came before it was stopped.
struct Unfinished {
  u64 nodes = 0;
  double seconds = 0;  // Of the search.
  double set_up_seconds = 0;
  bool by_time = false;
  std::string nodes_needed;        // If they are known exactly.
  std::optional<double> estimate;  // Seconds, at the rate so far.
  bool at_least = false;           // A memo that forgets may take any time longer.
};

struct Trial {
  std::string label;  // The name, with any size of cache and number of threads.
  std::string name;   // The memo's, with a number if it is in the race twice.
  std::string memo;
  int threads = 1;
  std::optional<u64> cache_bytes;

  std::string left_out;  // Why it was skipped or stopped.
  std::optional<Unfinished> unfinished;
  std::vector<Sample> samples;
  std::optional<SearchCosts> untimed;   // From one more run, which explains the others.
  std::optional<TimeSplit> time_split;  // Fractions, from such runs of a count.
  std::optional<Ratio> ratio_to_best;
  std::optional<double> speed_up, efficiency;  // Against the same strategy on the fewest threads.

  bool is_sweep() const { return memo == kSweepName; }
  bool finished() const { return left_out.empty(); }
  Range seconds(double SearchCosts::*phase) const;
  Range search_seconds() const { return seconds(&SearchCosts::search_seconds); }
  Range seconds_with_set_up() const;
  TimeSplit seconds_by_part() const;
  std::optional<u64> bytes() const;  // Empty for a memo that does not use the budget.
  std::string pages() const;
  std::optional<Lookups> all_lookups() const;
  const Sample& typical() const;  // The one with the median search time.

  // For a trial that was stopped: how far it came, with any estimate.
  std::string progress_in_words() const;
};

struct Experiment {
  Workload workload = Workload::kFirst;
  bool symmetry = false;
  JumpOrder order = JumpOrder::kCompass;
  std::optional<int> depth;
  bool presize = false;
  std::vector<Trial> trials;
  std::string answer;
  std::optional<Count> nodes_without_memo, nodes_with_memo;

  bool counts() const { return workload == Workload::kDepth || workload == Workload::kCount; }
  std::vector<const Trial*> finishers() const;  // Without the sweep.
  std::string title(bool with_depth = true, bool with_symmetry = true) const;
};

// The experiments of one start, workload and sizing: one for each depth, with symmetry on or off.
struct Study {
  Problem problem;
  std::string start;  // Its empty holes.
  std::vector<Experiment> experiments;
  bool by_depth = false, by_symmetry = false, by_cache = false, by_threads = false;  // What varies.
  bool names_start = false;

  std::string title() const;
};

std::string_view workload_name(Workload workload);

// Fills in the trials. Throws CheckFailed if two answers differ.
void run_experiment(const Problem& problem, Experiment& experiment, std::optional<int> repeat,
                    const Resources& limits, Caller& caller);

// In a process of its own, if the caller can provide one. Throws Interrupted.
Sample run_sample(const Problem& problem, const Experiment& experiment, const Trial& trial,
                  const Resources& limits, bool explain, Caller& caller);

}  // namespace pegs::library
