// The command "forecast".
#pragma once

#include "commands/request/job.h"

namespace pegs::command {

struct ForecastReport : Report {
  Job job;
  std::vector<double> positions;  // For each of the job's cases, up to symmetry.
  std::vector<double> bytes;      // Likewise, for a count of every game.
  double memory_limit = 0;

  ForecastReport(Job given, const Arguments& arguments, RequestContext& context);
  Json fields() const override;
  std::string text(Format format) const override;
};

}  // namespace pegs::command
