#include <fmt/core.h>

#include "app/commands.h"
#include "app/count/json.h"
#include "engine/suggest.h"
#include "enumerate/core/machine.h"
#include "enumerate/counter.h"

namespace pegs::app {

CountReport count_job(Job job, const CountArguments& arguments, Run& run, absl::FunctionRef<void(std::string)> begin) {
  CountReport report{std::move(job), arguments.options};
  const std::vector<Case>& cases = report.job.cases;
  Counter counter(run, arguments.tuning);
  for (const Case& one : cases) {
    if (cases.size() > 1) {
      begin(fmt::format("start {} ({} of {})", joined(report.job.vacancies(one.problem), ","), report.results.size() + 1, cases.size()));
    }
    const CountResult& result = report.results.emplace_back(counter.count(one.problem, arguments.options));
    for (const auto member : {&CountResult::games, &CountResult::solutions, &CountResult::sequences}) {
      if (const auto& figure = result.*member) report.total.*member = (report.total.*member).value_or(0) + *figure * one.multiplicity;
    }
  }
  report.seconds = run.seconds();
  report.peak_bytes = peak_memory();
  return report;
}

Exit run_count(const Arguments& arguments) {
  Job job = load_job(arguments.board);
  Terminal terminal(arguments);
  Run run(terminal.resources());
  const CountReport report = count_job(std::move(job), arguments.count, run, [&](std::string task) { terminal.begin(std::move(task)); });
  terminal.clear();
  if (arguments.format == Format::kJson) {
    print(to_text(count_json(report)));
  } else if (arguments.format == Format::kCsv) {
    print(count_csv(report, arguments.count.levels));
  } else {
    print(count_text(report, arguments.count.levels, arguments.format));
  }
  return Exit::kDone;
}

}  // namespace pegs::app
