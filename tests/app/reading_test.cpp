// What the commands do with the reader's left-out lines and ambiguities.
#include <gmock/gmock.h>

#include "tests/support/process.h"

namespace pegs::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(LeftOutLines, AreNamedAsTextAndInJson) {
  const std::string titled = R"(printf 'My \033[2J board]\n\nxx.x\n' | )";
  for (const char* command :
       {"pegs count -", "pegs count - --start all", "pegs solve -", "pegs replay - a1-c1"})
    EXPECT_THAT(shell(titled + command).out, HasSubstr(R"(Left out line 1: 'My \x1b[2J board]')")) << command;
  EXPECT_EQ(answer(titled + "pegs count -")["board"]["left_out"],
            json::parse(R"([{"line": 1, "text": "My \\x1b[2J board]"}])"));
  EXPECT_FALSE(answer("echo xx.x | pegs count -")["board"].contains("left_out"));
}

TEST(LeftOutLines, DoNotStopAReportFromReadingBack) {
  const Finished third = shell("printf 'xxxx\\nxx.x\\n' | pegs solve - | pegs count - | pegs count -");
  EXPECT_THAT(third.out, HasSubstr("8 holes on the square lattice\n\n   a b c d\n1  x x x x\n2  x x . x\n"));
}

TEST(LeftOutLines, OfAListOfJumpsAreNamedToo) {
  const std::string replay = R"(printf 'From d4\nd2-d4\n' | pegs replay english -)";
  expect_exit(replay, 0, "Left out line 1 of the jumps: 'From d4'");
  EXPECT_EQ(answer(replay)["left_out"], json::parse(R"([{"line": 1, "text": "From d4"}])"));
  expect_exit("pegs replay english --coordinates 1 --numbers 1 42-44", 2, "cannot go with");
}

const std::string kTriangleTable = PEGS_SOURCE "/tests/fixtures/table-format-1/triangle.table";

TEST(OwnOutput, APositionOrAStartIsTakenWhereverAStartIs) {
  const std::string sampled = ".xx....xx.x....";
  const json solved =
      answer("pegs solve triangle --start $(pegs table sample " + kTriangleTable + " --pegs 5 --seed 7)");
  std::string holes;
  for (const std::string hole : solved["start"]) holes += (holes.empty() ? "" : ",") + hole;
  for (const std::string& start : {sampled, holes}) {
    const std::string given = " --start " + start;
    EXPECT_EQ(answer("pegs count triangle" + given)["results"][0]["start"], solved["start"]);
    EXPECT_EQ(answer("pegs forecast triangle" + given)["results"][0]["start"], solved["start"]);
    EXPECT_EQ(answer("pegs profile triangle --memo hash --repeat 1" + given)["start"], solved["start"]);
    expect_exit(("pegs table export " + kTriangleTable).append(given), 0, '\n' + sampled + ',');
    expect_exit(("pegs table sample " + kTriangleTable)
                    .append(given)
                    .append(" | pegs replay triangle -")
                    .append(given),
                0, "It is a solution");
  }
  const std::string reached = answer("pegs replay triangle a3-a1")["reached"];
  EXPECT_EQ(answer("pegs count triangle --start " + reached)["total"]["solutions"], "14880");
  EXPECT_EQ(answer("echo " + reached + " | pegs solve triangle --goal -")["jumps"], json{"a3-a1"});
  expect_exit("pegs count triangle --start xx.x", 2, "has 4 holes, and the board has 15");
}

TEST(OwnOutput, EveryListOfPositionsIsTakenByTableAsk) {
  for (const std::string source : {"sample $T --pegs 7 --limit 9 --seed 1", "export $T --start a1"}) {
    std::string command = "T=" + kTriangleTable;
    command.append("; pegs table ").append(source);
    const auto asked = [&](const std::string& format) {
      return shell(command + format + " | pegs table ask $T").out;
    };
    EXPECT_GE(std::ranges::count(asked(""), '\n'), 10);
    EXPECT_EQ(asked(" --json"), asked(""));
    if (source.starts_with("export")) {
      EXPECT_EQ(asked(" --markdown"), asked(""));
    }
  }
}

TEST(Positions, InJsonAreAllReadOrRefused) {
  const std::string ask = "' | pegs table ask " + kTriangleTable;
  expect_exit(R"(printf %s '{"id": "xxx", "position": "\u002exxxxxxxxxxxxxx"})" + ask, 0,
              ".xxxxxxxxxxxxxx,29760");
  expect_exit(R"(printf %s '[".xxxxxxxxxxxxxx", "x.xxxxxxxxxxxxx"])" + ask, 2, "several positions");
  expect_exit(R"(printf '[0,\r1,1,1,1,1,1,1,1,1,1,1,1,1,1]\n)" + ask, 0, ".xxxxxxxxxxxxxx,29760");
}

TEST(OwnOutput, EveryListOfJumpsIsTakenByReplay) {
  for (const std::string numbers : {"", " --numbers 0"}) {
    const std::string replay = " | pegs replay triangle -" + numbers;
    const std::string start = numbers.empty() ? " --start a1" : " --start 0";
    for (const std::string& source :
         {("pegs solve triangle --shortest" + numbers).append(replay),
          ("pegs solve triangle" + numbers).append(replay).append(" --json"),
          ("pegs table sample " + kTriangleTable).append(start).append(numbers).append(" --json")})
      expect_exit(source + replay, 0, "It is a solution");
    const json pairs = answer("pegs pairs triangle --shortest" + numbers)["pairs"][start.substr(9)];
    expect_exit("echo '" + pairs.begin()->dump() + "'" + replay, 0, "It is a solution");
  }
  expect_exit("pegs solve triangle --start all | pegs replay triangle -", 2, "a second solution");
}

TEST(OwnOutput, APositionIsNotTakenForABoardInSilence) {
  const std::string sampled = "echo .xx....xx.x.... | pegs solve -";
  expect_exit(sampled + " --lattice triangular", 2,
              "on 'triangle', name that board and give --start .xx....xx.x....");
  EXPECT_THAT(shell(sampled).err, HasSubstr("--start .xx....xx.x...."));
  expect_exit("echo " + std::string(20, 'x') + ". | pegs count - --lattice triangular", 2, "'triangle:6'");
  for (const char* row :
       {"echo xx.x | pegs solve - --lattice triangular", "pegs count rect:15x1", "pegs count frogs:7,7"})
    EXPECT_EQ(shell(row).err, "") << row;
}

TEST(Diagrams, MayBeAProgramsStrings) {
  for (const char* text : {R"(    ".xxx",\n    "xxxx",\n    "xxxx",)", R"(".xxx\\n" +\n"xxxx\\n" +\n"xxxx";)",
                           R"([".xxx\\n", "xxxx\\n", "xxxx\\n"])"})
    EXPECT_EQ(answer(std::string("printf '") + text + "' | pegs count -")["total"]["solutions"], "852")
        << text;
  const std::string stray = R"(printf 'xxx\nx.x\nxxx\nxox\n' | pegs count -)";
  expect_exit(stray, 2, "line 2, column 2: '.' here or 'o' in line 4 is one symbol too many");
}

TEST(Ambiguities, StopOnlyTheStartThatIsCountedOrSolved) {
  for (const char* command : {"count", "solve", "profile"}) {
    const Finished refused = shell(std::string("echo 'oo*o' | pegs ") + command + " -");
    EXPECT_EQ(refused.exit, 2);
    EXPECT_THAT(refused.err, HasSubstr("--peg 'o'"));
  }
  EXPECT_EQ(answer("echo 'oo*o' | pegs count - --peg 'o'")["results"][0]["start"], json{"c1"});
  EXPECT_EQ(answer("echo 'xx x' | pegs count - --empty ' '")["results"][0]["start"], json{"c1"});
  EXPECT_EQ(answer("echo '1 1 -1 1' | pegs count - --empty '-1'")["results"][0]["start"], json{"c1"});
  EXPECT_EQ(answer("echo oooo | pegs count - --start c1")["results"][0]["solutions"], "1");
  EXPECT_EQ(answer("echo 'o*oo' | pegs solve rect:4x1 --start c1 --goal -")["outcome"], "solved");
}

TEST(Ambiguities, AnOutlineIsQuestionedOnlyUnderAnotherStart) {
  const std::string count = R"(printf '0110\n1111\n0110\n' | pegs count -)";
  EXPECT_EQ(answer(count)["board"]["holes"], 12);
  EXPECT_THAT(shell(count + " --start a2").err, HasSubstr("--empty '0' or --off '0'"));
  EXPECT_EQ(answer(count + " --start a2 --off '0'")["board"]["holes"], 8);
  EXPECT_EQ(answer(count + " --start a2 --empty '0'")["board"]["holes"], 12);
}

}  // namespace
}  // namespace pegs::test
