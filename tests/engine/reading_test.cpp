// The forms in which people write a board, and Pegs writes it back.
#include <gmock/gmock.h>

#include "engine/errors.h"
#include "engine/messages/messages.h"
#include "engine/puzzle.h"
#include "formats/formats.h"
#include "tests/support/random_problems.h"

namespace pegs::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

void expect_read_as(const std::string& text, const PegProblem& expected, const ReadOptions& options = {}) {
  SCOPED_TRACE(text);
  const PegPuzzle read = read_diagram(text, options);
  EXPECT_TRUE(read.board == expected.board);
  EXPECT_TRUE(read.start == expected.start);
}

struct Style {
  std::string peg, empty, off, between, before, after;
};

std::string written(const PegProblem& problem, const Style& style) {
  std::string text;
  for (int row = 0; row < problem.board.rows(); ++row) {
    std::vector<std::string> cells;
    for (int column = 0; column < problem.board.columns(); ++column) {
      const auto hole = problem.board.hole_at({row, column});
      cells.push_back(!hole ? style.off : problem.start.has(*hole) ? style.peg : style.empty);
    }
    text += style.before + joined(cells, style.between) + style.after;
  }
  return text;
}

std::string utf16(const std::string& ascii) {
  std::string bytes = "\xff\xfe";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

TEST(Diagram, TheWaysThatPeopleWriteABoard) {
  const std::vector<Style> styles{{"x", ".", " ", "", "", "\n"},
                                  {"X", "O", " ", " ", "    ", "\r\n"},
                                  {"●", "○", " ", " ", "", "\n"},
                                  {"1", "0", "2", ", ", "[", "],\n"},
                                  {"1", "0", "-1", ",", "", "\r\n"},
                                  {"1", "0", "", ";", "", "\n"},
                                  {"x", "o", "", "\t", "", "\n"},
                                  {"*", "o", "#", "", "", "\n"},
                                  {"o", ".", " ", " ", "", "\n"},
                                  {"1", "0", "None", ", ", "[", "],\n"},
                                  {"x", ".", "\u00a0", "\u00a0", "", "\r"},
                                  {"\"x\"", "\".\"", "\"\"", ",", "", "\n"}};
  for (const PegProblem& problem : {named("english"), named("french", "c1"), named("cross39", "d1")}) {
    for (const Style& style : styles) expect_read_as(written(problem, style), problem);
    const std::string plain = written(problem, styles[0]);
    expect_read_as("\xef\xbb\xbf" + plain, problem);
    expect_read_as(utf16(plain), problem);
    expect_read_as(utf16(plain).substr(2), problem);
    expect_read_as('\0' + utf16(plain).substr(2, 2 * plain.size() - 1), problem);  // Big-endian.
    expect_read_as("Solit\xe4r\n" + written(problem, {"x", "\x95", " ", "", "", "\n"}), problem);
    expect_read_as("My favourite board\n\n# a comment\n" + plain + "\n", problem);
    expect_read_as("My board\n--------\n" + plain, problem);
    for (const std::string comment : {"# Box\n# ------\n", "// Box\n// ======\n", "; Box\n", "% Box\n"})
      expect_read_as(comment + plain, problem);
    expect_read_as(draw(Notation(problem.board), problem.start), problem);
  }
}

// A few bytes must be enough to tell the encoding.
TEST(Diagram, ShortFilesInEachEncoding) {
  for (const std::string& bytes : {std::string("Café\nxx·x"), std::string("Caf\xe9\n\xd7\xd7\xb7\xd7"),
                                   utf16("Caf\xe9\nxx.x"), utf16("Caf\xe9\nxx.x").substr(2)}) {
    expect_read_as(bytes, named("rect:4x1", "c1"));
    EXPECT_EQ(read_diagram(bytes).left_out.at(0).text, "Café");
  }
}

TEST(Diagram, TrianglesAndGameIds) {
  expect_read_as("  .\n x x\nx x x\n", named("triangle:3"));
  expect_read_as(".\nxx\nxxx\n", named("triangle:3"), {.lattice = Lattice::kTriangular});
  expect_read_as("1.0,1E+00,1\n1,0.00e+00,1\n1,1,1\n", named("rect:3x3"));
  expect_read_as("\"\",\"a\",\"b\",\"\"\n\"1\",\".\",\"x\",\"a\"\n\"2\",\"x\",\"x\",\"b\"\n",
                 named("rect:2x2", "a1"));
  expect_read_as("3x3:PPPPHPPPP", named("rect:3x3"));
}

TEST(Diagram, ARuleIsNotARow) {
  const std::string spaced = "o x x x\nx x x x\nx x x x\n";
  for (const std::string above :
       {"My board\n--------\n", "My board\n--------\n\n", "--------\n", "########\n"}) {
    for (const char* below : {"", "--------\n"}) {
      if (above.starts_with('#') && *below != '\0') continue;
      expect_read_as(above + spaced + below, named("rect:4x3", "a1"));
    }
  }
  expect_read_as("My army\n\n---\nxxx\nxxx\n", named("rect:3x3", "a1,b1,c1"));
}

TEST(Diagram, AReportReadsBackWithItsLattice) {
  const std::string heading = "mine: 6 holes on the diagonal lattice\n\n";
  const auto diagonal = std::get<PegPuzzle>(named_puzzle("rect:3x2", Lattice::kDiagonal).value());
  const PegProblem expected{diagonal.board, named("rect:3x2", "a1").start};
  expect_read_as(heading + "   a b c\n1  . x x\n2  x x x\n\ngames  1,100\n  1. c1-a1\n", expected);
  expect_read_as(heading + "\t\n.xx\nxxx\n\t\ngames  1,100\n  1. c1-a1\n", expected);
  expect_read_as(".xx\nxxx\n" + heading, expected);
  expect_read_as(heading + ".xx\nxxx\n", named("rect:3x2", "a1"), {.lattice = Lattice::kSquare});
}

TEST(Diagram, ARefusalNamesItsCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"xxo\noxx\nxox\n", "--peg 'x'"},
           {".\nxx\nxxx\nxxxx\nxxxxx\n", "--lattice triangular"},
           {"xxx\nxxx\nxxxxxxx\nxxx.xxx\nxxxxxxx\nxxx\nxxx\n", "indent"},
           {".\n   x x\n  x x x\n x x x x\nx x x x x\n", "indent"},
           {"My army\n---\nxxx\nxxx\n", "underline"},
           {"Room 12\n\n.xxx\nxxxx\n", "title"},
           {"\txxx\n\txxx\nxxx.xxx\n", "line 1"},
           {"a: 6 holes on the square lattice\n\n.xx\n\nxxx\n\nxxx\n\ngames 4\nxxx\n", "between rows"},
           {"a: 3 holes on the square lattice\n\n.xx\n\nb: 3 holes on the square lattice\n\nxx.\n",
            "second heading"},
           {"xxx\nx.?\nxxx\n", "line 2"},
           {"about 1,1,1\n1,0,1\n1,1,1\n", "line 1"},
           {",NaN,\n1,0,1\n1,1,1\n", "line 1"},
           {"1,1,1\n1,0,1\n#REF!,1,1\n", "line 3"},
           {"# xz x #\nx x . x\nx x x x\n", "line 1"},
           {"# xx xz\nxxxxxxx\nxxx.xxx\n", "line 1"},
           {"#xz#\nxx.x\nxxxx\n", "line 1"},
           {"xxabcxx\nxxx.xxx\n", "line 1"},
           {std::string(129, 'x') + ".", "128"},
           {std::string((1 << 20) + 1, ' '), "1 MiB"}}) {
    EXPECT_THAT([bytes = text] { read_diagram(bytes); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

TEST(Diagram, WhatIsWrittenReadsBack) {
  const PegProblem bare{Board({{0, 2}, {2, 0}}, Lattice::kSquare)};
  expect_read_as(write_diagram(bare.board, bare.start), bare, {.lattice = Lattice::kSquare, .peg = "x"});
  for (unsigned seed = 0; seed < 500; ++seed) {
    const PegProblem problem = random_problem(seed);
    expect_read_as(write_diagram(problem.board, problem.start), problem,
                   {.lattice = problem.board.lattice()});
  }
}

}  // namespace
}  // namespace pegs::test
