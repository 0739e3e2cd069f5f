// The counts of every start of a job, and the ways to write them.
#pragma once

#include "commands/request/job.h"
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

  // Runs the count.
  CountReport(Job given, const Arguments& arguments, RequestContext& context);
  Json fields() const override;
  std::string text(Format format) const override;

 private:
  void confirm(absl::FunctionRef<StoreOptions()> other_blocks, Run& run, RequestContext& context);
};

}  // namespace pegs::command
