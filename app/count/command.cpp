#include <fmt/format.h>

#include <ctime>

#include "app/commands.h"
#include "app/count/json.h"
#include "engine/suggest.h"
#include "enumerate/beyond/work_folder.h"
#include "enumerate/core/machine.h"
#include "enumerate/counter.h"

namespace pegs::app {

CountReport count_job(Job job, const CountArguments& arguments, Run& run,
                      const std::function<void(std::string)>& begin, Peers* peers) {
  job.require_no_doubt();
  CountReport report{std::move(job), arguments.options};
  const std::vector<Case>& cases = report.job.cases;
  std::optional<WorkFolder> folder;
  if (arguments.work_folder) {
    std::vector<Problem> problems;
    problems.reserve(cases.size());
    for (const Case& one : cases) problems.push_back(one.problem);
    OneProcess alone;
    folder.emplace(*arguments.work_folder, describe_job(problems, arguments.options, arguments.tuning),
                   peers == nullptr ? alone : *peers);
  }
  Counter counter(run, arguments.tuning, {folder ? &*folder : nullptr, peers});
  for (const Case& one : cases) {
    if (begin && cases.size() > 1) {
      begin(fmt::format("start {} ({} of {})", joined(report.job.vacancies(one.problem), ","),
                        report.results.size() + 1, cases.size()));
    }
    const CountResult& result = report.results.emplace_back(counter.count(one.problem, arguments.options));
    for (const auto member : {&CountResult::games, &CountResult::solutions, &CountResult::sequences}) {
      if (const auto& figure = result.*member)
        report.total.*member = (report.total.*member).value_or(0) + *figure * one.multiplicity;
    }
  }
  report.seconds = run.seconds();
  report.processor_seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  report.peak_bytes = peak_memory();
  return report;
}

std::string count_output(const CountReport& report, const Arguments& arguments) {
  if (arguments.format == Format::kJson) return to_text(count_json(report));
  if (arguments.format == Format::kCsv) return count_csv(report, arguments.count.levels);
  return count_text(report, arguments.count.levels, arguments.format);
}

Exit run_count(const Arguments& arguments) {
  Job job = load_job(arguments.board);
  Terminal terminal(arguments);
  Run run(terminal.resources());
  const CountReport report = count_job(std::move(job), arguments.count, run,
                                       [&](std::string task) { terminal.begin(std::move(task)); });
  terminal.clear();
  print(count_output(report, arguments));
  return Exit::kDone;
}

}  // namespace pegs::app
