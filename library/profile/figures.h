// Every figure of a strategy, declared once. JSON, CSV and the tables of text and HTML are loops over them.
#pragma once

#include "library/profile/experiment.h"
#include "library/request/fields.h"

namespace pegs::library {

// The table that shows a figure. Plain text has only the first.
enum class Section { kWork, kSplit, kMemory, kInside, kNone };

// A form is empty if the figure is not known or does not apply.
struct Figure {
  std::string column;  // In CSV. Some figures have none.
  std::string path;    // In JSON, as a pointer. Some have none.
  Json json;
  std::string exact, readable;
  Section section = Section::kNone;
  const char* title = "";
  const char* meaning = "";
};

// Always the same ones, in the order of the CSV's columns.
std::vector<Figure> figures_of(const std::string& start, const Experiment& experiment, const Trial& trial);

// Without their values.
std::vector<Figure> all_figures();

}  // namespace pegs::library
