// What the commands do with the reader's left-out lines and doubts.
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

TEST(Doubts, StopOnlyTheStartThatIsCountedOrSolved) {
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

TEST(Doubts, AnOutlineIsQuestionedOnlyUnderAnotherStart) {
  const std::string count = R"(printf '0110\n1111\n0110\n' | pegs count -)";
  EXPECT_EQ(answer(count)["board"]["holes"], 12);
  EXPECT_THAT(shell(count + " --start a2").err, HasSubstr("--empty '0' or --off '0'"));
  EXPECT_EQ(answer(count + " --start a2 --off '0'")["board"]["holes"], 8);
  EXPECT_EQ(answer(count + " --start a2 --empty '0'")["board"]["holes"], 12);
}

}  // namespace
}  // namespace pegs::test
