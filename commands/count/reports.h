// The commands that count: "count", "forecast" and "pairs". A report's constructor does the work.
#pragma once

#include <map>

#include "commands/report/json.h"
#include "enumerate/questions/result.h"
#include "enumerate/questions/store_choice.h"

namespace pegs::command {

struct RankCosts {
  u64 peak_bytes = 0;
  u64 bytes_sent = 0;
  double waiting_seconds = 0;
};

struct ProcessCosts {
  double processor_seconds;
  u64 peak_bytes;
};

// Without what says how they were computed.
Json figures_json(const Job& job, const CountResult& result);

struct CountReport : Report {
  Job job;  // Without the cases that are unfinished.
  CountArguments asked;
  std::vector<CountResult> results;  // One for each of the job's cases.
  CountResult total;                 // Games, solutions and sequences, weighted by multiplicity.
  double seconds = 0;
  std::optional<ProcessCosts> process;  // Only with Client::whole_process.
  std::vector<RankCosts> ranks;

  CountReport(Job given, const Arguments& arguments, RequestContext& context);
  Json fields() const override;
  std::string text(Format format) const override;

 private:
  // `other_blocks` makes the options of a store that has the other split, with any work folder and ranks.
  void confirm(absl::FunctionRef<StoreOptions()> other_blocks, Run& run, RequestContext& context);
};

Json forecast_fields(const Job& job, const Arguments& arguments, RequestContext& context);
Status run_forecast(const Arguments& arguments, RequestContext& context);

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
