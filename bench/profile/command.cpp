// The command "profile".
#include <fmt/chrono.h>
#include <fmt/format.h>

#include "bench/profile/report.h"
#include "commands/commands.h"
#include "enumerate/core/forecast.h"
#include "enumerate/core/machine.h"
#include "enumerate/sweep/blocks/kernel.h"

namespace pegs::command {
namespace {

constexpr double kUsualSeconds = 10;
constexpr double kWholeCountSeconds = 120;
constexpr size_t kMostPoints = 10'000;

// As deep as a search with no memo can go in about a second.
int usual_depth(const Problem& problem, const Run& run) {
  int depth = 1;
  for (double nodes = estimate_tree(problem, 1, run);; ++depth) {
    const double deeper = estimate_tree(problem, depth + 1, run);
    if (deeper > 3e8 || deeper <= std::exchange(nodes, deeper)) return depth;
  }
}

Message why_skipped(const Experiment& experiment, const MemoStrategy& memo, int threads) {
  if (!experiment.counts()) return memo.find_first == nullptr ? "skipped: it holds counts, not failures" : "";
  if (memo.count == nullptr) return "skipped: it holds failures, not counts";
  if (threads > 1 && !memo.info.thread_safe)
    return "skipped: it is not thread-safe; try " + option("threads", "1");
  return "";
}

template <class Value>
std::vector<Value> given_or(const std::vector<Value>& given, Value usual) {
  return given.empty() ? std::vector<Value>{usual} : given;
}

std::vector<Trial> plan_trials(const Experiment& experiment, const ProfileArguments& asked,
                               const RequestContext& context) {
  const std::vector<std::string> memos = asked.memos.empty() ? memo_names() : asked.memos;
  const std::vector<int> thread_counts =
      experiment.counts() ? given_or(asked.threads, Run().threads()) : std::vector{1};
  std::vector<Trial> trials;
  // Unless the threads are given, a memo that cannot be shared runs on one.
  const auto add = [&](const std::string& memo, const std::string& name, const std::string& size,
                       std::optional<u64> bytes) {
    const bool alone = asked.threads.empty() && memo != kSweepName && !memo_named(memo).info.thread_safe;
    for (const int wanted : thread_counts) {
      const int threads = alone ? 1 : wanted;
      const bool differs = thread_counts.size() > 1 || threads != wanted;
      trials.push_back(
          {name + size + (differs ? fmt::format(" ×{}", threads) : ""), name, memo, threads, bytes,
           memo == kSweepName ? ""
                              : context.spell_options(why_skipped(experiment, memo_named(memo), threads))});
    }
  };
  if (experiment.counts()) add(std::string(kSweepName), std::string(kSweepName), "", std::nullopt);
  for (std::map<std::string, int> copies; const std::string& memo : memos) {
    const std::string name = ++copies[memo] == 1 ? memo : fmt::format("{} #{}", memo, copies[memo]);
    if (!memo_named(memo).info.bounded) {
      add(memo, name, "", std::nullopt);
      continue;
    }
    for (const u64 bytes : given_or(asked.cache_sizes, kDefaultCacheBytes))
      add(memo, name, asked.cache_sizes.empty() ? "" : " " + describe_bytes(static_cast<double>(bytes)),
          bytes);
  }
  return trials;
}

Study plan(const Problem& problem, Experiment experiment, const ProfileArguments& asked,
           RequestContext& context) {
  experiment.trials = plan_trials(experiment, asked, context);
  std::vector<std::optional<int>> depths{std::nullopt};
  if (experiment.workload == Workload::kDepth) depths.assign(asked.depths.begin(), asked.depths.end());
  if (depths.empty()) depths = {usual_depth(problem, Run(context.watched({.threads = 1})))};
  const std::vector<bool> symmetries = given_or(asked.symmetries, experiment.counts());
  if (const size_t points = depths.size() * symmetries.size() * experiment.trials.size();
      points > kMostPoints)
    throw InputError(fmt::format("the lists make {}, and a profile has at most {}", plural(points, "point"),
                                 grouped(std::to_string(kMostPoints))));
  const bool has_cache = std::ranges::any_of(
      experiment.trials, [](const Trial& trial) { return trial.cache_bytes.has_value(); });
  Study study{.problem = problem,
              .by_depth = depths.size() > 1,
              .by_symmetry = symmetries.size() > 1,
              .by_cache = has_cache && asked.cache_sizes.size() > 1,
              .by_threads = experiment.counts() && asked.threads.size() > 1};
  for (const std::optional<int> depth : depths) {
    for (const bool symmetry : symmetries) {
      experiment.depth = depth;
      experiment.symmetry = symmetry;
      study.experiments.push_back(experiment);
    }
  }
  return study;
}

std::vector<Study> plan_studies(const Job& job, const ProfileArguments& asked, RequestContext& context) {
  std::vector<Study> studies;
  for (const Case& one : job.cases) {
    for (const Workload workload :
         asked.workload ? std::vector{*asked.workload} : std::vector{Workload::kFirst, Workload::kDepth}) {
      for (const bool presize : given_or(asked.presizings, false)) {
        for (const bool prefetch : given_or(asked.prefetchings, true)) {
          const Experiment terms{
              .workload = workload, .order = asked.order, .presize = presize, .prefetch = prefetch};
          Study& study = studies.emplace_back(plan(one.problem, terms, asked, context));
          study.start = job.start(one.problem);
          study.names_start = job.several;
        }
      }
    }
  }
  return studies;
}

std::string as_command_line(const Request& request) {
  const auto quoted = [](const std::string& word) {
    const bool plain =
        !word.empty() &&
        word.find_first_not_of("abcdefghijklmnopqrstuvwxyzKMG0123456789.,:/-_") == std::string::npos;
    return plain ? word : "'" + replaced(word, "'", "'\\''") + "'";
  };
  std::string line = "pegs profile " + quoted(request.options.find("board")->second);
  for (const auto& [name, value] : request.options) {
    if (name != "board" && name != "one_line" && name != "or_first_hole")
      line += " " + as_flag(name, value.empty() ? "" : quoted(value));
  }
  return line;
}

Machine this_machine() {
  return {fmt::format("{:%F}", fmt::gmtime(std::time(nullptr))), processor_name(),
          std::string(blocks::choose_kernel(std::nullopt).name), usable_cores()};
}

void run_studies(ProfileReport& report, const Arguments& arguments, OutputFile& trace_file,
                 RequestContext& context) {
  Resources limits = arguments.resources;
  if (!limits.time_limit)
    limits.time_limit = arguments.profile.workload == Workload::kCount ? kWholeCountSeconds : kUsualSeconds;
  if (arguments.profile.trace_file)
    report.trace = write_trace(report.studies, context.watched(limits), trace_file);
  double all = 0, done = 0;
  for (const Study& study : report.studies) all += static_cast<double>(study.experiments.size());
  for (Study& study : report.studies) {
    for (Experiment& experiment : study.experiments) {
      if (all > 1)
        context.begin((study.names_start ? study.start + ": " : "") + experiment.title(), done / all);
      run_experiment(study.problem, experiment, arguments.profile.repeat, limits, context);
      context.show_early([&](Format format) {
        const std::string text = done == 0 ? opening_text(report, format) : "";
        if (format == Format::kCsv) return text + csv_rows(study, experiment, report.by_level);
        return &experiment == &study.experiments.back() ? text + study_text(study, format, report.by_level)
                                                        : text;
      });
      ++done;
    }
  }
}

}  // namespace

std::string Machine::in_words() const {
  return fmt::format("Measured on {}. Processor: {}, {}, {}. Pegs {}.", date, processor,
                     plural(cores, "core"), instruction_set, version_in_full());
}

ProfileReport::ProfileReport(Job given, const Arguments& arguments, OutputFile& trace_file,
                             RequestContext& context)
    : job(std::move(given)),
      machine(this_machine()),
      command(as_command_line(context.request())),
      by_level(arguments.profile.by_level),
      with_html(arguments.profile.with_report) {
  job.require_unambiguous();
  studies = plan_studies(job, arguments.profile, context);
  run_studies(*this, arguments, trace_file, context);
}

Status ProfileReport::status() const {
  const auto any_finished = [](const Study& study) {
    return std::ranges::any_of(study.experiments,
                               [](const Experiment& one) { return !one.finishers().empty(); });
  };
  return std::ranges::any_of(studies, any_finished) ? Status::kDone : Status::kLimit;
}

Status run_profile(const Arguments& arguments, RequestContext& context) {
  OutputFile svg("svg", arguments.svg_file, context);
  OutputFile html("html", arguments.profile.html_file, context);
  OutputFile trace("save_trace", arguments.profile.trace_file, context);
  const ProfileReport report(load_job(arguments.board, context), arguments, trace, context);
  return show_with_files(report, context, [&] {
    if (report.status() != Status::kDone) {
      for (OutputFile* file : {&svg, &html}) file->skip("no strategy finished");
      return;
    }
    svg.write([&] { return profile_svg(report); });
    html.write([&] { return profile_html(report); });
  });
}

}  // namespace pegs::command
