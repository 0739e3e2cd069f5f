// `pegs count`: the counts of every start of a job, and the ways to print them.
#pragma once

#include <functional>

#include "app/job.h"
#include "app/terminal.h"
#include "enumerate/beyond/peers.h"
#include "enumerate/figures.h"

namespace pegs::app {

struct RankCosts {
  u64 peak_bytes;
  u64 bytes_sent;
  double waiting_seconds;
};

struct CountReport {
  Job job;
  CountOptions options;
  std::vector<CountResult> results;  // One for each of the job's cases.
  CountResult total;                 // Games, solutions and sequences, weighted by multiplicity.
  double seconds = 0;
  double processor_seconds = 0;
  u64 peak_bytes = 0;
  std::vector<RankCosts> ranks;  // Under mpirun.
};

// `begin` is told of each of several starts before it is counted.
CountReport count_job(Job job, const CountArguments& arguments, Run& run,
                      const std::function<void(std::string)>& begin = {}, Peers* peers = nullptr);

std::string count_output(const CountReport& report, const Arguments& arguments);

std::string count_text(const CountReport& report, bool levels, Format format);
std::string count_csv(const CountReport& report, bool levels);

}  // namespace pegs::app
