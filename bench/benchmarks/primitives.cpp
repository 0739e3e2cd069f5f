// The pieces of a depth-first search: listing jumps, canonical forms, and a memo as it outgrows each cache.
#include <benchmark/benchmark.h>

#include <random>

#include "bench/benchmarks/boards.h"
#include "enumerate/memo/registry.h"

namespace pegs::bench {
namespace {

// Distinct positions of the start's class, in no order.
std::vector<u64> positions(const PegRules<u64>& rules, size_t count) {
  const std::vector<Jump> jumps = rules.problem().board.jumps();
  std::mt19937_64 random(1);
  std::vector<u64> keys(small() ? 256 : count);
  for (u64 key = rules.start(); u64 & next : keys) {
    for (int step = 0; step < 8; ++step)
      key ^= static_cast<u64>(jumps[random() % jumps.size()].flips().bits());
    next = key;
  }
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  std::ranges::shuffle(keys, random);
  return keys;
}

template <class Use>
void for_each_position(benchmark::State& state, Use use) {
  const auto rules =
      std::get<PegRules<u64>>(Problem(problem_on("english", "d4"))->rules(Merge::kFixingStart));
  const std::vector<u64> keys = positions(rules, 4096);
  while (state.KeepRunningBatch(std::ssize(keys))) {
    for (const u64 key : keys) benchmark::DoNotOptimize(use(rules, key));
  }
}

void legal_jumps(benchmark::State& state) {
  for_each_position(state, [](const auto& rules, u64 key) { return rules.legal_jumps(key, 0); });
}
BENCHMARK(legal_jumps);

void canonical_form(benchmark::State& state) {
  for_each_position(state, [](const auto& rules, u64 key) { return rules.canonical(key); });
}
BENCHMARK(canonical_form);

void canonical_children(benchmark::State& state) {
  std::array<u64, PegRules<u64>::kMostChildren> children{};
  for_each_position(
      state, [&](const auto& rules, u64 key) { return children[rules.children(key, children.data()) / 2]; });
}
BENCHMARK(canonical_children);

// What bounds a search whose memo is far larger than the caches: random reads, with many in flight, on each
// of `threads` at once.
void random_misses(benchmark::State& state) {
  static MemoryBudget budget({.limit = ~u64{0}});
  static const Region table(budget, small() ? kHugePage : size_t{512} << 20, Pages::kHugeZeroed);
  std::array<const u8*, 256> places{};
  u64 random = state.thread_index();
  while (state.KeepRunningBatch(places.size())) {
    for (const u8*& place : places) {
      random = random * 6364136223846793005 + 1442695040888963407;
      start_loading(place = table.as<u8>() + (random >> 20 & (table.size() - 1)));
    }
    for (const u8* place : places) benchmark::DoNotOptimize(u8{*place});
  }
}
BENCHMARK(random_misses)->Threads(2)->UseRealTime();

// The time is for one key. Making the memo is not timed.
void use_memo(benchmark::State& state, const MemoStrategy& memo, bool time_inserts) {
  Run run({.threads = 1});
  const AnyRules rules = Problem(problem_on("english", "d4"))->rules(Merge::kNothing);
  const std::vector<u64> keys = positions(std::get<PegRules<u64>>(rules), state.range(0));
  const auto set =
      std::get<std::unique_ptr<FailureSet<u64>>>(memo.failure_set(rules, {run.budget(), kDefaultCacheBytes}));
  const auto insert_all = [&] { std::ranges::for_each(keys, [&](u64 key) { set->insert(key); }); };
  if (!time_inserts) insert_all();
  while (state.KeepRunningBatch(std::ssize(keys))) {
    if (time_inserts) {
      insert_all();
    } else {
      benchmark::DoNotOptimize(std::ranges::count_if(keys, [&](u64 key) { return set->contains(key); }));
    }
  }
}

const bool kRegistered = [] {
  for (const MemoStrategy& memo : memo_strategies()) {
    if (memo.failure_set == nullptr || !memo.info.remembers) continue;
    const std::string name(memo.info.name);
    for (const int entries : {1 << 11, 1 << 15, 1 << 19, 1 << 22}) {
      benchmark::RegisterBenchmark(("insert/" + name).c_str(), use_memo, memo, true)
          ->Arg(entries)
          ->Iterations(1);
      benchmark::RegisterBenchmark(("probe/" + name).c_str(), use_memo, memo, false)
          ->Arg(entries)
          ->Iterations(small() ? 1 : 1 << 22);
    }
  }
  return true;
}();

}  // namespace
}  // namespace pegs::bench
