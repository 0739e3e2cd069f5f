// The tests that every memo strategy must pass. A strategy in the registry is tested without more ado.
#include <gmock/gmock.h>

#include "enumerate/memo/registry.h"
#include "enumerate/questions/counter.h"
#include "enumerate/solve/stepper.h"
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
  for (unsigned seed = 0; seed < 60; ++seed) {
    const PegProblem problem = random_problem(seed);
    const PlainOptions options{seed % 2 == 0 ? JumpOrder::kReading : JumpOrder::kCompass, name, seed % 4 < 2,
                               4096, 50'000};
    const SolveResult result = solve_plainly(problem, options, run);
    if (result.outcome == Outcome::kUnknown) continue;
    EXPECT_EQ(result.outcome == Outcome::kSolved, slow::fewest_moves(as_slow(problem)) >= 0)
        << describe(problem);
    EXPECT_TRUE(result.jumps == solve_plainly(problem, {options.order, "hash"}, run).jumps);
    const auto stepper = Stepper::make(problem, options, run);
    while (stepper->next()) continue;
    EXPECT_EQ(stepper->nodes(), result.nodes);
    EXPECT_EQ(stepper->solved(), result.jumps.has_value());
    EXPECT_TRUE(stepper->path() == result.jumps.value_or(std::vector<Jump>()));
  }
  EXPECT_EQ(run.budget().used(), 0U);
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryMemo, testing::ValuesIn(memo_names()));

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
