// The tests that every memo strategy must pass. A strategy in the registry is tested without more ado.
#include <gmock/gmock.h>

#include "enumerate/memo/registry.h"
#include "enumerate/questions/counter.h"
#include "enumerate/sweep/blocks/kernel.h"
#include "solve/solver.h"
#include "tests/support/random_problems.h"

namespace pegs {

MemoStrategy sorted_memo();  // The example in the manual.

namespace test {
namespace {

std::vector<std::string> memo_names() {
  std::vector<std::string> names;
  for (const MemoStrategy& memo : memo_strategies()) names.emplace_back(memo.info.name);
  return names;
}

class EveryMemo : public testing::TestWithParam<std::string> {
 protected:
  const std::string name = GetParam();
  const MemoStrategy& memo = memo_named(name);
};

TEST_P(EveryMemo, CountsRandomShapes) {
  if (memo.count == nullptr) GTEST_SKIP() << "it holds no counts";
  for (unsigned seed = 0; seed < 60; ++seed) {
    const PegProblem problem = random_problem(seed);
    const slow::Answer& expected = slow_answer(problem);
    SCOPED_TRACE(describe(problem));
    pegs::Run run({.threads = 1 + static_cast<int>(seed % 4)});
    for (const bool symmetry : {true, false}) {
      CountOptions options{.memo = name, .symmetry = symmetry, .cache_bytes = 4096};
      if (std::stod(expected.figures.at("games")) < 3e5 || memo.info.bytes_per_position > 0) {
        const slow::Figures all{{"games", expected.figures.at("games")},
                                {"solutions", expected.figures.at("solutions")}};
        EXPECT_EQ(as_slow(Counter(run).count(problem, options)).figures, all);
      }
      options.depth = std::min<int>(4, static_cast<int>(expected.levels.size()) - 1);
      EXPECT_EQ(Counter(run).count(problem, options).sequences->decimal(),
                expected.levels[*options.depth].at("sequences"));
    }
    const std::string row = random_frogs(seed);
    const CountResult frogs = Counter(run).count(FrogProblem::parse(row), {.memo = name, .cache_bytes = 256});
    EXPECT_EQ(std::pair(std::stol(frogs.games->decimal()), std::stol(frogs.solutions->decimal())),
              slow::count_frogs(row))
        << row;
  }
}

// With no forecast, each table starts far too small.
TEST_P(EveryMemo, AgreesWithTheSweepOnEveryKernel) {
  if (memo.count == nullptr) GTEST_SKIP() << "it holds no counts";
  for (unsigned seed = 0; seed < 40; ++seed) {
    const Problem problem = random_task(seed);
    pegs::Run run({.threads = 1 + static_cast<int>(seed % 3)});
    const CountResult swept = Counter(run).count(problem);
    if (swept.games > Count(300'000) && memo.info.bytes_per_position == 0) continue;
    for (const blocks::Kernel& kernel : blocks::available_kernels()) {
      SCOPED_TRACE(describe(*problem->as_pegs()) + std::string(kernel.name));
      const SearchSetup setup{.cache_bytes = 4096,
                              .prefetch = seed % 4 > 0,
                              .kernel = search::choose_kernel(std::string(kernel.name))};
      const CountOutcome outcome = memo.count(problem->rules(Merge::kFixingStart), setup, run);
      EXPECT_EQ(outcome.kernel, kernel.name);
      EXPECT_EQ(outcome.tallies[0].games, swept.games);
      EXPECT_EQ(outcome.tallies[0].solutions, swept.solutions);
    }
  }
}

TEST_P(EveryMemo, StaysExactWithFarMoreThreadsThanCores) {
  if (memo.count == nullptr) GTEST_SKIP() << "it holds no counts";
  pegs::Run run({.threads = 32});
  for (int round = 0; round < 10; ++round) {
    const CountResult result = Counter(run).count(
        named("triangle", "a3"), {.memo = name, .symmetry = round % 2 == 0, .cache_bytes = 1 << 14});
    ASSERT_EQ(result.games->decimal(), "1149568");
    ASSERT_EQ(result.solutions->decimal(), "85258");
  }
}

TEST_P(EveryMemo, FindsTheSameFirstSolutionAndStepsThroughTheSameNodes) {
  if (memo.find_first == nullptr) GTEST_SKIP() << "it holds no failures";
  pegs::Run run({.threads = 1});
  int decided = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    const PegProblem problem = random_problem(seed);
    const PlainOptions options{seed % 2 == 0 ? JumpOrder::kReading : JumpOrder::kCompass, name, seed % 4 < 2,
                               4096};
    const SolveResult result = solve_plainly(problem, options, run, 50'000);
    if (result.outcome == Outcome::kUnknown) {
      EXPECT_EQ(result.limit.value().kind(), LimitKind::kNodes);
      continue;
    }
    ++decided;
    EXPECT_EQ(result.outcome == Outcome::kSolved, slow::fewest_moves(as_slow(problem)) >= 0)
        << describe(problem);
    EXPECT_TRUE(result.jumps == solve_plainly(problem, {options.order, "hash"}, run).jumps);
    const auto stepper = Stepper::make(problem, options, run);
    while (stepper->next()) continue;
    EXPECT_EQ(stepper->nodes(), result.nodes);
    EXPECT_EQ(stepper->solved(), result.jumps.has_value());
    EXPECT_TRUE(stepper->path() == result.jumps.value_or(std::vector<Jump>()));
  }
  EXPECT_GE(decided, 30);
  EXPECT_EQ(run.budget().used(), 0U);
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryMemo, testing::ValuesIn(memo_names()));

// It starts at 512 slots, so many boards fill it several times, and with many threads in it. It may forget
// entries, and the search then enters a few positions twice.
TEST(LockFreeMemo, CountsRandomShapesInATableThatFills) {
  u64 growths = 0, nodes = 0, positions = 0;
  for (const int threads : {1, 3, 16}) {
    pegs::Run run({.threads = threads});
    for (unsigned seed = 0; seed < 60; ++seed) {
      const Problem problem = random_problem(seed);
      const slow::Figures expected = slow_answer(*problem->as_pegs()).figures;
      const CountOutcome outcome =
          memo_named("lock-free")
              .count(problem->rules(Merge::kNothing), {.explain = true, .audit = true}, run);
      EXPECT_EQ(outcome.tallies[0].games.decimal(), expected.at("games")) << seed;
      EXPECT_EQ(outcome.tallies[0].solutions.decimal(), expected.at("solutions")) << seed;
      growths += outcome.costs.memo.growths.value();
      if (threads > 1) continue;
      EXPECT_EQ(outcome.costs.entries + outcome.costs.memo.evictions.value(), outcome.costs.nodes) << seed;
      nodes += outcome.costs.nodes + 1;
      positions += std::stoul(expected.at("positions"));
    }
  }
  EXPECT_GE(growths, 135U);
  EXPECT_GE(nodes, positions);
  EXPECT_LT(nodes, positions + positions / 10);
}

// Keys of 45, 64 and 81 bits: too wide for a small table's tags, too wide for the vector kernels, and hashed.
TEST(LockFreeMemo, TakesWideKeys) {
  pegs::Run run({.threads = 3});
  for (const PegProblem& problem :
       {named("wiegleb", "d1"), named("rect:8x8", "b2"), named("rect:9x9", "a2")}) {
    EXPECT_EQ(Counter(run).count(problem, {.memo = "lock-free", .depth = 7}).sequences,
              Counter(run).count(problem, {.method = Method::kSparse, .depth = 7}).sequences);
  }
}

TEST(LockFreeMemo, FillsItsTableFurtherAndThenGivesALimit) {
  const AnyRules rules = Problem(named("rect:5x5", "c2"))->rules(Merge::kNothing);
  pegs::Run roomy({.threads = 3});
  const CountOutcome expected = memo_named("lock-free").count(rules, {}, roomy);
  int limits = 0;
  u64 least_bytes = expected.costs.bytes;
  for (u64 bytes = expected.costs.bytes; limits == 0; bytes -= bytes / 8) {
    pegs::Run run({.threads = 3, .memory = bytes});
    try {
      const CountOutcome outcome = memo_named("lock-free").count(rules, {}, run);
      EXPECT_EQ(outcome.tallies[0].games.decimal(), "50175676722942");
      least_bytes = std::min(least_bytes, outcome.costs.bytes);
    } catch (const OutOfMemory&) {
      ++limits;
    }
    EXPECT_EQ(run.budget().used(), 0U);
  }
  EXPECT_LT(least_bytes, expected.costs.bytes);
}

TEST_P(EveryMemo, GivesItsMemoryBackWhenItRunsOut) {
  if (memo.count == nullptr || memo.info.bytes_per_position == 0) GTEST_SKIP() << "it does not grow";
  pegs::Run run({.threads = 1, .memory = 6 << 20});
  EXPECT_THROW(memo.count(Problem(named("triangle:7", "a2"))->rules(Merge::kNothing), {}, run), LimitReached);
  EXPECT_EQ(run.budget().used(), 0U);
}

TEST_P(EveryMemo, StartsThatShareItGetTheirOwnCounts) {
  if (memo.count == nullptr || !memo.info.remembers) GTEST_SKIP() << "it holds no counts";
  pegs::Run run({.threads = 3});
  size_t most_together = 0;
  for (unsigned seed = 0; seed < 24; ++seed) {
    const PegProblem shape = random_problem(seed);
    std::vector<Problem> problems;
    for (const Hole hole : shape.board.holes())
      problems.emplace_back(PegProblem{shape.board, shape.board.full() ^ Position(hole), shape.goal});
    const CountOptions options{
        .memo = name, .depth = seed % 6 == 5 ? std::optional(5) : std::nullopt, .cache_bytes = 1 << 18};
    const auto together = Counter(run)
                              .count_all(problems, options,
                                         [&](std::span<const size_t> group) {
                                           most_together = std::max(most_together, group.size());
                                         })
                              .each;
    Counter sweeps(run);
    for (size_t index = 0; index < problems.size(); ++index) {
      const CountResult alone = sweeps.count(problems[index], {.depth = options.depth});
      EXPECT_EQ(together[index].value().games, alone.games) << seed;
      EXPECT_EQ(together[index].value().solutions, alone.solutions) << seed;
      EXPECT_EQ(together[index].value().sequences, alone.sequences) << seed;
    }
  }
  EXPECT_GE(most_together, 4U);
}

// The node counts of DamjanLasicJurkovic/cpp-iz-teorije-v-prakso.
TEST(PlainSearch, MatchesThePublishedSearchNodeForNode) {
  pegs::Run run({.threads = 1});
  EXPECT_EQ(solve_plainly(named("english"), {JumpOrder::kCompass, "none"}, run).nodes, 7'667'769U);
  EXPECT_EQ(solve_plainly(named("english"), {JumpOrder::kCompass, "hash"}, run).nodes, 10'844U);
  const MemoStrategy example = sorted_memo();
  EXPECT_EQ(
      example.find_first(Problem(named("english"))->rules(Merge::kNothing, JumpOrder::kCompass), {}, run)
          .costs.nodes,
      10'844U);
  EXPECT_EQ(example.count, nullptr);
}

}  // namespace
}  // namespace test
}  // namespace pegs
