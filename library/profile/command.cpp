// The command "profile".
#include <fmt/format.h>

#include <fstream>

#include "enumerate/core/feasibility.h"
#include "library/profile/experiment.h"
#include "library/request/commands.h"
#include "words/option.h"
#include "words/quoting.h"
#include "words/units.h"

namespace pegs::library {
namespace {

constexpr double kUsualSeconds = 10;

// As deep as a search with no memo can go in about a second.
int usual_depth(const Problem& problem) {
  int depth = 1;
  for (double nodes = estimate_tree(problem, 1);; ++depth) {
    const double deeper = estimate_tree(problem, depth + 1);
    if (deeper > 3e8 || deeper <= std::exchange(nodes, deeper)) return depth;
  }
}

std::string why_skipped(const Problem& problem, const Experiment& experiment, const MemoStrategy& memo,
                        int threads, double seconds) {
  if (!experiment.counts()) return memo.find_first == nullptr ? "skipped: it holds counts, not failures" : "";
  if (memo.count == nullptr) return "skipped: it holds failures, not counts";
  if (threads > 1 && !memo.info.thread_safe)
    return "skipped: it is not thread-safe; try " + option("threads", "1");
  const double nodes = memo.info.remembers ? 0 : estimate_tree(problem, experiment.depth);
  return nodes > 1e9 * seconds * threads
             ? fmt::format("skipped: it would enter about {:.1e} positions", nodes)
             : "";
}

Experiment plan(const Problem& problem, Workload workload, const ProfileArguments& asked, double seconds,
                const Caller& caller) {
  Experiment experiment{.workload = workload, .order = asked.order};
  experiment.symmetry = asked.symmetry.value_or(experiment.counts());
  if (workload == Workload::kDepth) experiment.depth = asked.depth ? *asked.depth : usual_depth(problem);
  std::vector<std::string> memos = asked.memos;
  for (const MemoStrategy& memo : memo_strategies()) {
    if (asked.memos.empty()) memos.emplace_back(memo.info.name);
  }
  std::vector<int> thread_counts = asked.threads.empty() ? std::vector{Run().threads()} : asked.threads;
  if (!experiment.counts()) thread_counts = {1};
  for (const std::string& name : memos) {
    const MemoStrategy& memo = memo_named(name);
    const bool sized = memo.info.bounded && !asked.cache_sizes.empty();
    for (const u64 bytes : sized ? asked.cache_sizes : std::vector{kDefaultCacheBytes}) {
      for (const int threads : thread_counts) {
        std::string label = sized ? name + " " + describe_bytes(static_cast<double>(bytes)) : name;
        if (thread_counts.size() > 1) label += fmt::format(" ×{}", threads);
        experiment.trials.push_back(
            {label, name, threads, bytes,
             caller.in_own_words(why_skipped(problem, experiment, memo, threads, seconds))});
      }
    }
  }
  return experiment;
}

void record(Experiment& experiment, Trial& trial, const Sample& sample) {
  if (!sample.stopped.empty()) {
    trial.left_out = "stopped: " + sample.stopped;
    return;
  }
  if (experiment.answer.empty()) experiment.answer = sample.answer;
  if (sample.answer != experiment.answer) {
    throw CheckFailed(fmt::format("the strategies disagree: {} found {}, and an earlier run found {}",
                                  trial.label, sample.answer, experiment.answer));
  }
  if (experiment.workload == Workload::kProof && sample.answer != "no solution") {
    throw InputError("this problem has a solution, so there is nothing to prove; choose another " +
                     option("start") + " or " + option("finish") + ", or " + option("workload", "first"));
  }
  trial.samples.push_back(sample);
}

// The strategies take turns, so that a slow spell of the machine falls on all of them alike.
void conduct(const Problem& problem, Experiment& experiment, int repeat, const Resources& limits,
             Caller& caller) {
  const auto runs = static_cast<double>((repeat + 1) * experiment.trials.size());
  for (int round = 0, done = 0; round <= repeat; ++round) {
    for (Trial& trial : experiment.trials) {
      caller.on_progress({workload_name(experiment.workload), done++ / runs});
      if (!trial.left_out.empty()) continue;
      if (round < repeat) {
        record(experiment, trial, run_sample(problem, experiment, trial, limits, false, caller));
      } else if (memo_named(trial.memo).info.remembers) {
        trial.lookups = run_sample(problem, experiment, trial, limits, true, caller).costs.by_depth;
      }
    }
  }
}

void write_file(const std::string& path, std::ios::openmode mode, const std::string& text = "") {
  std::ofstream file(path, mode);
  if (!(file << text).flush())
    throw InputError("cannot write " + in_quotes(path) + ": " + std::generic_category().message(errno));
}

}  // namespace

Status run_profile(const Arguments& arguments, Caller& caller) {
  const ProfileArguments& asked = arguments.profile;
  const Job job = load_job(arguments.board, caller.client());
  job.require_no_doubt();
  const Problem& problem = job.only_problem("a profile");
  if (asked.svg_file) write_file(*asked.svg_file, std::ios::app);  // Fails now, and not after the runs.
  Resources limits = arguments.resources;
  const double seconds = *(limits.time_limit = limits.time_limit.value_or(kUsualSeconds));

  std::vector<Experiment> experiments;
  for (const Workload workload :
       asked.workload ? std::vector{*asked.workload} : std::vector{Workload::kFirst, Workload::kDepth}) {
    conduct(problem, experiments.emplace_back(plan(problem, workload, asked, seconds, caller)), asked.repeat,
            limits, caller);
  }
  if (arguments.format == Format::kText) caller.write(job.heading() + "\n\n" + job.drawing(problem) + '\n');
  caller.write(arguments.format == Format::kJson
                   ? profile_json(job, experiments, arguments.one_line)
                   : profile_text(experiments, arguments.format, asked.by_level));
  if (asked.svg_file) write_file(*asked.svg_file, std::ios::trunc, profile_svg(job, experiments));
  return std::ranges::all_of(experiments, &std::string::empty, &Experiment::answer) ? Status::kLimit
                                                                                    : Status::kDone;
}

}  // namespace pegs::library
