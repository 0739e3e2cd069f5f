// The forms in which people write a list of jumps.
#include <gmock/gmock.h>

#include "engine/errors.h"
#include "engine/messages/messages.h"
#include "formats/formats.h"
#include "tests/support/random_problems.h"

namespace pegs::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string moves_in(const std::string& text, const Notation& notation,
                     std::optional<int> first_coordinate = std::nullopt) {
  std::vector<std::string> names;
  for (const WrittenJump& jump : read_moves(text, notation, first_coordinate).jumps)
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
              ThrowsMessage<InputError>(HasSubstr("--numbers 0")));
  EXPECT_THAT([&] { moves_in("d2-d4\nb3-", english); },
              ThrowsMessage<InputError>(HasSubstr("line 2, column 4")));
}

TEST(Moves, LabelsWordsFencesTitlesAndTriples) {
  const Notation numbered(named("triangle").board, 1);
  for (const char* text :
       {"1: 6-1\n2: 4-6", "1:6-1 2:4-6", "6:1 4:6", "6: 1, 4: 6", "Move 6 to 1\nMove 4 to 6",
        "Step 1: peg 6 jumps over 3 into hole 1\nStep 2: 4 to 6", "```text\n6-1\n4-6\n```",
        "How to open triangle 5\n------\n\n6-1\n4-6", "6 3 1\n4 5 6", "6-3-1, 4-5-6",
        "[[6, 3, 1], [4, 5, 6]]", "(6, 1) (4, 6)", "6 1, 4 6"}) {
    EXPECT_EQ(moves_in(text, numbered), "c3-a1 a3-c3") << text;
  }
  EXPECT_EQ(moves_in("Solution from d4 (18 moves):\n1: d6-d4", Notation(named("english").board)), "d6-d4");
  EXPECT_EQ(moves_in("a1-b1-c1", Notation(named("rect:3x1").board)), "a1-b1 b1-c1");  // As a frog steps.
}

TEST(Moves, OnlyTheHolesAndTheirOrderMatter) {
  for (const char* text : {"b4 jumps c4 to d4\nc2 jumps c3 to c4",
                           "to d4 from b4, to c4 from c2",
                           "Fill d4 from b4\nFill c4 from c2",
                           "Open with b4-d4\nSend c2 across towards c4",
                           "Solution: b4-d4, c2-c4",
                           "Move #1: b4-d4\nMove #2: c2-c4",
                           "b4-d4 (c4)\nc2-c4 (30 pegs left)",
                           "1 b4-d4\n2 c2-c4\nDone!",
                           "to,from\nd4,b4\nc4,c2",
                           "n,to,from\n#N/A,d4,b4\n2,c4,c2",
                           "# to,from\nd4,b4\nc4,c2",
                           "// Saved 2025-01-02\nb4-d4\nc2-c4",
                           "step;To hole;From hole;note\n1;d4;b4;takes c4\n2;c4;c2;",
                           "| # | to | from |\n|---|---|---|\n| 1 | d4 | b4 |\n| 2 | c4 | c2 |",
                           "   to from\n0  d4   b4\n1  c4   c2",
                           "Moves from start to finish\nb4-d4\nc2-c4",
                           R"([{"to": "d4", "from": "b4"}, {"from": "c2", "to": "c4"}])",
                           R"({"start": "d4", "moves": [
{
"n": 1,
"from": "b4",
"to": "d4"
},
{"from": "c2", "to": "c4"}]})",
                           "moves = [{'n': 1, 'from': 'b4',\n 'to': 'd4'}, {'from': 'c2', 'to': 'c4'}]",
                           "[\n [\n  \"b4\",\n  \"d4\"\n ],\n [\"c2\", \"c4\"]\n]"}) {
    EXPECT_EQ(moves_in(text, Notation(named("english").board)), "b4-d4 c2-c4") << text;
  }
  for (const char* text : {"1 6-1\n2 4-6", "1 6 1\n2 4 6", "0,6,3,1\n1,4,5,6", "1 - 6 to 1\n2 - 4 to 6",
                           "Moved 6 to 1 over 3\nMoved 4 to 6 over 5", "step,from,to\n1,6,1\n2,4,6",
                           "Move 1 from 6 to 1\nMove 2 from 4 to 6",
                           R"({"step": 1, "from": 6, "to": 1} {"step": 2, "from": 4, "to": 6})"}) {
    EXPECT_EQ(moves_in(text, Notation(named("triangle").board, 1)), "c3-a1 a3-c3") << text;
  }
  EXPECT_EQ(moves_in("1 2 4\n2 5 9", Notation(named("triangle").board, 1)), "a1-a3 a2-c4");  // No steps.
  EXPECT_EQ(moves_in("1-4-6\n2-9-7", Notation(named("triangle").board, 1)), "a1-a3 a3-c3 a2-c4 c4-a4");
  EXPECT_THAT([] { moves_in("step,from\n1,6\n2,4", Notation(named("triangle").board, 1)); },
              ThrowsMessage<InputError>(HasSubstr("no 'to'")));
}

TEST(Moves, RowsAndColumns) {
  const Notation english(named("english").board);
  for (const char* text :
       {"(4,2) -> (4,4)\n(2,3) -> (4,3)", "42-44, 23-43", "4 2 4 4\n2 3 4 3", "1. 42-44 2. 23-43",
        "1: (4,2) (4,4)\n2: (2,3) (4,3)", "1 42-44\n2 23-43",
        "from_col,from_row,to_col,to_row\n2,4,4,4\n3,2,3,4", "[[[4, 2], [4, 4]], [[2, 3], [4, 3]]]",
        "to_row,to_col,from_row,from_col\n4,4,4,2\n4,3,2,3",
        R"([{"to": [4, 4], "from": [4, 2]}, {"from": [2, 3], "to": [4, 3]}])"}) {
    EXPECT_EQ(moves_in(text, english, 1), "b4-d4 c2-c4") << text;
    EXPECT_THAT(
        [&] { moves_in(text, english); },
        ThrowsMessage<InputError>(testing::AllOf(HasSubstr("--coordinates 0"), HasSubstr("--numbers 0"))))
        << text;
  }
  EXPECT_EQ(moves_in("(3,1) -> (3,3)", english, 0), "b4-d4");
  EXPECT_EQ(moves_in("10 1 10 3", Notation(named("rect:3x11").board), 1), "a10-c10");
  EXPECT_THAT([&] { moves_in("11-13", english, 1); },
              ThrowsMessage<InputError>(HasSubstr("row 1, column 1")));
}

TEST(Moves, ALineThatIsLikeAJumpIsNoTitle) {
  const Notation english(named("english").board);
  for (const auto& [text, line] : std::vector<std::pair<std::string, std::string>>{
           {"b4 right\nd6-d4", "line 1"},
           {"Step 1: send b4 right\nd6-d4", "line 1"},
           {"Move d6 to dx\nb5-d5", "line 1"},
           {"Solution from d4 to d4\nb4-d4", "line 1"},
           {"d6-d4\nAnother game\nb5-d5", "line 2"},
           {"d6-d4\nnow b5 goes right", "line 2"},
           {"d6-d4\ndx-d5-d3", "line 2"},
           {"d6-d4\nb5-dx, d5-d3", "line 2"},
           {"d6-d4\n5 to 17", "line 2"},
           {"d4 <- b4", "line 1"},
           {R"({"from": ["d2", "f3"], "to": ["d4", "d3"]})", "several holes"},
           {"b4 jumps c3 to d4", "line 1"},
           {"to,from\nd4,b4\nc4-c2", "line 3"},
           {"banana", "line 1"}}) {
    const auto read = [&, bytes = text] { moves_in(bytes, english); };
    EXPECT_THAT(read, ThrowsMessage<InputError>(HasSubstr(line))) << text;
  }
}

TEST(Moves, NoJumpCrossesASeparator) {
  const Notation triangle(named("triangle").board);
  for (const char* text : {"a3-a1 >> c3-a3", "a3-a1 -> c3-a3", "a3 to a1 - c3 to a3", "a3 a1: c3 a3",
                           "a3 a2 a1, c3 b3 a3", "a3->a1 (a2), c3->a3 (b3)"})
    EXPECT_EQ(moves_in(text, triangle), "a3-a1 c3-a3") << text;
  EXPECT_EQ(moves_in("a3 a1 c3, a5 a3 c3", triangle), "a3-a1 a1-c3 a5-a3 a3-c3");
  for (const char* text : {"a3 a1 c3 a3", "a3-a1 - c3-a3", "a3-a1 to c3-a3", "a3-a1, c3, a3", "a3-a1-d4-b2",
                           "start a3, finish a1", R"(["a3", "a1", "c3", "a3"])"})
    EXPECT_THAT([&] { moves_in(text, triangle); }, ThrowsMessage<InputError>(HasSubstr("line 1,"))) << text;
  for (const char* text : {"a3-b2", "a3 b2", "to b2 from a3"})
    EXPECT_EQ(moves_in(text, triangle), "a3-b2") << text;
}

TEST(Moves, OnlyTheKeysOfJsonSayWhatIsAHole) {
  const Notation triangle(named("triangle").board);
  for (const char* text :
       {R"({"title": "Caf\u00e9 game", "moves": [{"from": "a3", "to": "a1"}]})",
        R"({"title": "“c3-a1” ] # \"", "from": "a1", "to": "a1", "game": {"jumps": ["a3\u2192a1"]}})",
        "My game\n```json\n[{\n\"to\": \"a1\", \"note\": \"not c3\",\n\"from\": \"a3\", \"over\": "
        "null}]\n```"})
    EXPECT_EQ(moves_in(text, triangle), "a3-a1") << text;
  EXPECT_EQ(moves_in(R"([{"from": {"column": 0, "row": 2}, "to": {"row": 0, "column": 0}}])", triangle, 0),
            "a3-a1");
  for (const char* text : {"[{\"from\": \"a3\", \"to\": \"a1\"},\n{\"end\": \"a3\", \"start\": \"c3\"}]",
                           "[\"a3-a1\",\n\"banana\"]"})
    EXPECT_THAT([&] { moves_in(text, triangle); }, ThrowsMessage<InputError>(HasSubstr("line 2,"))) << text;
  EXPECT_THAT([&] { moves_in(std::string(99'999, '[') + ']', triangle); },
              ThrowsMessage<InputError>(HasSubstr("too deeply")));
}

TEST(Moves, AFigureIsNoHole) {
  const Board triangle = named("triangle").board;
  for (const std::string figure : {"Number of moves: 12", "Total 4 moves, 1 peg left", "Moves: 4"}) {
    EXPECT_EQ(moves_in("move: (3,1) => (1,1)\n" + figure, Notation(triangle), 1), "a3-a1") << figure;
    EXPECT_EQ(moves_in("4-1\n" + figure, Notation(triangle, 1)), "a3-a1") << figure;
  }
}

TEST(Moves, EveryLineThatIsLeftOutIsNamed) {
  const JumpList list =
      read_moves("Solution from d4\n\nd2-d4\n# next\nb3-d3\nThe end", Notation(named("english").board));
  EXPECT_EQ(list.jumps.size(), 2U);
  EXPECT_THAT(list.left_out,
              testing::ElementsAre(testing::Field(&Line::number, 1), testing::Field(&Line::number, 4),
                                   testing::Field(&Line::text, "The end")));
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
