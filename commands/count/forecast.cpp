// The command "forecast".
#include "enumerate/core/forecast.h"

#include <fmt/format.h>

#include "commands/count/reports.h"
#include "commands/report/table.h"
#include "engine/messages/messages.h"

namespace pegs::command {

ForecastReport::ForecastReport(Job given, const Arguments& arguments, RequestContext& context)
    : job(std::move(given)) {
  job.require_unambiguous();
  Run run(context.resources(arguments.resources));
  memory_limit = static_cast<double>(run.budget().limit());
  for (const Case& one : job.cases) {
    const Forecast forecast = quick_forecast(one.problem, Merge::kFixingStart, std::nullopt, run);
    positions.push_back(forecast.likely_total());
    bytes.push_back(likely_count_bytes(one.problem, forecast, run));
  }
}

Json ForecastReport::fields() const {
  constexpr double kMargin = 1.25;  // A forecast is more often low than high.
  Json document = json_document(job);
  for (size_t index = 0; const Case& one : job.cases) {
    Json& result = document["results"].emplace_back();
    describe_problem(job, one.problem, result);
    result.update({{"forecast", positions[index]},
                   {"memory_bytes", bytes[index]},
                   {"fits", kMargin * bytes[index] <= memory_limit}});
    ++index;
  }
  return document;
}

std::string ForecastReport::text(Format format) const {
  Table table({{"start", kWords}, {"positions up to symmetry, about"}});
  for (size_t index = 0; const Case& one : job.cases)
    table.add({job.start(one.problem), fmt::format("{:.1e}", positions[index++])});
  return table.render(format);
}

}  // namespace pegs::command
