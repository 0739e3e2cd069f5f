// Every metric of a strategy, declared once. JSON, CSV and the tables of text and HTML are loops over them.
#pragma once

#include "bench/profile/experiment.h"

namespace pegs::command {

// The table that shows a metric. Plain text has only the first.
enum class Section { kWork, kSplit, kMemory, kInside, kNone };

// A form is empty if the metric is not known or does not apply.
struct Metric {
  std::string column;  // In CSV. Some metrics have none.
  std::string path;    // In JSON, as a pointer. Some have none.
  Json json;
  std::string exact, readable;
  Section section = Section::kNone;
  const char* title = "";
  const char* meaning = "";
};

// Always the same ones, in the order of the CSV's columns.
std::vector<Metric> metrics_of(const std::string& start, const Experiment& experiment, const Trial& trial);

// Without their values.
std::vector<Metric> all_metrics();

}  // namespace pegs::command
