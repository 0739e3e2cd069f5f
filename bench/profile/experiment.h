// A profile: a workload, the strategies that take turns at it, and what was measured.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "commands/request/job.h"
#include "enumerate/memo/registry.h"

namespace pegs::command {

// In place of a memo's name: the sweep, which is the baseline of every count and gives the right answer.
inline constexpr std::string_view kSweepName = "sweep";

// One run.
struct Sample {
  std::string stopped;  // The limit that it reached, if any. It then has only its nodes and its times so far.
  bool out_of_time = false;
  std::string fault;    // A check that failed.
  bool solved = false;  // For one solution.
  std::string answer;
  SearchCosts costs;
  Zeroing zeroing;
  double queued_seconds = 0;  // Its threads' waits for a core.
  u64 peak_bytes = 0;         // If it had a process to itself.
  u64 page_faults = 0;
  std::map<std::string, u64> hardware;
  std::string tree_nodes;  // From the sweep: those of a search with no memo.

  int round = 0;
  double elapsed_seconds = 0;  // With the start and the end of its process.

  double wall_seconds() const { return std::max(1e-9, costs.set_up_seconds + costs.search_seconds); }
  std::string set_up_in_words() const;  // ", zeroing 1.0 GiB", if that took most of the set-up.
};

struct TimePart {
  const char* name;  // In JSON and CSV.
  const char* title;
  const char* colour;
  const char* meaning;
};

inline constexpr std::array<TimePart, 6> kTimeParts{{
    {"set_up", "set-up", "#8d8779", "Making the empty memo."},
    {"marking", "marking", "#b5548a",
     "A bitfield's first search, which marks every position so that each gets a place in an array of "
     "counts."},
    {"look_ups", "look-ups", "#2f7fb8", "Asking the memo whether it knows a position."},
    {"stores", "stores", "#e07b1a",
     "Adding finished positions to the memo, with any growth that a table does while it adds one."},
    {"growth", "growth", "#d9b600", "Stopping every thread to move the entries to a larger table."},
    {"search", "search", "#00996b",
     "The rest: making jumps, merging mirror images, and threads that wait for work. When one solution is "
     "sought, it includes the look-ups and the stores."},
}};
inline constexpr size_t kSetUpPart = 0, kSearchPart = 5;
using TimeSplit = std::array<double, kTimeParts.size()>;

enum class Standing { kBest, kTied, kSlower, kUndecided };
std::string_view standing_name(Standing standing);

// A strategy's time against the best one's.
struct Ratio {
  double estimate = 1;
  std::optional<std::pair<double, double>> interval = {};  // From two runs on.
  Standing standing = Standing::kUndecided;
  std::optional<int> more_runs = {};  // About how many would decide it, if the runs so far can say.
};

struct Range {
  double least = 0, median = 0, most = 0;
};

// How far a run came before it was stopped.
struct Unfinished {
  Sample run;
  bool in_set_up = false;          // The time was up before its search began.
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
  std::optional<SearchCosts> untimed;  // From further runs, which explain the others.
  std::optional<Ratio> ratio_to_best;
  std::optional<double> speed_up, efficiency;  // Against the same strategy on the fewest threads.

  bool is_sweep() const { return memo == kSweepName; }
  bool finished() const { return left_out.empty(); }

  // The time that is shown and ranked: the geometric mean of set-up and search together.
  double seconds() const;
  Range range(absl::FunctionRef<double(const Sample&)> measure) const;
  Range range(double SearchCosts::*phase) const;
  TimeSplit time_split() const;   // Fractions. Only an explained count has more than set-up and search.
  const Sample& typical() const;  // The one with the median time.

  // For a trial that did not finish: how far it came and any estimate, or else why it was left out.
  std::string progress_in_words() const;
};

struct Experiment {
  Workload workload = Workload::kFirst;
  bool symmetry = false;
  JumpOrder order = JumpOrder::kCompass;
  std::optional<int> depth;
  bool presize = false;
  bool prefetch = true;
  std::vector<Trial> trials;
  std::string answer;
  std::optional<Count> nodes_without_memo, nodes_with_memo;

  bool counts() const { return workload == Workload::kDepth || workload == Workload::kCount; }
  bool prefetches(const Trial& trial) const;
  std::vector<const Trial*> finishers() const;  // Without the sweep, and the fastest first.
  std::vector<const Trial*> as_shown() const;   // The finishers, then the other memos, and then the sweep.
  std::string title(bool with_depth = true, bool with_symmetry = true) const;
};

// The experiments of one start, workload, sizing and prefetching: one for each depth, with symmetry on or
// off.
struct Study {
  Problem problem;
  std::string start;  // Its empty holes.
  std::vector<Experiment> experiments;
  bool by_depth = false, by_symmetry = false, by_cache = false, by_threads = false;  // What varies.
  bool names_start = false;

  bool is_curve() const { return by_depth || by_symmetry || by_cache || by_threads; }
  std::string title() const;
};

double longest_seconds(std::span<const Study> studies);  // Of the runs that finished.

std::string_view workload_name(Workload workload);

inline constexpr double kUntimedLeeway = 10;  // Watching a search slows it, so it gets this many time limits.

// An audit fails on a hit for a key that was never stored.
enum class Purpose { kTime, kExplain, kAudit };

// In a process of its own, if the caller can provide one. Throws Interrupted.
Sample run_sample(const Problem& problem, const Experiment& experiment, const Trial& trial,
                  const Resources& limits, Purpose purpose, RequestContext& context);

// Fills in the trials. Throws CheckFailed if two answers differ, or a memo fails its audit.
void run_experiment(const Problem& problem, Experiment& experiment, std::optional<int> repeat,
                    const Resources& limits, RequestContext& context,
                    const std::function<decltype(run_sample)>& sampler = run_sample);

inline constexpr double kRisk = 0.04;  // That any interval of a race is wrong.
inline constexpr double kTieMargin = 1.1;
inline constexpr std::array kLooks{3, 4, 6, 10, 16, 25, 40, 64};  // Their reciprocals add up to less than 1.

// Fills in each finisher's `ratio_to_best`, and any speed-up.
void rank(Experiment& experiment, bool in_looks);

// The fraction of their time that the runs spent waiting for a core, if it is enough to matter.
std::optional<double> fraction_lost_to_load(const Experiment& experiment);

}  // namespace pegs::command
