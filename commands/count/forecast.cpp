// The command "forecast".
#include <fmt/format.h>

#include "commands/count/reports.h"
#include "commands/report/table.h"

namespace pegs::command {

Json forecast_fields(const Job& job, const Arguments& arguments, RequestContext& context) {
  constexpr double kMargin = 1.25;  // A forecast is more often low than high.
  job.require_unambiguous();
  Run run(context.resources(arguments.resources));
  Json document = json_document(job);
  for (const Case& one : job.cases) {
    const Forecast forecast = quick_forecast(one.problem, Merge::kFixingStart, std::nullopt, run);
    const double bytes = likely_count_bytes(one.problem, forecast, run);
    Json& result = document["results"].emplace_back();
    describe_problem(job, one.problem, result);
    result.update({{"forecast", forecast.likely_total()},
                   {"memory_bytes", bytes},
                   {"fits", kMargin * bytes <= static_cast<double>(run.budget().limit())}});
  }
  return document;
}

Status run_forecast(const Arguments& arguments, RequestContext& context) {
  const Json document = forecast_fields(load_job(arguments.board, context), arguments, context);
  Table table({{"start", kWords}, {"positions up to symmetry, about"}});
  for (const Json& result : document["results"])
    table.add({joined(result["start"], ","), fmt::format("{:.1e}", result["forecast"].get<double>())});
  return context.show_fields(document, table.render(arguments.format));
}

}  // namespace pegs::command
