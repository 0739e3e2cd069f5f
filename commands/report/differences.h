// Compares two sets of figures, for `verify` and for `count --confirm`.
#pragma once

#include <string>
#include <vector>

#include "commands/request/report.h"

namespace pegs::command {

struct Difference {         // NOLINT(bugprone-exception-escape): moving JSON does not throw.
  std::string path;         // Such as "levels.3.positions".
  Json expected, computed;  // Null where one side lacks the figure.
};

// Chances need agree only as far as they are promised to. Each path begins with `path`.
std::vector<Difference> differences(const Json& expected, const Json& computed, const std::string& path = "");

// A figure as a sentence would have it.
std::string figure_in_words(const Json& figure);

}  // namespace pegs::command
