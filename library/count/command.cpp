// The command "count".
#include <fmt/format.h>

#include <ctime>

#include "enumerate/questions/counter.h"
#include "enumerate/sweep/folder/job.h"
#include "enumerate/sweep/folder/work_folder.h"
#include "library/count/ranks.h"
#include "words/text.h"

namespace pegs::library {
namespace {

// The sum over every start, each weighted by the number of its images.
CountResult total_of(std::span<const Case> cases, std::span<const CountResult> results) {
  CountResult total;
  for (size_t index = 0; index < cases.size(); ++index) {
    for (const auto member : {&CountResult::games, &CountResult::solutions, &CountResult::sequences}) {
      if (const auto& figure = results[index].*member)
        total.*member = (total.*member).value_or(0) + *figure * cases[index].multiplicity();
    }
  }
  return total;
}

}  // namespace

CountReport::CountReport(Job given, const Arguments& arguments, Caller& caller)
    : job(std::move(given)), asked(arguments.count) {
  job.require_no_doubt();
  const std::vector<Case>& cases = job.cases;
  std::optional<RankPeers> peers;
  if (caller.client().ranks != nullptr) peers.emplace(*caller.client().ranks);
  std::vector<Problem> problems;
  problems.reserve(cases.size());
  for (const Case& one : cases)
    require_consistent(problems.emplace_back(one.problem), asked.options, peers || asked.work_folder);

  const auto description = [&] {
    return describe_job(problems, question_name(asked.options.question), asked.options.symmetry,
                        asked.tuning != blocks::kOtherTuning);
  };
  if (peers)
    peers->require_same(fmt::format("{}{} {}", description(), asked.options.depth.value_or(-1),
                                    asked.work_folder.has_value()));
  Run run(caller.resources(peers ? peers->for_this_rank(arguments.resources) : arguments.resources));
  std::optional<WorkFolder> folder;
  if (OneProcess alone; asked.work_folder) {
    folder.emplace(*asked.work_folder, description(), peers ? static_cast<Peers&>(*peers) : alone,
                   arguments.unshared);
  }
  Counter counter(run, {asked.tuning, folder ? &*folder : nullptr, peers ? &*peers : nullptr});
  size_t begun = 0;
  const auto begin = [&](std::span<const size_t> together) {
    if (cases.size() == 1) return;
    std::vector<std::string> starts;
    for (const size_t index : together) starts.push_back(joined(job.vacancies(problems[index]), ","));
    const double done = static_cast<double>(std::exchange(begun, begun + together.size())) /
                        static_cast<double>(cases.size());
    caller.begin(fmt::format("start {} ({} of {})", joined(starts, " and "), begun, cases.size()), done);
  };
  CountResults found = counter.count_all(problems, asked.options, begin);
  if (found.limit && !job.several) throw LimitReached(*found.limit);
  if (found.limit) unfinished = {caller.spell_options(*found.limit)};
  for (size_t index = 0; const Case& one : std::exchange(job.cases, {})) {
    if (std::optional<CountResult>& result = found.each[index++]) {
      job.cases.push_back(one);
      results.push_back(*std::move(result));
    } else {
      unfinished->starts.push_back(job.vacancies(one.problem));
    }
  }
  if (!unfinished) total = total_of(cases, results);
  seconds = run.seconds();
  if (caller.client().whole_process)
    process = {static_cast<double>(std::clock()) / CLOCKS_PER_SEC, peak_memory()};
  if (peers && !unfinished) ranks = peers->costs_of_all();
}

}  // namespace pegs::library
