// The command "pairs".
#pragma once

#include <map>

#include "commands/report/json.h"

namespace pegs::command {

struct SolvedPair {
  Count solutions;
  std::optional<std::vector<Jump>> shortest;
  bool first_of_family;

  std::string moves() const { return shortest ? std::to_string(count_moves(*shortest)) : ""; }
};
using SolvedPairs = std::map<std::pair<Hole, Hole>, SolvedPair>;

struct PairsReport : Report {
  Job job;
  SolvedPairs pairs;
  Position unfinished_starts;  // None of their pairs are given.
  double seconds = 0;

  PairsReport(Job given, const Arguments& arguments, RequestContext& context);
  ptrdiff_t families() const;
  Json fields() const override;
  std::string text(Format format) const override;
};

}  // namespace pegs::command
