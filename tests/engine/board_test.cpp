#include <gmock/gmock.h>

#include "engine/errors.h"
#include "engine/invariants.h"
#include "engine/puzzle.h"
#include "tests/support/random_problems.h"

namespace pegs::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Board, NamedBoardsHaveTheirHolesStartsAndSymmetries) {
  for (const auto& [name, holes, start, symmetry_count] : {std::tuple{"english", 33, "d4", 8U},
                                                           {"french", 37, "d4", 8U},
                                                           {"cross39", 39, "d5", 2U},
                                                           {"diamond", 41, "e5", 8U},
                                                           {"wiegleb", 45, "e5", 8U},
                                                           {"triangle", 15, "a1", 6U},
                                                           {"hexagon:4", 37, "d4", 12U},
                                                           {"rect:5x3", 15, "c2", 4U}}) {
    const PegProblem problem = named(name);
    EXPECT_EQ(problem.board.size(), holes) << name;
    EXPECT_THAT(Notation(problem.board).names(problem.board.full() ^ problem.start), ElementsAre(start))
        << name;
    EXPECT_EQ(symmetries(problem.board).size(), symmetry_count) << name;
  }
}

TEST(Board, JumpsFollowFromTheGeometry) {
  EXPECT_EQ(named("english").board.jumps().size(), 76U);
  EXPECT_EQ(named("triangle").board.jumps().size(), 36U);
}

TEST(Board, MoreThan128HolesAreRefused) {
  EXPECT_EQ(named("rect:16x8", "a1").board.size(), 128);
  for (const char* name :
       {"rect:13x10", "triangle:16", "hexagon:99999", "frogs:64,64", "rect:99999999999999999999x1"}) {
    EXPECT_THAT([&] { named_puzzle(name); }, ThrowsMessage<InputError>(HasSubstr("128"))) << name;
  }
}

TEST(PositionClass, NoJumpChangesIt) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    const Board board = random_problem(seed).board;
    for (const Jump& jump : board.jumps()) EXPECT_EQ(PositionClasses(board).of(jump.flips()), 0);
  }
}

TEST(PositionClass, NamesTheFinishes) {
  const PegProblem english = named("english");
  EXPECT_THAT(Notation(english.board).names(PositionClasses(english.board).finishes(english.start)),
              ElementsAre("d1", "a4", "d4", "g4", "d7"));
  EXPECT_TRUE(named("french").possible_goals().empty());
}

TEST(Notation, NamesAndNumbers) {
  const Board board = named("rect:30x2", "a1").board;
  EXPECT_EQ(Notation(board).name(Hole{26}), "aa1");
  EXPECT_EQ(Notation(board).hole("AA1").index, 26);
  EXPECT_EQ(Notation(board, 1).hole("1").index, 0);
  EXPECT_THAT([&] { Notation(board).hole("4"); },
              ThrowsMessage<InputError>(HasSubstr("e1 counting from 0, and d1 counting from 1")));
  EXPECT_THAT([&] { Notation(board).hole("c9"); }, ThrowsMessage<InputError>(HasSubstr("did you mean c2")));
}

TEST(Notation, AppendsJumpsInEachForm) {
  const Notation notation(named("rect:6x1", "c1").board);
  const std::vector<Jump> jumps{{{0}, {1}, {2}}, {{2}, {3}, {4}}, {{5}, {4}, {3}}};
  const auto written = [&](std::span<const Jump> some, JumpForm form) {
    std::string text = "=";
    notation.append(some, form, text);
    return text;
  };
  EXPECT_EQ(written(jumps, JumpForm::kJumps), "=a1-c1 c1-e1 f1-d1");
  EXPECT_EQ(written(jumps, JumpForm::kMoves), "=a1-c1-e1 f1-d1");
  EXPECT_EQ(written(jumps, JumpForm::kJson), R"(=["a1-c1","c1-e1","f1-d1"])");
  EXPECT_EQ(written({}, JumpForm::kMoves), "=");
  EXPECT_EQ(written({}, JumpForm::kJson), "=[]");
  EXPECT_THAT(notation.moves({}), testing::IsEmpty());
}

TEST(Play, SaysWhyAJumpIsIllegal) {
  const auto why = [](const Problem& problem, const char* from, const char* to) {
    const Notation notation(problem->board());
    return play_jumps(problem, notation, std::array{WrittenJump{notation.hole(from), notation.hole(to)}})
        .why_illegal.value();
  };
  EXPECT_EQ(why(named("english"), "d4", "d2"), "there is no peg in d4");
  EXPECT_EQ(why(named("english"), "d1", "d3"), "d3 is not empty");
  EXPECT_EQ(why(named("english"), "d3", "d4"), "d3 and d4 are not two holes apart on a line");
  EXPECT_EQ(why(named("english", "d3,d4"), "d2", "d4"), "there is no peg in d3 to jump over");
  EXPECT_EQ(why(FrogProblem::parse("LL_R"), "a1", "c1"), "a frog cannot hop over its own kind");
  EXPECT_EQ(why(FrogProblem::parse("R_L"), "a1", "b1"), "a frog cannot go backward");
}

TEST(Play, AFalseSolutionFailsItsCheck) {
  const Problem problem = named("rect:4x1", "c1");
  const std::vector<Jump> jumps{{{0}, {1}, {2}}, {{3}, {2}, {1}}};
  EXPECT_TRUE(problem->is_solution(jumps));
  EXPECT_FALSE(problem->is_solution(std::span(jumps).first(1)));
  EXPECT_FALSE(problem->is_solution(std::span(jumps).last(1)));
}

}  // namespace
}  // namespace pegs::test
