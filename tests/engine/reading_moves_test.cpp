// The forms in which people write a list of jumps.
#include <gmock/gmock.h>

#include "engine/errors.h"
#include "engine/reading/moves.h"
#include "tests/support/random_problems.h"
#include "words/option.h"
#include "words/text.h"

namespace pegs::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string moves_in(const std::string& text, const Notation& notation) {
  std::vector<std::string> names;
  for (const WrittenJump& jump : read_moves(text, notation))
    names.push_back(Notation(notation.board()).name(Jump{jump.from, jump.from, jump.to}));
  return joined(names, " ");
}

TEST(Moves, TheWaysThatPeopleWriteThem) {
  const Notation english(named("english").board);
  for (const char* text : {"d2-d4 d4-f4", "d2-d4-f4", "D2D4,d4f4", "d2d4f4", "1. d2 → d4\r\n2) d4->f4",
                           "d2 to d4; then d4 over e4 to f4", "- d2 d4 # first\n- d4 f4",
                           "[\"d2-d4\", \"d4-f4\"]", "Solved in 1 move.\n3  x x x\n  1. d2-d4-f4\n5 nodes"}) {
    EXPECT_EQ(moves_in(text, english), "d2-d4 d4-f4") << text;
  }
  const Board triangle = named("triangle").board;
  EXPECT_EQ(moves_in("4 to 1, 6 to 4.", Notation(triangle, 1)), "a3-a1 c3-a3");
  EXPECT_EQ(moves_in("3 to 0 over 1\n5 to 3 over 4", Notation(triangle, 0)), "a3-a1 c3-a3");
  EXPECT_THAT([&] { moves_in("4 to 1", Notation(triangle)); },
              ThrowsMessage<InputError>(HasSubstr(option("numbers", "0"))));
  EXPECT_THAT([&] { moves_in("d2-d4\nb3-", english); },
              ThrowsMessage<InputError>(HasSubstr("line 2, column 4")));
}

TEST(Moves, LabelsWordsFencesTitlesAndTriples) {
  const Notation numbered(named("triangle").board, 1);
  for (const char* text :
       {"1: 6-1\n2: 4-6", "1:6-1 2:4-6", "6:1 4:6", "6: 1, 4: 6", "Move 6 to 1\nMove 4 to 6",
        "Step 1: peg 6 jumps over 3 into hole 1\nStep 2: 4 to 6", "```text\n6-1\n4-6\n```",
        "How to open triangle 5\n------\n\n6-1\n4-6", "6 3 1\n4 5 6", "6-3-1, 4-5-6",
        "[[6, 3, 1], [4, 5, 6]]", "(6, 1) (4, 6)", "6 1 4 6"}) {
    EXPECT_EQ(moves_in(text, numbered), "c3-a1 a3-c3") << text;
  }
  EXPECT_EQ(moves_in("Solution from d4 (18 moves):\n1: d6-d4", Notation(named("english").board)), "d6-d4");
  EXPECT_EQ(moves_in("a1-b1-c1", Notation(named("rect:3x1").board)), "a1-b1 b1-c1");  // As a frog steps.
}

TEST(Moves, ALineThatIsLikeAJumpIsNoTitle) {
  const Notation english(named("english").board);
  for (const auto& [text, line] :
       std::vector<std::pair<std::string, std::string>>{{"Open with d6-d4\nb5-d5", "line 1"},
                                                        {"Send d6 across towards d4\nb5-d5", "line 1"},
                                                        {"Move d6 to dx\nb5-d5", "line 1"},
                                                        {"d6-d4\nAnother game\nb5-d5", "line 2"},
                                                        {"banana", "line 1"}}) {
    const auto read = [&, bytes = text] { moves_in(bytes, english); };
    EXPECT_THAT(read, ThrowsMessage<InputError>(HasSubstr(line))) << text;
  }
}

TEST(Moves, WhatIsWrittenReadsBack) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Board board = random_problem(seed).board;
    std::vector<Jump> jumps = board.jumps();
    std::ranges::shuffle(jumps, std::mt19937(seed));
    const Notation notation(board, seed % 3 == 2 ? std::nullopt : std::optional<int>(seed % 3));
    std::vector<std::string> names(jumps.size());
    std::ranges::transform(jumps, names.begin(),
                           [&](const Jump& jump) { return Notation(board).name(jump); });
    EXPECT_EQ(moves_in(joined(notation.moves(jumps), seed % 2 == 0 ? " " : ",\n"), notation),
              joined(names, " "));
  }
}

}  // namespace
}  // namespace pegs::test
