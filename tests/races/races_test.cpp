// Everything that threads share, for ThreadSanitizer to watch.
#include <gtest/gtest.h>

#include <atomic>
#include <cstring>

#include "engine/puzzle.h"
#include "enumerate/memo/registry.h"
#include "enumerate/questions/counter.h"
#include "enumerate/search/vectors.h"
#include "enumerate/sweep/folder/work_folder.h"
#include "enumerate/table/table.h"
#include "solve/fewest/learner.h"
#include "solve/solver.h"
#include "tests/support/scratch.h"

// The portable kernel with a fault: it stores a word without a release.
namespace pegs::search::relaxed {
#define PEGS_TARGET
#define memory_order_release memory_order_relaxed
constexpr size_t kLanes = 1;
unsigned top_bits(u64 word) { return word >> 63; }
u64 multiply_halves(u64 left, u64 right) { return left * right; }
#include "enumerate/search/loops/all.h"
#undef memory_order_release
#undef PEGS_TARGET
}  // namespace pegs::search::relaxed

namespace pegs::test {
namespace {

Problem from(std::string_view name, std::string_view vacancy) {
  const Board board = std::get<PegPuzzle>(*named_puzzle(name)).board;
  return PegProblem{board, board.full() ^ Notation(board).holes(vacancy)};
}

Problem triangle() { return from("triangle", "a3"); }

void expect_every_question(Counter counter, Method method) {
  EXPECT_EQ(counter.count(triangle(), {Question::kEverything, method}).games, Count(1'149'568));
  EXPECT_EQ(counter.count(triangle(), {Question::kSolutions, method}).solutions, Count(85'258));
  EXPECT_GT(counter.count(triangle(), {Question::kWinning, method}).winning, Count(14));
  EXPECT_NEAR(1 / counter.count(triangle(), {Question::kChance, method}).chance.value(), 141, 0.5);
  EXPECT_EQ(counter.count(triangle(), {Question::kMoves, method}).solutions_by_moves.value().begin()->first,
            9);
}

// Small parts, so that a small board has many blocks; and pruning from the first level.
constexpr blocks::Tuning kManyBlocks{.most_lane_holes = 4, .most_middle_holes = 3, .prune_from = 0};

// ThreadSanitizer takes a vector load for a plain one. The portable kernel reads the same words atomically.
constexpr const char* kAtomicLoads = "portable";

TEST(Races, NoneInTheSharedMemos) {
  pegs::Run run({.threads = 4});
  for (const MemoStrategy& memo : memo_strategies()) {
    if (memo.count == nullptr || !memo.info.thread_safe || !memo.info.remembers) continue;
    const CountOptions options{.memo = std::string(memo.info.name),
                               .symmetry = false,
                               .kernel = kAtomicLoads,
                               .cache_bytes = 1 << 16};
    EXPECT_EQ(Counter(run).count(triangle(), options).games, Count(1'149'568)) << memo.info.name;
    // This one is wide enough for tasks, and its tables grow.
    const AnyRules rules = from("rect:5x4", "c1")->rules(Merge::kNothing);
    EXPECT_EQ(memo.count(rules, {.kernel = search::choose_kernel(kAtomicLoads)}, run).tallies[0].games,
              Counter(run).count(from("rect:5x4", "c1")).games)
        << memo.info.name;
  }
}

// Keys of 56 bits do not fit the lock-free memo's words, so each entry is a record that another thread may
// read.
Count count_with_wide_keys(const search::Kernel& kernel) {
  pegs::Run run({.threads = 4});
  const AnyRules rules = from("rect:8x7", "d4")->rules(Merge::kNothing);
  return memo_named("lock-free").count(rules, {.depth = 7, .kernel = kernel}, run).tallies[0].games;
}

TEST(Races, NoneInTheLockFreeMemosRecords) {
  pegs::Run run({.threads = 1});
  EXPECT_EQ(count_with_wide_keys(search::choose_kernel(kAtomicLoads)),
            Counter(run).count(from("rect:8x7", "d4"), {.method = Method::kSparse, .depth = 7}).sequences);
}

TEST(Races, OneIsFoundIfThoseRecordsArePublishedWithoutARelease) {
  const auto count = [] {
    for (int attempt = 0; attempt < 20; ++attempt) count_with_wide_keys(search::relaxed::kernel("relaxed"));
    std::exit(0);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(count(), "ThreadSanitizer: data race.*write_record");
}

TEST(Races, NoneWhenStartsShareASweepOrAMemo) {
  pegs::Run run({.threads = 4});
  const std::vector<Problem> starts{from("triangle", "a1"), from("triangle", "b3")};
  for (const Method method : {Method::kSweep, Method::kDepthFirst}) {
    size_t together = 0;
    const auto results = Counter(run, {kManyBlocks})
                             .count_all(starts, {.method = method, .kernel = kAtomicLoads},
                                        [&](auto group) { together = group.size(); })
                             .each;
    EXPECT_EQ(together, 2U);
    EXPECT_EQ(results[0].value().starts_in_sweep.has_value(), method == Method::kSweep);
    EXPECT_EQ(results[0].value().games, Count(568'630));
    EXPECT_EQ(results[1].value().games, Count(137'846));
  }
}

TEST(Races, NoneInBuildingAndReadingATable) {
  pegs::Run run({.threads = 4});
  const Scratch scratch;
  const PegProblem problem = *from("triangle:6", "a1")->as_pegs();
  table::build(problem.board, problem.board.full() ^ problem.start, scratch / "table", run);
  const table::Table table(scratch / "table", run);
  table::Positions level(1, problem.start, BudgetAllocator<Position>(run.budget()));
  for (int jump = 0; jump < 19; ++jump) level = winners_after(table, level, run);
  ASSERT_EQ(level.size(), 1U);
  EXPECT_EQ(level[0], problem.board.full() ^ problem.start);
}

TEST(Races, NoneInTheSweep) {
  pegs::Run run({.threads = 4});
  expect_every_question(Counter(run, {kManyBlocks}), Method::kSweep);
  expect_every_question(Counter(run, {kManyBlocks}), Method::kSparse);
  const Scratch scratch;
  OneProcess alone;
  const WorkFolder folder(scratch.path(), "a job", alone);
  EXPECT_EQ(Counter(run, {kManyBlocks, &folder}).count(triangle()).games, Count(1'149'568));
}

TEST(Races, NoneInTheSearchForFewestMoves) {
  pegs::Run run({.threads = 4});
  const Board board = std::get<PegPuzzle>(*named_puzzle("english")).board;
  const Position centre = Notation(board).holes("d4");
  const PegProblem problem{board, board.full() ^ centre, centre};
  const Scratch scratch;
  OneProcess alone;
  const auto folder = std::make_shared<WorkFolder>(scratch.path(), "a job", alone);
  const SolveResult cut = solve(problem, {.shortest = true, .max_nodes = 15'000, .folder = folder}, run);
  EXPECT_EQ(cut.limit.value().kind(), LimitKind::kNodes);
  EXPECT_EQ(cut.least_moves, 16);

  u64 nodes = 0;
  fewest::Context<u64> context(*triangle()->as_pegs(), NodeCounter(nodes, std::nullopt), run);
  int best = 13;
  fewest::find_by_learning(context,
                           {3, best, 1, 0, [&](std::span<const Jump> jumps) { best = count_moves(jumps); }});
  EXPECT_EQ(best, 9);
}

TEST(Races, OneThatIsPlantedIsFound) {
  const auto race = [] {
    int unguarded = 0;
    std::atomic<int> arrivals = 0;
    std::atomic<int> turn = 0;  // It is relaxed, so it puts the two in order without making that safe.
    pegs::Run({.threads = 2}).parallel_for(2, [&](size_t) {
      const int own = arrivals.fetch_add(1, std::memory_order_relaxed);
      while (arrivals.load(std::memory_order_relaxed) < 2 || turn.load(std::memory_order_relaxed) < own)
        continue;
      ++unguarded;
      turn.store(1, std::memory_order_relaxed);
    });
    std::exit(unguarded == 0 ? 1 : 0);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(race(), "ThreadSanitizer: data race");
}

}  // namespace
}  // namespace pegs::test
