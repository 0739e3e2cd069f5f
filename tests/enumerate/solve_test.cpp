#include <gmock/gmock.h>

#include <set>

#include "engine/notation.h"
#include "enumerate/questions/counter.h"
#include "enumerate/solve/fewest/attempt.h"
#include "enumerate/solve/solver.h"
#include "enumerate/solve/stepper.h"
#include "tests/support/random_problems.h"
#include "words/text.h"

namespace pegs::test {
namespace {

TEST(Solve, AgreesWithABreadthFirstSearch) {
  std::set<Proof> proofs;
  for (unsigned seed = 0; seed < 300; ++seed) {
    const PegProblem problem = random_task(seed);
    SCOPED_TRACE(describe(problem));
    pegs::Run run({.threads = 1 + static_cast<int>(seed % 3)});
    const int fewest = slow::fewest_moves(as_slow(problem));
    const SolveResult any = solve(problem, {}, run);
    const SolveResult shortest = solve(problem, {.shortest = true}, run);
    EXPECT_EQ(any.outcome, fewest < 0 ? Outcome::kImpossible : Outcome::kSolved);
    EXPECT_EQ(shortest.outcome, any.outcome);
    EXPECT_EQ(shortest.jumps ? count_moves(*shortest.jumps) : -1, fewest);
    EXPECT_EQ(shortest.least_moves.value_or(-1), fewest);
    if (fewest < 0) proofs.insert(any.proof);
    for (const auto& [pagoda, goals] : any.pagodas) {
      EXPECT_TRUE(pagoda.holds_on(problem.board));
      for (const Position goal : goals) EXPECT_LT(pagoda.of(problem.start), pagoda.of(goal));
    }
  }
  EXPECT_THAT(proofs, testing::IsSupersetOf(
                          {Proof::kNoJump, Proof::kPositionClass, Proof::kPagoda, Proof::kExhausted}));
}

TEST(Solve, ListsAsManySolutionsAsAreCounted) {
  pegs::Run run;
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Problem problem =
        seed % 2 == 0 ? Problem(random_problem(seed / 2)) : FrogProblem::parse(random_frogs(seed / 2));
    const Count expected = *Counter(run).count(problem).solutions;
    if (expected > 3000) continue;
    std::vector<std::vector<std::pair<Hole, Hole>>> listed;
    for_each_solution(problem, std::nullopt, run, [&](std::span<const Jump> jumps) {
      listed.emplace_back();
      for (const Jump& jump : jumps) listed.back().emplace_back(jump.from, jump.to);
      return true;
    });
    EXPECT_EQ(std::to_string(listed.size()), expected.decimal()) << seed;
    EXPECT_TRUE(std::ranges::adjacent_find(listed, std::greater_equal()) == listed.end())
        << "not in a strict order";
  }
}

TEST(Solve, LeavesAsFewPegsAsTheSlowCounterFinds) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    const PegProblem problem = random_problem(seed);
    pegs::Run run({.threads = 1 + static_cast<int>(seed % 2)});
    const SolveResult result = solve(problem, {.fewest_pegs = true}, run);
    EXPECT_EQ(result.outcome, Outcome::kSolved);
    EXPECT_EQ(result.jumps->size() + 1, slow_answer(problem).levels.size()) << describe(problem);
    EXPECT_EQ(result.least_pegs, problem.start.size() - std::ssize(*result.jumps));
  }
}

TEST(LargeCounts, AFailingBeamHandsOverToTheSweep) {
  pegs::Run run;
  const PegProblem problem = named("english", "e3,f3,f4,g4,e5,f5,c6,d6,e6,e7");
  const SolveResult none = solve(problem, {}, run);
  EXPECT_EQ(none.outcome, Outcome::kImpossible);
  EXPECT_THAT(none.method, testing::HasSubstr("then block sweep"));
  EXPECT_EQ(solve(problem, {.fewest_pegs = true}, run).least_pegs, 2);
}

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
      const fewest::Finding less = fewest::Attempt(setting, {moves - 1, width}).make();
      const fewest::Finding enough =
          fewest::Attempt(setting, {moves, width, seed % 3 == 0 ? std::optional(0) : std::nullopt}).make();
      EXPECT_FALSE(less.solution || enough.exhaustive) << describe(problem);
      EXPECT_TRUE(width < 1000 || (less.exhaustive && enough.solution)) << describe(problem);
      if (!enough.solution) continue;
      EXPECT_TRUE(Problem(problem)->is_solution(*enough.solution));
      EXPECT_EQ(count_moves(*enough.solution), moves);
    }
  }
}

TEST(Solve, HardStartsOfLargeBoards) {
  pegs::Run run;
  for (const PegProblem& problem :
       {named("french", "c1"), named("diamond", "d2"), named("wiegleb", "e5", "e5"),
        named("triangle:10", "a2"), named("rect:9x9")}) {
    EXPECT_EQ(solve(problem, {.max_nodes = 1'000'000}, run).outcome, Outcome::kSolved) << describe(problem);
  }
  EXPECT_EQ(
      solve(FrogProblem::parse(std::string(60, 'L') + '_' + std::string(60, 'R')), {.max_nodes = 10'000}, run)
          .jumps->size(),
      60U * 62);
}

TEST(Solve, ALimitIsNeverAProof) {
  pegs::Run run;
  EXPECT_EQ(solve(named("english"), {.max_nodes = 5}, run).outcome, Outcome::kUnknown);
  const SolveResult cut = solve(named("english", "d4", "d4"), {.shortest = true, .max_nodes = 20'000}, run);
  EXPECT_EQ(cut.outcome, Outcome::kUnknown);
  EXPECT_GE(count_moves(*cut.jumps), 18);
  EXPECT_THAT(*cut.least_moves, testing::AllOf(testing::Ge(8), testing::Le(18)));
}

TEST(Stepper, TellsEachStep) {
  pegs::Run run;
  const Problem problem = FrogProblem::parse("LL_R");
  const auto stepper = Stepper::make(problem, {}, run);
  std::vector<std::string> events;
  while (const auto event = stepper->next())
    events.push_back(std::string(event_name(event->kind)) + " " + std::to_string(event->depth));
  EXPECT_EQ(joined(events), "try 1, try 2, dead end 2, take back 2, try 2, try 3, try 4, try 5, solved 5");
}

}  // namespace
}  // namespace pegs::test
