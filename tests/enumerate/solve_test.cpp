#include <gmock/gmock.h>

#include <set>

#include "engine/messages/messages.h"
#include "engine/notation.h"
#include "enumerate/questions/counter.h"
#include "solve/searches.h"
#include "solve/solver.h"
#include "tests/support/random_problems.h"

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
  int with_several = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Problem problem =
        seed % 2 == 0 ? Problem(random_problem(seed / 2)) : FrogProblem::parse(random_frogs(seed / 2));
    const Count expected = *Counter(run).count(problem).solutions;
    if (expected > 3000) continue;
    std::vector<std::vector<std::pair<Hole, Hole>>> listed;
    for_each_solution(problem, {}, run, [&](std::span<const Jump> jumps) {
      listed.emplace_back();
      for (const Jump& jump : jumps) listed.back().emplace_back(jump.from, jump.to);
      return true;
    });
    EXPECT_EQ(std::to_string(listed.size()), expected.decimal()) << seed;
    EXPECT_TRUE(std::ranges::adjacent_find(listed, std::greater_equal()) == listed.end())
        << "not in a strict order";
    with_several += listed.size() > 1 ? 1 : 0;
  }
  EXPECT_GE(with_several, 20);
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

TEST(Solve, LeavesAsManyPegsAsTheSlowCounterFinds) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    const PegProblem problem = random_problem(seed);
    pegs::Run run({.threads = 1 + static_cast<int>(seed % 2)});
    const SolveResult result = solve(problem, {.most_pegs = true}, run);
    const auto& levels = slow_answer(problem).levels;
    const auto first_end =
        std::ranges::find_if(levels, [](const auto& level) { return level.at("end_positions") != "0"; });
    EXPECT_EQ(result.outcome, Outcome::kSolved);
    EXPECT_EQ(std::ssize(result.jumps.value()), first_end - levels.begin()) << describe(problem);
    EXPECT_EQ(result.most_pegs, problem.start.size() - std::ssize(*result.jumps));
  }
}

TEST(Solve, EndsInAsLongAMoveAsTheSlowCounterFinds) {
  std::set<Lattice> lattices;
  for (unsigned seed = 0; seed < 150; ++seed) {
    const PegProblem problem = random_task(seed);
    pegs::Run run({.threads = 1 + static_cast<int>(seed % 2)});
    const SolveResult result = solve(problem, {.longest_finish = true}, run);
    const int longest = slow::longest_finish(as_slow(problem));
    EXPECT_EQ(result.outcome, longest < 0 ? Outcome::kImpossible : Outcome::kSolved);
    EXPECT_EQ(result.jumps ? jumps_in_last_move(*result.jumps) : -1, longest) << describe(problem);
    EXPECT_EQ(result.longest_finish.value_or(-1), longest);
    if (longest > 2) lattices.insert(problem.board.lattice());
  }
  EXPECT_EQ(lattices.size(), 3U);
}

TEST(Solve, ListsAsManyShortestSolutionsAsTheSlowCounterFinds) {
  std::set<Lattice> lattices;
  for (unsigned seed = 0; seed < 150; ++seed) {
    const PegProblem problem = random_task(seed);
    const std::map<int, std::string> by_moves = slow::solutions_by_moves(as_slow(problem));
    pegs::Run run({.threads = 1 + static_cast<int>(seed % 2)});
    std::vector<std::vector<std::pair<Hole, Hole>>> listed;
    for_each_solution(problem, {.shortest = true}, run, [&](std::span<const Jump> jumps) {
      EXPECT_EQ(count_moves(jumps), by_moves.begin()->first);
      listed.emplace_back();
      for (const Jump& jump : jumps) listed.back().emplace_back(jump.from, jump.to);
      return true;
    });
    EXPECT_EQ(std::to_string(listed.size()), by_moves.empty() ? "0" : by_moves.begin()->second)
        << describe(problem);
    EXPECT_TRUE(std::ranges::adjacent_find(listed, std::greater_equal()) == listed.end())
        << "not in a strict order";
    if (listed.size() > 2) lattices.insert(problem.board.lattice());
  }
  EXPECT_EQ(lattices.size(), 3U);
}

TEST(LargeCounts, AFailingBeamFallsBackOnTheSweep) {
  pegs::Run run;
  const PegProblem problem = named("english", "e3,f3,f4,g4,e5,f5,c6,d6,e6,e7");
  const SolveResult none = solve(problem, {}, run);
  EXPECT_EQ(none.outcome, Outcome::kImpossible);
  EXPECT_THAT(none.method, testing::HasSubstr("then block sweep"));
  EXPECT_EQ(solve(problem, {.fewest_pegs = true}, run).least_pegs, 2);
}

TEST(Solve, TheFallbackFindsASolutionWhereThereIsOne) {
  pegs::Run run;
  const Problem problem = named("triangle", "a1");
  SweepFallback fallback(problem, run);
  EXPECT_EQ(fallback.count(Question::kSolutions).value().solutions, Count(29'760));
  EXPECT_TRUE(problem->is_solution(fallback.table()->solution_of(problem)));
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
