// Runs an experiment: checks every answer, and says what it can of the runs that were stopped.
#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "enumerate/core/feasibility.h"
#include "library/profile/ranking.h"
#include "words/option.h"

namespace pegs::library {
namespace {

constexpr double kSampleSeconds = 1;  // Enough to learn the rate of a run that cannot finish.

constexpr int kFewestRounds = 3;

// From the time of the first round alone. Going on until a lead shows would find leads that are not there.
int usual_rounds(double seconds_each) {
  constexpr double kAimSeconds = 4, kLongRound = 15;
  return seconds_each > kLongRound ? kFewestRounds
                                   : std::clamp(static_cast<int>(kAimSeconds / seconds_each), 7, 25);
}

// Each part's median over the runs, as fractions.
TimeSplit split_of(const std::vector<SearchCosts>& runs) {
  std::array<std::vector<double>, kTimeParts.size()> parts;
  for (const SearchCosts& run : runs) {
    TimeSplit own{run.set_up_seconds, run.marking_seconds, run.look_up_seconds, run.store_seconds,
                  run.growth_seconds};
    own[kSearchPart] = std::max(1e-9, run.search_seconds - std::accumulate(own.begin() + 1, own.end(), 0.0));
    for (size_t part = 0; part < own.size(); ++part) parts[part].push_back(own[part]);
  }
  TimeSplit split{};
  std::ranges::transform(parts, split.begin(), [](std::vector<double> seconds) {
    std::ranges::sort(seconds);
    return seconds[seconds.size() / 2];
  });
  const double all = std::accumulate(split.begin(), split.end(), 0.0);
  for (double& part : split) part /= all;
  return split;
}

class Runner {
 public:
  Runner(const Problem& problem, Experiment& experiment, const Resources& limits, Caller& caller)
      : problem_(problem), experiment_(experiment), limits_(limits), caller_(caller) {}

  // The exact entries come from the sweep, or for one solution from a search with a memo of ours.
  void learn_sizes() {
    if (!experiment_.presize) return;
    const Trial& first = experiment_.trials.front();
    const Sample sample = run(experiment_.counts() ? first : Trial{.memo = "hash"}, limits_, false);
    if (sample.stopped.empty()) experiment_.nodes_with_memo = sample.costs.nodes;
    for (Trial& trial : experiment_.trials) {
      if (!sample.stopped.empty() && trial.finished())
        trial.left_out = "skipped: its size is unknown, since " + sample.stopped;
    }
  }

  // The strategies take turns, so that a slow period of the machine affects all of them alike. Each round
  // starts with the next one, so that none always follows the same other.
  void take_turns(std::optional<int> repeat) {
    const size_t trials = experiment_.trials.size();
    const auto began = std::chrono::steady_clock::now();
    for (int round = 0, rounds = repeat.value_or(kFewestRounds); round < rounds; ++round) {
      for (size_t turn = 0; turn < trials; ++turn) {
        caller_.on_progress(
            {workload_name(experiment_.workload),
             (round + static_cast<double>(turn) / static_cast<double>(trials)) / (rounds + 1)});
        if (Trial& trial = experiment_.trials[(turn + round) % trials]; trial.finished()) time(trial);
      }
      if (round == 0 && !repeat)
        rounds =
            usual_rounds(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    }
    for (Trial& trial : experiment_.trials) {
      if (trial.finished() && !trial.is_sweep()) explain(trial);
    }
  }

  void count_nodes() {
    if (swept_) experiment_.nodes_without_memo = Count::parse(swept_->tree_nodes);
    if (swept_ && experiment_.counts()) experiment_.nodes_with_memo = swept_->costs.nodes;
    for (const Trial* trial : experiment_.counts() ? std::vector<const Trial*>() : experiment_.finishers()) {
      if (trial->cache_bytes) continue;
      (memo_named(trial->memo).info.remembers ? experiment_.nodes_with_memo
                                              : experiment_.nodes_without_memo) =
          trial->typical().costs.nodes;
    }
  }

  // A user's memo needs a second opinion, even where none of ours was asked for.
  void check_added_memos() {
    const std::vector<const Trial*> finished = experiment_.finishers();
    const auto added = [](const Trial* trial) { return memo_named(trial->memo).added; };
    if (finished.empty() || !std::ranges::all_of(finished, added) || swept_) return;
    const Trial ours{"hash", "hash", "hash"};
    const Sample sample = run(ours, limits_, false);
    if (sample.stopped.empty()) return check(ours, sample);
    caller_.note("the answer could not be checked, since for the memo 'hash' " + sample.stopped);
  }

  // A proof with no memo enters every sequence, and the sweep counts those.
  void sweep_for_proof() {
    const auto lacks_tree = [](const Trial& trial) {
      return trial.unfinished && !memo_named(trial.memo).info.remembers;
    };
    if (experiment_.workload != Workload::kProof || std::ranges::none_of(experiment_.trials, lacks_tree))
      return;
    if (const Sample sample = run({.memo = std::string(kSweepName)}, limits_, false); sample.stopped.empty())
      swept_ = sample;
  }

  // There is none where the rate so far cannot explain why the run was stopped.
  void estimate(Trial& trial) const {
    if (!trial.unfinished || trial.is_sweep()) return;
    Unfinished& cut_short = *trial.unfinished;
    const bool remembers = memo_named(trial.memo).info.remembers;
    const std::optional<Count>& exact =
        remembers ? experiment_.nodes_with_memo : experiment_.nodes_without_memo;
    double all = exact ? std::stod(exact->decimal()) : 0;
    if (!exact && !remembers && experiment_.workload != Workload::kFirst) all = tree_nodes();
    cut_short.at_least = trial.cache_bytes.has_value();
    if (all <= static_cast<double>(cut_short.nodes) || !std::isfinite(all)) return;
    if (exact && !cut_short.at_least) cut_short.nodes_needed = exact->decimal();
    const double seconds =
        cut_short.set_up_seconds + cut_short.seconds * all / static_cast<double>(cut_short.nodes);
    if (!cut_short.by_time || seconds > limits_.time_limit.value()) cut_short.estimate = seconds;
  }

 private:
  Sample run(const Trial& trial, const Resources& limits, bool explain) {
    return run_sample(problem_, experiment_, trial, limits, explain, caller_);
  }

  // Infinite if even the sampling takes longer than a run may.
  double tree_nodes() const {
    try {
      return estimate_tree(problem_, experiment_.depth,
                           Run(caller_.watched({.threads = 1, .time_limit = limits_.time_limit})));
    } catch (const LimitReached&) {
      return std::numeric_limits<double>::infinity();
    }
  }

  bool hopeless(const Trial& trial) const {
    return experiment_.counts() && !trial.is_sweep() && !memo_named(trial.memo).info.remembers &&
           tree_nodes() > 1e9 * limits_.time_limit.value() * trial.threads;
  }

  void time(Trial& trial) {
    Resources limits = limits_;
    const bool no_hope = trial.samples.empty() && hopeless(trial);
    if (no_hope) limits.time_limit = std::min(limits.time_limit.value(), kSampleSeconds);
    const Sample sample = run(trial, limits, false);
    if (!sample.stopped.empty()) {
      trial.left_out = "stopped: " + (no_hope ? "it could not finish in time" : sample.stopped);
      if (sample.costs.nodes > 0)
        trial.unfinished = {sample.costs.nodes, sample.costs.search_seconds, sample.costs.set_up_seconds,
                            sample.out_of_time};
      return;
    }
    check(trial, sample);
    trial.samples.push_back(sample);
    if (trial.is_sweep()) swept_ = sample;
  }

  // One pause can distort a short run's split, so a short one is made several times.
  void explain(Trial& trial) {
    if (!experiment_.counts() && !memo_named(trial.memo).info.remembers) return;
    Resources limits = limits_;
    limits.time_limit = 10 * limits.time_limit.value();  // Watching a search slows it.
    const bool is_short =
        experiment_.counts() && trial.samples.size() > 1 && trial.seconds_with_set_up().median < 0.3;
    std::vector<SearchCosts> runs;
    while (runs.size() < (is_short ? 5 : 1)) {
      const Sample sample = run(trial, limits, true);
      if (!sample.stopped.empty()) return;
      check(trial, sample);
      trial.untimed = runs.emplace_back(sample.costs);
    }
    if (experiment_.counts()) trial.time_split = split_of(runs);
  }

  void check(const Trial& trial, const Sample& sample) {
    if (experiment_.answer.empty()) {
      experiment_.answer = sample.answer;
      first_to_answer_ = trial.label;
    }
    if (sample.answer != experiment_.answer) {
      throw CheckFailed(fmt::format("the strategies disagree: {} found {}, and {} found {}", trial.label,
                                    sample.answer, first_to_answer_, experiment_.answer));
    }
    if (experiment_.workload == Workload::kProof && sample.solved) {
      throw InputError("this problem has a solution, so there is nothing to prove; choose another " +
                       option("start") + " or " + option("finish") + ", or " + option("workload", "first"));
    }
  }

  const Problem& problem_;
  Experiment& experiment_;
  const Resources& limits_;
  Caller& caller_;
  std::optional<Sample> swept_;
  std::string first_to_answer_;
};

}  // namespace

void run_experiment(const Problem& problem, Experiment& experiment, std::optional<int> repeat,
                    const Resources& limits, Caller& caller) {
  Runner conductor(problem, experiment, limits, caller);
  conductor.learn_sizes();
  conductor.take_turns(repeat);
  conductor.check_added_memos();
  conductor.sweep_for_proof();
  conductor.count_nodes();
  for (Trial& trial : experiment.trials) conductor.estimate(trial);
  rank(experiment);
}

}  // namespace pegs::library
