// Runs an experiment: races until it is decided, checks every answer, and says what it can of the runs that
// were stopped.
#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <random>

#include "bench/profile/experiment.h"
#include "enumerate/core/forecast.h"

namespace pegs::command {
namespace {

constexpr double kSampleSeconds = 1;  // Enough to learn the rate of a run that cannot finish.
constexpr double kShortSeconds = 0.05;
constexpr double kLongSeconds = 30;
constexpr size_t kRunsIfShort = 10;

double seconds_a_run(const Trial& trial) { return trial.range(&Sample::elapsed_seconds).median; }

// A memo has plainly lost once its interval reaches less than halfway back to the best, as logarithms go.
bool wants_runs(const Trial& trial) {
  const Ratio& ratio = trial.ratio_to_best.value();
  if (ratio.standing == Standing::kUndecided) return true;
  if (ratio.standing == Standing::kSlower && ratio.interval->first < std::sqrt(ratio.estimate)) return true;
  return trial.samples.size() < kRunsIfShort && trial.seconds() < kShortSeconds;
}

class Runner {
 public:
  Runner(const Problem& problem, Experiment& experiment, const Resources& limits, RequestContext& context,
         const std::function<decltype(run_sample)>& sampler)
      : problem_(problem), experiment_(experiment), limits_(limits), context_(context), sampler_(sampler) {}

  // The exact entries come from the sweep, or for one solution from a search with a memo of ours.
  void learn_sizes() {
    if (!experiment_.presize) return;
    const Trial& first = experiment_.trials.front();
    const Sample sample = run(experiment_.counts() ? first : Trial{.memo = "hash"}, limits_);
    if (sample.stopped.empty()) experiment_.nodes_with_memo = sample.costs.nodes;
    for (Trial& trial : experiment_.trials) {
      if (!sample.stopped.empty() && trial.finished())
        trial.left_out = "skipped: its size is unknown, since " + sample.stopped;
    }
  }

  // Without `repeat`, the rounds after the first look may take half as long as one run may. If one round
  // takes more than that and no memo is quick, there are only two.
  void race(std::optional<int> repeat) {
    std::vector<Trial*> field(experiment_.trials.size());
    std::iota(field.begin(), field.end(), experiment_.trials.data());
    double seconds_left = limits_.time_limit.value() / 2;
    if (!repeat && take_turns(field, 2) / 2 > seconds_left && even_the_best_is_long())
      return rank(experiment_, false);
    take_turns(field, repeat.value_or(kLooks.front()));
    rank(experiment_, !repeat);
    for (const int look : std::span(kLooks).subspan(repeat ? kLooks.size() : 1)) {
      field = still_racing(seconds_left / (look - round_));
      if (field.empty()) break;
      seconds_left -= take_turns(field, look);
      rank(experiment_, true);
    }
  }

  // An audit is slow. A user's memo always has one, and ours do on a short job.
  void explain_and_audit() {
    for (Trial& trial : experiment_.trials) {
      if (trial.is_sweep() || (!trial.finished() && !trial.unfinished)) continue;
      const MemoStrategy& memo = memo_named(trial.memo);
      if (memo.added || (trial.finished() && memo.info.remembers && trial.seconds() < kShortSeconds)) {
        const Sample audit = run_untimed(trial, Purpose::kAudit);
        if (!audit.stopped.empty() && memo.added && trial.finished())
          context_.note("the audit of " + in_quotes(trial.label) + " did not finish, since " + audit.stopped);
      }
      if (trial.finished() && !trial.untimed && (experiment_.counts() || memo.info.remembers)) explain(trial);
    }
  }

  void count_nodes() {
    if (swept_) experiment_.nodes_without_memo = Count::parse(swept_->tree_nodes);
    if (swept_ && experiment_.counts()) experiment_.nodes_with_memo = swept_->costs.nodes;
    for (const Trial* trial : experiment_.counts() ? std::vector<const Trial*>() : experiment_.finishers()) {
      const MemoStrategy& memo = memo_named(trial->memo);
      if (trial->cache_bytes || memo.added) continue;  // It may forget.
      (memo.info.remembers ? experiment_.nodes_with_memo : experiment_.nodes_without_memo) =
          trial->typical().costs.nodes;
    }
  }

  // A user's memo needs a second opinion, even where none of ours was asked for.
  void check_added_memos() {
    const std::vector<const Trial*> finished = experiment_.finishers();
    const auto added = [](const Trial* trial) { return memo_named(trial->memo).added; };
    if (finished.empty() || !std::ranges::all_of(finished, added) || swept_) return;
    const Trial ours{"hash", "hash", "hash"};
    const Sample sample = run(ours, limits_);
    if (sample.stopped.empty()) return check(ours, sample);
    context_.note("the answer could not be checked, since for the memo 'hash' " + sample.stopped);
  }

  // A proof with no memo enters every sequence, and the sweep counts those.
  void sweep_for_proof() {
    const auto lacks_tree = [](const Trial& trial) {
      return trial.unfinished && !memo_named(trial.memo).info.remembers;
    };
    if (experiment_.workload != Workload::kProof || std::ranges::none_of(experiment_.trials, lacks_tree))
      return;
    if (const Sample sample = run({.memo = std::string(kSweepName)}, limits_); sample.stopped.empty())
      swept_ = sample;
  }

  // There is none where the rate so far cannot explain why the run was stopped.
  void estimate(Trial& trial) const {
    if (!trial.unfinished || trial.unfinished->in_set_up || trial.is_sweep()) return;
    Unfinished& cut_short = *trial.unfinished;
    const SearchCosts& so_far = cut_short.run.costs;
    const bool remembers = memo_named(trial.memo).info.remembers;
    const std::optional<Count>& exact =
        remembers ? experiment_.nodes_with_memo : experiment_.nodes_without_memo;
    double all = exact ? std::stod(exact->decimal()) : 0;
    if (!exact && !remembers && experiment_.workload != Workload::kFirst) all = tree_nodes();
    cut_short.at_least = trial.cache_bytes.has_value();
    if (all <= static_cast<double>(so_far.nodes) || !std::isfinite(all)) return;
    if (exact && !cut_short.at_least) cut_short.nodes_needed = exact->decimal();
    const double seconds =
        so_far.set_up_seconds + so_far.search_seconds * all / static_cast<double>(so_far.nodes);
    if (!cut_short.run.out_of_time || seconds > limits_.time_limit.value()) cut_short.estimate = seconds;
  }

 private:
  bool even_the_best_is_long() const {
    const std::vector<const Trial*> ranked = experiment_.finishers();
    return !ranked.empty() && ranked.front()->seconds() > kLongSeconds;
  }

  Sample run(const Trial& trial, const Resources& limits, Purpose purpose = Purpose::kTime) {
    Sample sample = sampler_(problem_, experiment_, trial, limits, purpose, context_);
    if (!sample.fault.empty()) throw CheckFailed(trial.label + " failed a check: " + sample.fault);
    return sample;
  }

  // Taking turns lets a slow period of the machine affect all alike. Each round has its own order, so that
  // none always follows the same other. Returns the time that it took.
  double take_turns(std::vector<Trial*> field, int until_round) {
    double seconds = 0;
    for (; round_ < until_round; ++round_) {
      std::ranges::shuffle(field, random_);
      for (double turn = 0; Trial * trial : field) {
        context_.on_progress({workload_name(experiment_.workload),
                              (round_ + turn++ / static_cast<double>(field.size())) / (until_round + 1)});
        if (trial->finished()) seconds += time(*trial);
      }
    }
    return seconds;
  }

  // The best, and as many of those that want runs as a round has time for: the undecided and the quick first.
  std::vector<Trial*> still_racing(double seconds) {
    std::vector<Trial*> field;
    for (Trial& trial : experiment_.trials) {
      if (trial.ratio_to_best && (trial.ratio_to_best->standing == Standing::kBest || wants_runs(trial)))
        field.push_back(&trial);
    }
    std::ranges::stable_sort(field, {}, [](const Trial* trial) {
      const Standing standing = trial->ratio_to_best->standing;
      return std::tuple(standing != Standing::kBest, standing != Standing::kUndecided, seconds_a_run(*trial));
    });
    size_t fit = 0;
    while (fit < field.size() && (seconds -= seconds_a_run(*field[fit])) >= 0) ++fit;
    field.resize(fit == 1 && (field.size() > 1 || !wants_runs(*field.front())) ? 0 : fit);
    return field;
  }

  // Infinite if even the sampling takes longer than a run may.
  double tree_nodes() const {
    try {
      return estimate_tree(problem_, experiment_.depth,
                           Run(context_.watched({.threads = 1, .time_limit = limits_.time_limit})));
    } catch (const LimitReached&) {
      return std::numeric_limits<double>::infinity();
    }
  }

  bool hopeless(const Trial& trial) const {
    return experiment_.counts() && !trial.is_sweep() && !memo_named(trial.memo).info.remembers &&
           tree_nodes() > 1e9 * limits_.time_limit.value() * trial.threads;
  }

  // Only a short count is made again to explain it: the clock is read a few times for each batch of
  // thousands of children, which does not show in its time. The cache and users' memos may do more than that.
  bool explains_while_timed(const Trial& trial) const {
    if (!experiment_.counts() || trial.is_sweep() || trial.samples.size() != 1) return false;
    const MemoStrategy& memo = memo_named(trial.memo);
    return trial.seconds() > kShortSeconds && !memo.added && !memo.info.bounded;
  }

  double time(Trial& trial) {
    Resources limits = limits_;
    const bool no_hope = trial.samples.empty() && hopeless(trial);
    if (no_hope) limits.time_limit = std::min(limits.time_limit.value(), kSampleSeconds);
    const bool explains = explains_while_timed(trial);
    Sample sample = run(trial, limits, explains ? Purpose::kExplain : Purpose::kTime);
    sample.round = round_;
    if (sample.stopped.empty()) {
      if (explains) trial.untimed = sample.costs;
      check(trial, sample);
      trial.samples.push_back(sample);
      if (trial.is_sweep()) swept_ = sample;
      return sample.elapsed_seconds;
    }
    const bool in_set_up = sample.out_of_time && sample.costs.set_up_seconds >= limits.time_limit.value();
    trial.left_out = "stopped: " + (no_hope ? "it could not finish in time" : sample.stopped) +
                     (in_set_up ? " in its set-up" + sample.set_up_in_words() : "");
    if (in_set_up || sample.costs.nodes > 0) trial.unfinished = {sample, in_set_up};
    return sample.elapsed_seconds;
  }

  Sample run_untimed(const Trial& trial, Purpose purpose) {
    Resources limits = limits_;
    if (trial.finished()) limits.time_limit = kUntimedLeeway * limits.time_limit.value();
    Sample sample = run(trial, limits, purpose);
    if (sample.stopped.empty()) check(trial, sample);
    return sample;
  }

  // One pause can distort the parts of a short run, so that is made several times, and each has its median.
  void explain(Trial& trial) {
    const bool is_short = experiment_.counts() && trial.samples.size() > 1 && trial.seconds() < kShortSeconds;
    Trial runs;
    while (runs.samples.size() < (is_short ? 5 : 1)) {
      if (!runs.samples.emplace_back(run_untimed(trial, Purpose::kExplain)).stopped.empty()) return;
    }
    SearchCosts& costs = trial.untimed.emplace(runs.typical().costs);
    for (const auto part :
         {&SearchCosts::search_seconds, &SearchCosts::marking_seconds, &SearchCosts::look_up_seconds,
          &SearchCosts::store_seconds, &SearchCosts::growth_seconds})
      costs.*part = runs.range(part).median;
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
  RequestContext& context_;
  const std::function<decltype(run_sample)>& sampler_;
  std::mt19937 random_;
  int round_ = 0;
  std::optional<Sample> swept_;
  std::string first_to_answer_;
};

}  // namespace

void run_experiment(const Problem& problem, Experiment& experiment, std::optional<int> repeat,
                    const Resources& limits, RequestContext& context,
                    const std::function<decltype(run_sample)>& sampler) {
  Runner runner(problem, experiment, limits, context, sampler);
  runner.learn_sizes();
  runner.race(repeat);
  runner.explain_and_audit();
  runner.check_added_memos();
  runner.sweep_for_proof();
  runner.count_nodes();
  for (Trial& trial : experiment.trials) runner.estimate(trial);
}

}  // namespace pegs::command
