// Whole searches with each memo: the first solution, and a count of every game from every start.
#include <benchmark/benchmark.h>

#include <fstream>

#include "bench/boards.h"
#include "enumerate/core/machine.h"
#include "enumerate/memo/registry.h"
#include "words/text.h"

namespace pegs::bench {
namespace {

// The time is the search's alone.
void record(benchmark::State& state, const SearchCosts& costs) {
  state.SetIterationTime(costs.search_seconds);
  state.counters["set_up_seconds"] = costs.set_up_seconds;
  state.counters["nodes"] = static_cast<double>(costs.nodes);
  state.counters["peak_memory_bytes"] = static_cast<double>(peak_memory());
  if (costs.lookups > 0)
    state.counters["hit_rate"] = 1 - static_cast<double>(costs.nodes) / static_cast<double>(costs.lookups);
}

void forget_peak_memory() { std::ofstream("/proc/self/clear_refs") << "5"; }  // See proc(5).

void first_solution(benchmark::State& state, const MemoStrategy& memo) {
  Run run({.threads = 1});
  const AnyRules rules = Problem(problem_on("english", "d4"))->rules(Merge::kNothing, JumpOrder::kCompass);
  forget_peak_memory();
  while (state.KeepRunning()) record(state, memo.find_first(rules, {}, run).costs);
}

void every_game(benchmark::State& state, const MemoStrategy& memo, const Problem& problem, u64 cache_bytes) {
  Run run({.threads = memo.info.thread_safe ? Run().threads() : 1});
  const AnyRules rules = problem->rules(memo.info.remembers ? Merge::kFixingClassAndGoal : Merge::kNothing);
  forget_peak_memory();
  try {
    while (state.KeepRunning()) record(state, memo.count(rules, {.cache_bytes = cache_bytes}, run).costs);
  } catch (const LimitReached&) {
    state.SkipWithError("it does not fit in this machine's memory");
  }
}

void once(benchmark::internal::Benchmark* added) {
  added->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

const bool kMemosRegistered = [] {
  for (const MemoStrategy& memo : memo_strategies()) {
    const std::string name(memo.info.name);
    if (memo.find_first != nullptr)
      once(benchmark::RegisterBenchmark(("first/" + name).c_str(), first_solution, memo));
    const auto add = [&](const std::string& board, const std::string& start, u64 cache_bytes) {
      const std::string title = joined({"whole", board, start, name}, "/");
      once(benchmark::RegisterBenchmark(title.c_str(), every_game, memo, problem_on(board, start),
                                        small() ? 1 << 20 : cache_bytes));
    };
    if (memo.count == nullptr) continue;
    for (const char* start : {"a1", "b1", "c1", "a2", "b2", "c2"}) add("rect:6x3", start, kDefaultCacheBytes);
    if (!memo.info.remembers) continue;
    add("english", "d4", u64{1} << 30);
    for (const char* start : {"c1", "d1", "c2", "d2", "c3", "d3"}) add("english", start, u64{8} << 30);
  }
  return true;
}();

}  // namespace
}  // namespace pegs::bench
