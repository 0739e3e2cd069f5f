// The questions beyond the plain counts, against the slow counter.
#include <gmock/gmock.h>

#include "enumerate/questions/counter.h"
#include "tests/support/random_problems.h"

namespace pegs::test {
namespace {

TEST(Questions, TheChanceIsRightToNineDigits) {
  pegs::Run run({.threads = 2});
  for (unsigned seed = 0; seed < 60; ++seed) {
    const PegProblem problem = random_task(seed);
    const auto [chance, ended] = slow::chances(as_slow(problem));
    for (const CountOptions& options :
         {CountOptions{Question::kChance},
          {Question::kChance, Method::kSparse},
          {.question = Question::kChance, .symmetry = false, .kernel = "portable"}}) {
      const CountResult result = Counter(run).count(problem, options);
      EXPECT_NEAR(*result.chance, chance, 1e-9 * chance) << describe(problem);
      ASSERT_EQ(result.levels->size(), ended.size());
      for (size_t level = 0; level < ended.size(); ++level)
        EXPECT_NEAR(*(*result.levels)[level].chance_ended, ended[level], 1e-9 * ended[level]);
    }
  }
}

// After L_LR one of two choices wins, and after LLR_ every one does.
TEST(Questions, FrogsHaveAChance) {
  pegs::Run run;
  EXPECT_NEAR(*Counter(run).count(FrogProblem::parse("LL_R"), {Question::kChance}).chance, 0.5 * 0.5 + 0.5,
              1e-10);
  EXPECT_THROW(Counter(run).count(FrogProblem::parse("LL_R"), {Question::kMoves}), InputError);
}

TEST(Questions, SolutionsByMoves) {
  pegs::Run run({.threads = 2});
  for (unsigned seed = 0; seed < 60; ++seed) {
    const PegProblem problem = random_task(seed);
    const CountResult result =
        Counter(run).count(problem, {.question = Question::kMoves,
                                     .method = seed % 2 == 0 ? Method::kAuto : Method::kSparse,
                                     .symmetry = seed % 7 != 0});
    std::map<int, std::string> by_moves;
    for (const auto& [moves, count] : *result.solutions_by_moves) by_moves[moves] = count.decimal();
    EXPECT_EQ(by_moves, slow::solutions_by_moves(as_slow(problem))) << describe(problem);
  }
}

TEST(Questions, APatternAsTheGoalGoesWithEveryMethod) {
  pegs::Run run({.threads = 2});
  for (unsigned seed = 0; seed < 150; seed += 5) {
    const PegProblem problem = random_task(seed);
    const slow::Answer& expected = slow_answer(problem);
    SCOPED_TRACE(describe(problem));
    for (const Method method : {Method::kSweep, Method::kSparse, Method::kDepthFirst}) {
      const CountResult all = Counter(run).count(problem, {.method = method});
      EXPECT_EQ(all.games->decimal(), expected.figures.at("games"));
      EXPECT_EQ(all.solutions->decimal(), expected.figures.at("solutions"));
      EXPECT_EQ(Counter(run).count(problem, {Question::kSolutions, method}).solutions, all.solutions);
      if (method == Method::kDepthFirst) continue;
      EXPECT_EQ(as_slow(Counter(run).count(problem, {Question::kWinning, method})).levels,
                expected.winning_levels);
    }
  }
}

TEST(Questions, EveryPair) {
  pegs::Run run({.threads = 2});
  for (unsigned seed = 0; seed < 8; ++seed) {
    const Board board = random_problem(seed).board;
    std::map<int, std::map<int, std::string>> found;
    for (const PairFamily& family : count_pairs(board, run, [](auto...) {}).families) {
      for (const Symmetry& symmetry : symmetries(board))
        found[symmetry(family.start).index][symmetry(family.finish).index] =
            family.solutions.value().decimal();
    }
    for (const Position holes : hole_orbits(board, symmetries(board))) {
      const Hole start = holes.holes().back();
      EXPECT_EQ(found[start.index], slow_answer({board, board.full() ^ Position(start)}).solutions_by_finish)
          << seed;
    }
  }
}

}  // namespace
}  // namespace pegs::test
