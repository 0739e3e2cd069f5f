// The questions that sweeps answer, by board, kernel and thread count.
#include <benchmark/benchmark.h>

#include "bench/benchmarks/boards.h"
#include "enumerate/questions/counter.h"
#include "enumerate/sweep/blocks/kernel.h"

namespace pegs::bench {
namespace {

void whole_count(benchmark::State& state, const PegProblem& problem, const CountOptions& options) {
  while (state.KeepRunning()) {
    Run run({.threads = static_cast<int>(state.range(0))});
    benchmark::DoNotOptimize(Counter(run).count(problem, options));
  }
}

void add_count(const std::string& name, const PegProblem& problem, const CountOptions& options,
               bool one_thread_too = false) {
  auto* added = benchmark::RegisterBenchmark(("count/" + name).c_str(), whole_count, problem, options);
  added->ArgName("threads")->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
  if (one_thread_too && Run().threads() > 1) added->Arg(1);
  added->Arg(Run().threads());
}

const bool kRegistered = [] {
  const PegProblem centre = problem_on("english", "d4", true);
  for (const blocks::Kernel& kernel : blocks::available_kernels()) {
    const std::string name(kernel.name);
    add_count("sweep-" + name + "/english", centre, {.kernel = name});
  }
  add_count("solutions/english", centre, {.question = Question::kSolutions});
  add_count("winning/english", centre, {.question = Question::kWinning});
  add_count("positions/english", centre, {.question = Question::kPositions});
  add_count("sweep/english-c1", problem_on("english", "c1"), {}, true);
  add_count("sweep/triangle-7", problem_on("triangle:7", "a2"), {});
  add_count("sweep/french", problem_on("french", "d4"), {});
  return true;
}();

}  // namespace
}  // namespace pegs::bench
