// Whole searches with each memo: the first solution, and counts from each start. They are those of
// `pegs profile`, and so is the time: set-up and search together.
#include <benchmark/benchmark.h>

#include "bench/benchmarks/boards.h"
#include "enumerate/memo/registry.h"

namespace pegs::bench {
namespace {

constexpr int kDepth = 10;  // With no memo, an English start takes a few seconds at most.

void record(benchmark::State& state, const SearchCosts& costs) {
  using benchmark::Counter;
  state.SetIterationTime(costs.set_up_seconds + costs.search_seconds);
  state.counters["set_up_seconds"] = costs.set_up_seconds;
  state.counters["nodes"] = static_cast<double>(costs.nodes);
  state.counters["bytes"] = Counter(static_cast<double>(costs.bytes), Counter::kDefaults, Counter::kIs1024);
}

void first_solution(benchmark::State& state, const MemoStrategy& memo) {
  Run run({.threads = 1});
  const AnyRules rules = Problem(problem_on("english", "d4"))->rules(Merge::kNothing, JumpOrder::kCompass);
  while (state.KeepRunning()) record(state, memo.find_first(rules, {}, run).costs);
}

void count_games(benchmark::State& state, const MemoStrategy& memo, const Problem& problem,
                 std::optional<int> depth, u64 cache_bytes) {
  Run run({.threads = memo.info.thread_safe ? Run().threads() : 1});
  const AnyRules rules =
      problem->rules(memo.info.remembers ? Merge::kFixingStart : Merge::kNothing, JumpOrder::kCompass);
  try {
    while (state.KeepRunning())
      record(state, memo.count(rules, {.cache_bytes = cache_bytes, .depth = depth}, run).costs);
  } catch (const LimitReached&) {
    state.SkipWithError("it does not fit in this machine's memory");
  }
}

void once(benchmark::internal::Benchmark* added) {
  added->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

void add_counts(const std::string& board, const std::string& start, std::optional<int> depth,
                u64 cache_bytes = kDefaultCacheBytes) {
  for (const MemoStrategy& memo : memo_strategies()) {
    if (memo.count == nullptr || (!memo.info.remembers && board == "english" && !depth)) continue;
    const std::string title =
        joined({depth ? "depth" : "whole", board, start, std::string(memo.info.name)}, "/");
    once(benchmark::RegisterBenchmark(title.c_str(), count_games, memo, problem_on(board, start), depth,
                                      small() ? 1 << 20 : cache_bytes));
  }
}

const bool kMemosRegistered = [] {
  for (const MemoStrategy& memo : memo_strategies()) {
    if (memo.find_first != nullptr)
      once(benchmark::RegisterBenchmark(("first/" + std::string(memo.info.name)).c_str(), first_solution,
                                        memo));
  }
  for (const std::string start : {"c1", "d1", "c2", "d2", "c3", "d3", "d4"}) {
    add_counts("english", start, kDepth);
    add_counts("english", start, std::nullopt, u64{start == "d4" ? 1U : 8U} << 30);
  }
  // The starts of the middle row are left out, since each has fewer than six nodes.
  for (const char* start : {"a1", "b1", "c1"}) add_counts("rect:6x3", start, std::nullopt);
  return true;
}();

}  // namespace
}  // namespace pegs::bench
