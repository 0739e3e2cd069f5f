// Every way of sweeping agrees with the slow counter.
#include <gmock/gmock.h>

#include <set>

#include "enumerate/questions/counter.h"
#include "enumerate/questions/solution_table.h"
#include "enumerate/sweep/blocks/kernel.h"
#include "enumerate/sweep/folder/work_folder.h"
#include "enumerate/sweep/level_sums.h"
#include "solve/solver.h"
#include "tests/support/random_problems.h"
#include "tests/support/scratch.h"
#include "tests/support/threaded_ranks.h"

namespace pegs::test {
namespace {

CountResult in_hash_map(const Problem& problem, CountOptions options, pegs::Run& run, u64 prune_from = 0) {
  options.method = Method::kSparse;
  return Counter(run, {blocks::Tuning{.prune_from = prune_from}}).count(problem, options);
}

using CountFunction = std::function<CountResult(const CountOptions&)>;

// Tiny parts, rows and digits, so that a small board does everything that a large one does.
blocks::Tuning random_tuning(unsigned seed) {
  std::mt19937 random(seed);
  const auto from = [&](int least, int most) {
    return least + static_cast<int>(random() % (most - least + 1));
  };
  return {from(0, 12),   from(0, 6),         seed % 2 == 0 ? 64 : from(2, 64), from(1, 8), 0,
          seed % 5 == 0, u64{64} << seed % 7};
}

void expect_counts(const slow::Answer& expected, const CountFunction& count, CountOptions options) {
  const slow::Answer all = as_slow(count(options));
  EXPECT_EQ(all.figures, expected.figures);
  EXPECT_EQ(all.levels, expected.levels);
  EXPECT_EQ(all.solutions_by_finish, expected.solutions_by_finish);

  options.question = Question::kSolutions;
  EXPECT_EQ(as_slow(count(options)).figures.at("solutions"), expected.figures.at("solutions"));

  options.question = Question::kPositions;
  slow::Figures positions = expected.figures;
  std::erase_if(positions, [](const auto& figure) { return !figure.first.starts_with("positions"); });
  EXPECT_EQ(as_slow(count(options)).figures, positions);

  options.question = Question::kEverything;
  options.depth = 3;
  EXPECT_EQ(as_slow(count(options)).figures.at("sequences"),
            expected.levels.size() > 3 ? expected.levels[3].at("sequences") : "0");
}

void expect_winning(const slow::Answer& expected, const CountFunction& count, CountOptions options) {
  options.question = Question::kWinning;
  EXPECT_EQ(as_slow(count(options)).levels, expected.winning_levels);
}

class RandomShape : public testing::TestWithParam<unsigned> {
 protected:
  const unsigned seed = GetParam();
  const PegProblem problem = random_problem(seed);
  const testing::ScopedTrace trace{__FILE__, __LINE__, describe(problem)};
  pegs::Run run{{.threads = 1 + static_cast<int>(seed % 4)}};
};

TEST_P(RandomShape, SweepsInMemory) {
  const slow::Answer& expected = slow_answer(problem);
  for (const bool symmetry : {true, false}) {
    const CountFunction sparse = [&](const CountOptions& options) {
      return in_hash_map(problem, options, run, symmetry ? 0 : 50);
    };
    expect_counts(expected, sparse, {.symmetry = symmetry});
    expect_winning(expected, sparse, {.symmetry = symmetry});
    for (const blocks::Tuning& tuning : {blocks::Tuning(), random_tuning(seed)}) {
      Counter counter(run, {tuning});
      const CountFunction count = [&](const CountOptions& options) {
        return counter.count(problem, options);
      };
      EXPECT_EQ(count({}).method, "block sweep");
      for (const blocks::Kernel& kernel : blocks::available_kernels()) {
        SCOPED_TRACE(kernel.name);
        expect_counts(expected, count, {.symmetry = symmetry, .kernel = std::string(kernel.name)});
        expect_winning(expected, count, {.symmetry = symmetry, .kernel = std::string(kernel.name)});
      }
    }
  }
}

TEST_P(RandomShape, StartsShareASweep) {
  std::vector<Problem> starts;
  for (const Hole hole : problem.board.holes())
    starts.emplace_back(PegProblem{problem.board, problem.board.full() ^ Position(hole), problem.goal});
  const std::vector<blocks::Kernel> kernels = blocks::available_kernels();
  const CountOptions options{.kernel = std::string(kernels[seed / 2 % kernels.size()].name)};
  blocks::Tuning tuning = random_tuning(seed);
  tuning.digit_bits =
      std::max(4, tuning.digit_bits);  // Eight starts with narrower digits could overflow a row.
  const auto results = Counter(run, {tuning}).count_all(starts, options, [](auto) {}).each;
  for (size_t index = 0; index < starts.size(); ++index) {
    const slow::Answer alone = as_slow(in_hash_map(starts[index], {}, run));
    EXPECT_EQ(as_slow(results[index].value()).figures, alone.figures);
    EXPECT_EQ(as_slow(results[index].value()).levels, alone.levels);
    EXPECT_EQ(as_slow(results[index].value()).solutions_by_finish, alone.solutions_by_finish);
  }
  EXPECT_TRUE(std::ranges::any_of(results, [](const auto& one) { return one->starts_in_sweep > 1; }));
}

TEST_P(RandomShape, SweepsOnRanks) {
  const slow::Answer& expected = slow_answer(problem);
  ThreadedRanks::on_ranks(2 + static_cast<int>(seed % 3), [&](Communicator& ranks) {
    pegs::Run own({.threads = 1});
    const CountFunction count = [&](const CountOptions& options) {
      return Counter(own, {random_tuning(seed), nullptr, &ranks}).count(problem, options);
    };
    expect_counts(expected, count, {.symmetry = seed % 2 == 0});
    expect_winning(expected, count, {.symmetry = seed % 2 == 0});
  });
}

class FewRandomShapes : public RandomShape {};  // Files make a sweep slow.
INSTANTIATE_TEST_SUITE_P(Seeds, FewRandomShapes, testing::Range(0U, 120U, 7));

TEST_P(FewRandomShapes, SweepOnDiskAndResume) {
  const slow::Answer& expected = slow_answer(problem);
  OneProcess alone;
  const CountFunction twice = [&](const CountOptions& options) {
    const Scratch scratch;
    const WorkFolder folder(scratch.path(), "a job", alone);
    const CountResult first = Counter(run, {random_tuning(seed), &folder}).count(problem, options);
    CountResult again = Counter(run, {{}, &folder}).count(problem, options);  // The checkpoint's split wins.
    EXPECT_EQ(as_slow(first).figures, as_slow(again).figures);
    return again;
  };
  expect_counts(expected, twice, {});
  expect_winning(expected, twice, {});

  const Scratch scratch;
  const WorkFolder folder(scratch.path(), "a job", alone);
  Counter(run, {random_tuning(seed), &folder}).count(problem, {.depth = 2});
  const CountResult resumed = Counter(run, {{}, &folder}).count(problem);
  EXPECT_TRUE(resumed.resumed_from_level);
  EXPECT_EQ(as_slow(resumed).levels, expected.levels);
  EXPECT_EQ(as_slow(resumed).figures, expected.figures);
}

TEST_P(RandomShape, MeetsAtEveryFinish) {
  Counter counter(run, {random_tuning(seed)});
  for (const Hole hole : problem.board.holes()) {
    PegProblem to_hole = problem;
    to_hole.goal = Position(hole);
    const CountOptions options{.question = Question::kSolutions, .symmetry = seed % 3 != 0};
    EXPECT_EQ(counter.count(to_hole, options).solutions, in_hash_map(to_hole, {}, run).solutions)
        << hole.index;
  }
}

TEST_P(RandomShape, TheTableKnowsEveryPosition) {
  const slow::Answer& expected = slow_answer(problem);
  const SolutionTable in_blocks(problem, run);
  const SolutionTable hashed(problem, run, Method::kSparse);
  for (const auto& [text, solutions] : expected.solutions_from) {
    Position position;
    for (const Hole hole : problem.board.holes())
      position = position | (text[hole.index] == 'x' ? Position(hole) : Position());
    const Problem game = PegProblem{problem.board, position, problem.goal};
    ASSERT_EQ(in_blocks.solutions_in(game).decimal(), solutions) << text;
    ASSERT_EQ(hashed.solutions_in(game).decimal(), solutions) << text;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomShape, testing::Range(0U, 120U));

TEST(RandomShapes, AreNotAllTrivial) {
  int solvable = 0;
  int symmetric = 0;
  for (unsigned seed = 0; seed < 120; ++seed) {
    const PegProblem problem = random_problem(seed);
    solvable += slow_answer(problem).winning_levels.size() > 8 ? 1 : 0;
    symmetric += problem.group(Merge::kFixingStart).size() > 2 ? 1 : 0;
  }
  EXPECT_GE(solvable, 20);
  EXPECT_GE(symmetric, 15);
}

// Full rows, many parts and many digits, which the small shapes cannot give.
TEST(Kernels, AgreeOnADenseBoard) {
  pegs::Run run;
  const PegProblem problem = named("triangle:6", "b3");
  const slow::Answer expected = as_slow(in_hash_map(problem, {}, run));
  for (const blocks::Kernel& kernel : blocks::available_kernels()) {
    for (const int digit_bits : {1, 3, 8}) {
      EXPECT_EQ(as_slow(Counter(run, {blocks::Tuning{.digit_bits = digit_bits}})
                            .count(problem, {.kernel = std::string(kernel.name)}))
                    .levels,
                expected.levels);
    }
  }
}

TEST(Kernels, AgreeOnSharedStarts) {
  pegs::Run run;
  const std::vector<Problem> starts{named("triangle:6", "a1"), named("triangle:6", "b3"),
                                    named("triangle:6", "a4")};
  for (const blocks::Kernel& kernel : blocks::available_kernels()) {
    const auto results =
        Counter(run).count_all(starts, {.kernel = std::string(kernel.name)}, [](auto) {}).each;
    for (size_t index = 0; index < starts.size(); ++index) {
      EXPECT_EQ(results[index].value().starts_in_sweep, 3);
      EXPECT_EQ(as_slow(results[index].value()).levels, as_slow(Counter(run).count(starts[index])).levels);
    }
  }
}

// The finish is the starting hole, with an odd and an even number of jumps.
TEST(Sweep, OneSweepServesAsBoth) {
  pegs::Run run;
  for (const PegProblem& problem : {named("triangle:5", "a1", "a1"), named("triangle:6", "b3", "b3"),
                                    named("rect:6x4", "b2", "b2"), named("rect:6x3", "c1", "c1")}) {
    const auto expected = Counter(run).count(problem).solutions;
    EXPECT_NE(expected, Count(0)) << describe(problem);
    for (const blocks::Tuning& tuning : {blocks::Tuning(), random_tuning(1), random_tuning(2)}) {
      EXPECT_EQ(Counter(run, {tuning}).count(problem, {.question = Question::kSolutions}).solutions,
                expected);
    }
    EXPECT_EQ(in_hash_map(problem, {.question = Question::kSolutions}, run).solutions, expected);
    if (problem.board.size() > 18) continue;
    const CountFunction count = [&](const CountOptions& options) {
      return Counter(run).count(problem, options);
    };
    expect_winning(slow_answer(problem), count, {});
  }
}

TEST(Sweep, FrogsAgreeWithTheSlowCounter) {
  pegs::Run run;
  for (unsigned seed = 0; seed < 100; ++seed) {
    const std::string row = random_frogs(seed);
    const CountResult result = Counter(run).count(FrogProblem::parse(row), {.symmetry = seed % 8 != 0});
    EXPECT_EQ(std::pair(std::stol(result.games->decimal()), std::stol(result.solutions->decimal())),
              slow::count_frogs(row))
        << row;
    const Problem frogs = FrogProblem::parse(row);
    EXPECT_EQ(Counter(run).count(frogs, {.question = Question::kSolutions}).solutions, result.solutions)
        << row;
    EXPECT_EQ(SolutionTable(frogs, run).solutions_in(frogs), result.solutions) << row;
    std::set<std::string> winners;
    for_each_solution(frogs, {}, run, [&](std::span<const Jump> jumps) {
      Problem now = frogs;
      for (winners.insert(now->text()); const Jump& jump : jumps)
        winners.insert((now = now->after(jump))->text());
      return true;
    });
    EXPECT_EQ(Counter(run).count(frogs, {.question = Question::kWinning}).winning, Count(winners.size()))
        << row;
  }
}

TEST(Balance, ALostSequenceFailsTheCheck) {
  check_balance({.onward = 7}, {.sequences = 7});
  EXPECT_THROW(check_balance({.onward = 7}, {.sequences = 6}), CheckFailed);
}

}  // namespace
}  // namespace pegs::test
