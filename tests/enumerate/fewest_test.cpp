#include <gmock/gmock.h>

#include "engine/notation.h"
#include "enumerate/questions/counter.h"
#include "enumerate/solve/fewest/attempt.h"
#include "enumerate/solve/fewest/scout.h"
#include "tests/support/random_problems.h"

namespace pegs::test {
namespace {

TEST(FewestMoves, NoBoundExceedsTheTrueDistance) {
  const auto packings = std::make_unique<fewest::MoveBound<u64>::Packings>();
  int tight = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    const PegProblem problem = random_task(seed);
    if (problem.possible_goals().empty()) continue;
    const fewest::MoveBound<u64> bound(problem);
    packings->fill({});
    for (const auto& [text, distance] : slow::distances(as_slow(problem))) {
      const auto key = static_cast<u64>(position_of(text).bits());
      ASSERT_LE(bound.from_start(key, *packings), distance.first) << describe(problem) << text;
      if (distance.second <= 0) continue;
      ASSERT_LE(bound.to_goal(key, *packings), distance.second) << describe(problem) << text;
      tight += distance.second > 3 && bound.to_goal(key, *packings) == distance.second ? 1 : 0;
    }
  }
  EXPECT_GT(tight, 100);
}

// Beams would find most of these first, so the attempts that prove are made here by themselves.
TEST(FewestMoves, AnAttemptFindsTheFewestAndRulesOutLess) {
  pegs::Run run({.threads = 3});
  for (unsigned seed = 0; seed < 150; ++seed) {
    const PegProblem problem = random_task(seed);
    const CountResult counted = Counter(run).count(problem, {Question::kMoves});
    if (counted.solutions->is_zero() || Problem(problem)->solved()) continue;
    const int moves = counted.solutions_by_moves->begin()->first;
    u64 nodes = 0;
    fewest::Setting<u64> setting(problem, NodeCounter(nodes, std::nullopt), run);
    if (seed % 2 == 0) setting.find_pagodas();
    for (const size_t width : {3, 40, 100'000}) {
      fewest::Thinner thinner(setting, 1);
      const fewest::Finding less = fewest::Attempt(setting, moves - 1, width).make();
      const fewest::Finding enough =
          fewest::Attempt(setting, moves, width, seed % 3 == 0 ? &thinner : nullptr).make();
      EXPECT_FALSE(less.solution || enough.exhaustive) << describe(problem);
      EXPECT_TRUE(width < 1000 || (less.exhaustive && enough.solution)) << describe(problem);
      if (!enough.solution) continue;
      EXPECT_TRUE(Problem(problem)->is_solution(*enough.solution));
      EXPECT_EQ(count_moves(*enough.solution), moves);
    }
  }
}

TEST(FewestMoves, AScoutReportsOnlySolutionsAndFindsTheFewestOnSmallBoards) {
  pegs::Run run;
  int solvable = 0, least = 0;
  for (unsigned seed = 0; seed < 80; ++seed) {
    const PegProblem problem = random_task(seed);
    const int fewest = slow::fewest_moves(as_slow(problem));
    if (fewest <= 0) continue;
    u64 nodes = 0;
    fewest::Setting<u64> setting(problem, NodeCounter(nodes, std::nullopt), run);
    const fewest::Windows<u64> windows(problem.board);
    int best = kMostHoles;
    fewest::Scout(setting, windows, seed).search(100, best, [&](const fewest::Outing& outing) {
      if (!outing.solution) return true;
      EXPECT_TRUE(Problem(problem)->is_solution(*outing.solution)) << describe(problem);
      best = std::min(best, count_moves(*outing.solution));
      return true;
    });
    ++solvable;
    least += best == fewest ? 1 : 0;
  }
  EXPECT_GT(solvable, 15);
  EXPECT_EQ(least, solvable);
}

TEST(FewestMoves, AGuessChangesByWhatItsWindowsSeeOfAJump) {
  pegs::Run run;
  std::mt19937_64 random(1);
  for (const char* name : {"english", "triangle:8", "rect:8x8"}) {
    const Board board = named(name, "c3").board;
    const fewest::Windows<u64> windows(board);
    fewest::Guess<u64> guess(windows, run.budget());
    const auto any = [&] { return static_cast<u64>(random() & board.full().bits()); };
    for (int lesson = 0; lesson < 500; ++lesson) guess.raise(windows.view(any()), 1, fewest::kMove);
    for (const Jump& jump : board.jumps()) {
      const u64 pegs = any();
      auto view = windows.view(pegs);
      const int expected = guess.of(view) + guess.change(view, jump);
      windows.flip(view, jump);
      EXPECT_EQ(view, windows.view(pegs ^ static_cast<u64>(jump.flips().bits())));
      EXPECT_EQ(guess.of(view), expected);
    }
  }
}

TEST(FewestMoves, AShortlistKeepsTheBestOnceEach) {
  pegs::Run run;
  fewest::Shortlist<u64> list(3, run.budget());
  for (const u64 key : {9, 4, 4, 7, 1, 8, 1, 6, 2, 5})
    list.offer({.key = key, .rank = static_cast<int>(key), .moves = 1}, key << 32 | key);
  std::vector<u64> kept;
  for (const auto& node : list.close()) kept.push_back(node.key);
  EXPECT_THAT(kept, testing::UnorderedElementsAre(1, 2, 4));
}

}  // namespace
}  // namespace pegs::test
