#include "enumerate/table/table.h"

#include <gmock/gmock.h>

#include <fstream>

#include "enumerate/questions/counter.h"
#include "enumerate/table/format.h"
#include "tests/support/random_problems.h"
#include "tests/support/scratch.h"

namespace pegs::test {
namespace {

class Tables : public testing::Test {
 protected:
  table::Table built_for(const PegProblem& problem) {
    built = table::build(problem.board, problem.goal, path, run);
    return {path, run};
  }

  const Scratch folder;
  const std::string path = folder / "table";
  pegs::Run run{{.threads = 2}};
  table::Built built;
};

TEST_F(Tables, GiveTheSolutionsFromAnyArrangement) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    PegProblem problem = random_task(seed);
    const table::Table table = built_for(problem);
    std::mt19937 random(seed);
    for (int starts = 0; starts < 3; ++starts) {
      const slow::Answer& expected = slow_answer(problem);
      for (const auto& [text, solutions] : expected.solutions_from)
        ASSERT_EQ(table.solutions_from(position_of(text)).decimal(), solutions) << describe(problem) << text;
      table::Positions level(expected.winning_levels.empty() ? 0 : 1, problem.start,
                             BudgetAllocator<Position>(run.budget()));
      for (const slow::Figures& figures : expected.winning_levels) {
        EXPECT_EQ(std::to_string(level.size()), figures.at("winning"));
        level = winners_after(table, level, run);
      }
      EXPECT_TRUE(level.empty());
      problem.start = Position(std::bit_or()(random(), random())) & problem.board.full();
    }
  }
}

// 100 holes are too many for blocks. The goal leaves five of them empty, so few positions lead to it.
TEST_F(Tables, TakeWideBoards) {
  PegProblem problem = named("rect:10x10", "j10");
  Problem game = problem;
  for (int jumps = 0; jumps < 4; ++jumps) game = game->after(game->legal_jumps().back());
  problem.goal = game->as_pegs()->start;
  EXPECT_EQ(built_for(problem).solutions_from(problem.start),
            Counter(run).count(problem, {Question::kSolutions}).solutions);
  EXPECT_GT(built.entries, 4U);
}

TEST(TableFormat, CountsOfAnySizeReadBack) {
  for (const int bits : {0, 6, 7, 62, 63, 64, 70, 200}) {
    std::string bytes;
    table::put_count((Count(1) << bits) + 5, bytes);
    EXPECT_EQ(table::Cursor(bytes).count(), (Count(1) << bits) + 5);
  }
}

// Pearson's statistic has a mean of its degrees of freedom, and a variance of twice that.
template <class Draw>
void expect_uniform(size_t kinds, Draw draw) {
  constexpr size_t kEach = 30;
  std::map<decltype(draw()), double> seen;
  for (size_t drawn = 0; drawn < kinds * kEach; ++drawn) ++seen[draw()];
  ASSERT_EQ(seen.size(), kinds);
  double statistic = 0;
  for (const auto& [kind, times] : seen) statistic += (times - kEach) * (times - kEach) / kEach;
  EXPECT_NEAR(statistic, kinds - 1.0, 4 * std::sqrt(2.0 * kinds));
}

TEST_F(Tables, SamplesAreUniform) {
  const PegProblem problem = named("triangle:4", "a2");
  const table::Table small = built_for(problem);
  table::Sampler solutions(small, 1);
  expect_uniform(14, [&] { return Notation(problem.board).moves(solutions.solution(problem.start)); });

  const table::Table table = built_for(named("triangle"));
  table::Sampler positions(table, 1);
  for (const int pegs : {1, 3, 12}) {
    size_t solvable = 0;
    for (u32 bits = 0; bits < 1 << 15; ++bits)
      solvable += count_bits(bits) == pegs && table.solutions_from(Position(bits)) > 0 ? 1 : 0;
    expect_uniform(solvable, [&] { return positions.solvable_position(pegs); });
  }
}

TEST_F(Tables, AnyDamageIsRefused) {
  built_for(named("triangle:4", "a2"));
  const std::string whole = contents(path);
  const auto expect_refused = [&](const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
    EXPECT_THROW(table::Table(path, run), InputError);
  };
  for (size_t at = 0; at < whole.size(); ++at) {
    expect_refused(whole.substr(0, at));
    expect_refused(std::string(whole).replace(at, 1, 1, static_cast<char>(whole[at] ^ 1 << at % 8)));
  }
  expect_refused(whole + '\0');
}

}  // namespace
}  // namespace pegs::test
