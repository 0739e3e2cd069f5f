// Counts past any machine word, and jobs past the machine.
#include <gmock/gmock.h>

#include "engine/messages/messages.h"
#include "enumerate/core/machine.h"
#include "enumerate/memo/registry.h"
#include "enumerate/questions/counter.h"
#include "enumerate/sweep/blocks/kernel.h"
#include "solve/solver.h"
#include "tests/support/random_problems.h"
#include "tests/support/scratch.h"

namespace pegs::test {
namespace {

using testing::HasSubstr;

Count factorial(u64 number) { return number == 0 ? 1 : factorial(number - 1) * number; }

// On each staircase one peg makes forced jumps, right and down in turn.
PegProblem staircases(const std::vector<int>& lengths) {
  std::vector<Cell> cells;
  std::vector<Cell> pegs;
  for (int stair = 0; const int jumps : lengths) {
    Cell at{0, 20 * stair++};
    cells.push_back(pegs.emplace_back(at));
    for (int jump = 0; jump < jumps; ++jump) {
      const Cell step = jump % 2 == 0 ? Cell{0, 1} : Cell{1, 0};
      cells.push_back(pegs.emplace_back(at + step));
      cells.push_back(at = at + step + step);
    }
  }
  PegProblem problem{Board(cells, Lattice::kSquare)};
  for (const Cell cell : pegs) problem.start.add(*problem.board.hole_at(cell));
  return problem;
}

TEST(Count, CarriesPastEveryWord) {
  EXPECT_EQ((Count(~u64{0}) + 1).decimal(), "18446744073709551616");
  EXPECT_EQ((Count((u64{1} << 63) - 1) + 1).decimal(), "9223372036854775808");
  EXPECT_EQ((Count(1) << 128).decimal(), "340282366920938463463374607431768211456");
  EXPECT_EQ((Count(u64{1} << 32) * (u64{1} << 32)).decimal(), "18446744073709551616");
  EXPECT_EQ((Count(1) << 64).divided_exactly(u64{1} << 62).decimal(), "4");
  EXPECT_THROW(Count(7).divided_exactly(2), CheckFailed);
}

TEST(LargeCounts, FiveStaircasesHaveMoreThan2To128Games) {
  Count games = factorial(61).divided_exactly(13);
  for (int stair = 0; stair < 5; ++stair) games = games.divided_exactly(479'001'600);  // 12!
  ASSERT_TRUE(games > (Count(1) << 128));
  const PegProblem problem = staircases({13, 12, 12, 12, 12});
  ASSERT_EQ(problem.board.size(), 127);
  pegs::Run run;
  const CountResult swept = Counter(run).count(problem);
  EXPECT_EQ(swept.games->decimal(), games.decimal());
  EXPECT_EQ(swept.positions->decimal(), "399854");  // 14 × 13^4
  for (const char* memo : {"hash", "lock-free", "std", "cache"})
    EXPECT_EQ(Counter(run).count(problem, {.memo = memo}).games->decimal(), games.decimal());
}

// The vector kernels take keys of up to 61 bits. Every game here is a solution.
TEST(LargeCounts, EveryKernelOfTheSearchPasses64Bits) {
  PegProblem problem = staircases({3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2});
  ASSERT_EQ(problem.board.size(), 61);
  Problem end = problem;
  while (!end->legal_jumps().empty()) end = end->after(end->legal_jumps().front());
  problem.goal = end->as_pegs()->start;
  const Count games = factorial(25).divided_exactly(6 * 6 * 6 << 8);
  ASSERT_TRUE(games > (Count(1) << 64));
  pegs::Run run;
  for (const blocks::Kernel& kernel : blocks::available_kernels()) {
    for (const char* memo : {"hash", "lock-free"}) {
      const CountResult result =
          Counter(run).count(problem, {.memo = memo, .kernel = std::string(kernel.name)});
      EXPECT_EQ(result.kernel, kernel.name);
      EXPECT_EQ(result.games, games);
      EXPECT_EQ(result.solutions, games);
    }
  }
}

// Every game is a solution, and those of the fewest moves take each staircase in one.
TEST(LargeCounts, SolutionsByMovesPass64And128Bits) {
  pegs::Run run;
  for (const auto& [lengths, bits] :
       {std::pair{std::vector{7, 7, 7, 7, 7}, 64}, {{13, 12, 12, 12, 12}, 128}}) {
    PegProblem problem = staircases(lengths);
    Problem end = problem;
    while (!end->legal_jumps().empty()) end = end->after(end->legal_jumps().front());
    problem.goal = end->as_pegs()->start;
    const CountResult result = Counter(run).count(problem, {.question = Question::kMoves});
    EXPECT_TRUE(result.solutions > (Count(1) << bits));
    EXPECT_EQ(result.solutions_by_moves.value().begin()->first, 5);
    EXPECT_EQ(result.solutions_by_moves->begin()->second, factorial(5));
  }
}

TEST(Limits, HopelessJobsAreRefusedWithAdvice) {
  const auto refused = [](const PegProblem& problem, const CountOptions& options, const std::string& advice) {
    pegs::Run run({.memory = u64{4} << 30});
    const CountResults results = Counter(run).count_all({problem}, options, [](auto) {});
    EXPECT_FALSE(results.each.front());
    EXPECT_THAT(results.limit.value().what(), HasSubstr(advice));
  };
  refused(named("english"), {.memo = "none"}, "--depth N");
  refused(named("rect:8x8", "d4"), {}, "by its forecast up to");
  refused(named("wiegleb"), {.memo = "bitfield", .depth = 3}, "--memo hash");
  refused(named("wiegleb"), {}, "--work-dir DIR");
}

TEST(Limits, EveryMethodKeepsToTheBudgetAndGivesItAllBack) {
  for (const CountOptions& options :
       {CountOptions{}, CountOptions{.memo = "hash"}, CountOptions{.method = Method::kDepthFirst},
        CountOptions{.question = Question::kWinning}}) {
    pegs::Run run({.memory = 6 << 20});
    EXPECT_THROW(Counter(run).count(named("english", "c1"), options), LimitReached);
    EXPECT_EQ(run.budget().used(), 0U);
  }
}

// Abseil's tables cannot survive an allocator that throws, whichever size they have reached.
TEST(Limits, AHashTableThatRunsOutIsStillWhole) {
  const Problem frogs = FrogProblem::parse("LLLLLLLLLLLL_RRRRRRRRRRRR");
  for (u64 bytes = 100; bytes < 300'000; bytes += bytes / 2) {
    pegs::Run run({.threads = 3, .memory = bytes});
    EXPECT_THROW(Counter(run).count(frogs), LimitReached);
    EXPECT_THROW(memo_named("hash").count(frogs->rules(Merge::kNothing), {}, run), LimitReached);
    EXPECT_EQ(solve_plainly(frogs, {.memo = "hash"}, run).outcome, Outcome::kUnknown);
    EXPECT_EQ(solve(named("diamond", "e1"), {}, run).outcome, Outcome::kUnknown);
    EXPECT_EQ(run.budget().used(), 0U);
  }
}

TEST(StoreChoice, GoesByThePositionsAndNotTheBoard) {
  pegs::Run small({.memory = 100 << 20});
  PegProblem two_pegs = named("rect:7x7");
  two_pegs.start = Notation(two_pegs.board).holes("c4,d4");
  const CountResult few = Counter(small).count(two_pegs);
  EXPECT_EQ(few.method, "sparse sweep");
  EXPECT_EQ(few.solutions, Count(2));

  pegs::Run run;
  const CountResult many = Counter(run).count(named("french"), {.depth = 13});
  EXPECT_EQ(many.method, "block sweep");
  EXPECT_EQ(Counter(run).count(named("french"), {.depth = 3}).method, "sparse sweep");
  EXPECT_EQ(Counter(run).count(named("french"), {.depth = 3, .kernel = "portable"}).method, "block sweep");
  EXPECT_EQ(Counter(run).count(named("english"), {.depth = 3}).method, "block sweep");
}

TEST(Limits, ACancelledJobGivesNoResult) {
  struct Canceller : Observer {
    mutable std::atomic<int> polls = 0;
    bool cancelled() const override { return ++polls > 5; }
  };
  for (const CountOptions& options : {CountOptions{}, CountOptions{.memo = "none", .depth = 11}}) {
    Canceller canceller;
    pegs::Run run({.threads = 4, .observer = &canceller});
    EXPECT_THROW(Counter(run).count(named("english"), options), Interrupted);
  }
}

TEST(Machine, AContainerLimitsTheMemory) {
  const Scratch root;
  root.write("proc/meminfo", "MemTotal: 9000000 kB\nMemAvailable: 8000000 kB\n");
  EXPECT_EQ(available_memory(root.path()), 8'192'000'000U);
  root.write("proc/self/cgroup", "0::/outer/inner\n");
  root.write("sys/fs/cgroup/outer/inner/memory.max", "max\n");
  root.write("sys/fs/cgroup/outer/memory.max", "1000000000\n");
  root.write("sys/fs/cgroup/outer/memory.current", "100000000\n");
  EXPECT_EQ(available_memory(root.path()), 900'000'000U);
  root.write("sys/fs/cgroup/outer/memory.stat", "inactive_file 30000000\nactive_file 20000000\n");
  EXPECT_EQ(available_memory(root.path()), 950'000'000U);
  root.write("sys/fs/cgroup/outer/inner/memory.high", "500000000\n");
  EXPECT_EQ(available_memory(root.path()), 500'000'000U);
  root.write("proc/self/cgroup", "4:memory:/job\n");
  root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "300\n");
  root.write("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "100\n");
  root.write("sys/fs/cgroup/memory/job/memory.stat", "active_file 1\ntotal_active_file 20\n");
  EXPECT_EQ(available_memory(root.path()), 220U);
}

TEST(Machine, AContainerLimitsTheCores) {
  const Scratch root;
  root.write("proc/self/cgroup", "0::/outer/inner\n");
  root.write("sys/fs/cgroup/outer/inner/cpu.max", "max 100000\n");
  EXPECT_EQ(core_quota(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/outer/cpu.max", "250000 100000\n");
  EXPECT_EQ(core_quota(root.path()), 3);
  root.write("proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/job\n");
  root.write("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(core_quota(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(core_quota(root.path()), 1);
}

}  // namespace
}  // namespace pegs::test
