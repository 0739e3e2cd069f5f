// The commands, run as processes. The field names and exit codes here are promises: add, but never change.
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "tests/support/process.h"

namespace pegs::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

// Every field of `stored` is still there, with the same type, and with the same value unless it varies.
void expect_kept(const json& stored, const json& now) {
  const json flat = now.flatten();
  const json fields = stored.flatten();
  for (const auto& [path, value] : fields.items()) {
    ASSERT_TRUE(flat.contains(path)) << path;
    EXPECT_STREQ(flat[path].type_name(), value.type_name()) << path;
    const auto varies = testing::ContainsRegex(
        "seconds|bytes|commit|version|threads|instruction_set|processor|compiler|verdict|faults|nodes|reason|"
        "description");
    EXPECT_TRUE(testing::Value(path, varies) || flat[path] == value)
        << path << " was " << value << ", and is " << flat[path];
  }
}

TEST(Promises, TheJsonOfRelease1KeepsItsFields) {
  const json commands = json::parse(contents(PEGS_SOURCE "/tests/fixtures/1.0/answers.json"));
  ASSERT_GE(commands.size(), 8U);
  for (const auto& [command, stored] : commands.items()) {
    SCOPED_TRACE(command);
    const Finished finished = shell(command + " --json");
    EXPECT_EQ(finished.exit, stored["exit"]);
    expect_kept(stored["json"], finished.json());
  }
}

TEST(CountCommand, PrintsTheEnglishFigures) {
  const std::string text = shell("pegs count english").out;
  EXPECT_THAT(text, HasSubstr("577,116,156,815,309,849,672"));
  EXPECT_THAT(text, testing::ContainsRegex("d4 \\(the centre\\) +40,861,647,040,079,968"));
}

TEST(CountCommand, SixteenThreadsAndAnotherSplitGiveTheSameFigures) {
  EXPECT_EQ(figures(answer("pegs count english --threads 16")),
            figures(answer("pegs count english --threads 1 --split other")));
  expect_exit(
      "for split in usual other; do pegs count english --depth 1 --work-dir $split --split $split >&2; "
      "grep -h ^lane $split/*.checkpoint; done | uniq | wc -l",
      0, "2\n");
}

TEST(CountCommand, AKernelThatDropsOneAdditionIsCaughtByTheBalance) {
  for (const std::string how : {"", " --only solutions", " --work-dir w"}) {
    const Finished faulty = shell("pegs-faulty count english" + how);
    EXPECT_EQ(faulty.exit, 70);
    EXPECT_EQ(faulty.out, "");
    EXPECT_THAT(faulty.err, HasSubstr("sums do not balance"));
  }
  expect_exit("pegs-faulty count triangle --kernel portable", 0, "568,630");
}

TEST(CountCommand, CsvKeepsAFileNameAsText) {
  expect_exit("echo 'xx.x' > '=A1,b'; pegs count '=A1,b' --csv", 0, "\n\"'=A1,b\",c1,any,1,1,1,");
}

TEST(CountCommand, SaysWhyTheFrenchCentreCannotBeSolved) {
  expect_exit("pegs count french --only solutions", 0, "c1, e1, d2");
}

TEST(Errors, NameTheCause) {
  expect_exit("pegs count englsh", 2, "did you mean 'english'?");
  expect_exit("pegs cuont english", 2, "did you mean 'count'?");
  expect_exit("pegs count english --strat d4", 2, "did you mean --start?");
  expect_exit("pegs count english --start a1", 2, "did you mean");
  expect_exit("pegs count english --memo hsah", 2, "did you mean 'hash'?");
  expect_exit("pegs count english --memory lots", 2, "such as 500M");
  expect_exit("pegs count english --threads 0", 2, "from 1 to");
  expect_exit("pegs count rect:4x4", 2, "--start");
  expect_exit("pegs count /dev/zero", 2, "1 MiB");
  expect_exit("pegs count /", 2, "directory");
  expect_exit("pegs count english --memo hash --work-dir w", 2, "--work-dir");
  expect_exit("pegs count english --method sparse --kernel portable", 2, "--kernel");
  expect_exit("pegs count triangle --memo hash --kernel simd128 --json", 0, "\"simd128\"");
  expect_exit("pegs count triangle --method dfs --kernel mmx", 2, "no kernel 'mmx'");
  expect_exit("pegs count english --cache-size 1M", 2, "--memo cache");
  expect_exit("pegs count english --method dfs --levels", 2, "--levels");
  expect_exit("echo xxox > a; echo oxoo > b; pegs solve a --goal b", 2, "--peg");
  expect_exit("pegs count triangle --work-dir w --only solutions --depth 3; pegs count triangle --work-dir w",
              0, "568,630");
  expect_exit("pegs verify frogs --time-limit 0.0001ms --work-dir w", 3, "time limit");
  expect_exit("pegs solve english --memo hash", 2, "--plain");
  expect_exit("pegs replay english -", 2, "no jumps");
  expect_exit("pegs replay english missing.txt", 2, "missing.txt");
  expect_exit("pegs count english --memory 20M", 3, "--work-dir");
  expect_exit("pegs count french --time-limit 10ms", 3, "time limit");
  expect_exit("pegs count triangle > /dev/full", 3, "cannot write");
}

TEST(Interrupt, EndsALongCountWithNoResult) {
  Process process("exec pegs count english --memo none --depth 14 --progress");
  while (process.running() && process.errors_so_far().empty())
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  process.signal(SIGINT);
  const Finished finished = process.wait();
  EXPECT_EQ(finished.exit, 130);
  EXPECT_EQ(finished.out, "");
  EXPECT_THAT(finished.err, HasSubstr("search"));
}

TEST(SolveCommand, ReplayAcceptsWhatItPrints) {
  for (const std::string board : {"english", "frogs:3,4", "triangle --numbers 1"}) {
    for (const char* form :
         {"", " --boards", " --json", " --plain --memo hash --order compass", " --all --limit 1"}) {
      expect_exit(("pegs solve " + board).append(form).append(" | pegs replay ").append(board).append(" -"),
                  0, "It is a solution");
    }
  }
}

TEST(Reports, ReadBackAsTheirBoard) {
  for (const std::string board : {"rect:4x4 --start a1 --lattice diagonal", "triangle --start c5"}) {
    const auto games = answer("pegs count " + board)["results"][0]["games"];
    for (const std::string command : {"pegs count --levels ", "pegs solve --boards "})
      EXPECT_EQ(answer(command + board + " | pegs count -")["results"][0]["games"], games);
  }
  expect_exit("pegs solve triangle --start c5 | pegs replay triangle -", 1, "--start");
}

TEST(SolveCommand, ReachesAGoalPatternOrDrawsAPagoda) {
  expect_exit("printf 'xx.x.\\n' > a; printf '....x\\n' > b; pegs solve a --goal b", 0, "a1-c1-e1");
  expect_exit("echo 'xx....x.x' | pegs solve -", 1, "the start weighs");
  expect_exit("pegs replay english d2-d4 d1-d3", 1,
              "Jump 2, d1-d3, is illegal: there is no peg in d2 to jump over");
}

TEST(SolveCommand, TheShortestDoesNotDependOnTheThreads) {
  const std::string job = "pegs solve english --finish d4 --shortest --threads ";
  const json alone = answer(job + "1");
  EXPECT_EQ(alone["moves"], 18);
  EXPECT_EQ(alone["jumps"], answer(job + "3")["jumps"]);
}

// The beam by moves finds no fewer than 30 moves here. Bell's fewest is 22.
TEST(SolveCommand, FindersGoOnWhenTheProofOutgrowsTheMemory) {
  const Finished finished =
      shell("pegs solve wiegleb --finish e5 --shortest --memory 22M --max-nodes 2500000 --threads 1 --json");
  const json cut = finished.json();
  EXPECT_EQ(cut["limit"], "nodes");
  EXPECT_EQ(cut["proof_given_up"]["limit"], "memory");
  EXPECT_THAT(finished.err, testing::HasSubstr(cut["proof_given_up"]["reason"].get<std::string>()));
  EXPECT_THAT(cut["best_found"]["moves"].get<int>(), testing::AllOf(testing::Ge(22), testing::Le(25)));
}

TEST(SolveCommand, DrawsItsGameAndNumbersItsMoves) {
  expect_exit("pegs solve triangle --shortest --svg a.svg && cat a.svg", 0, "A game of 10 moves");
  expect_exit("pegs replay english d2-d4 --svg a.svg && cat a.svg", 0, "A game of 1 move");
  expect_exit("pegs solve triangle --start all --svg a.svg", 2, "--svg");
  expect_exit("pegs solve french --svg a.svg; test ! -e a.svg", 0, "Impossible");
  expect_exit("pegs solve triangle --shortest --boards | tail -12", 0, "# move 10\n");
}

TEST(SolveCommand, GivesTheBestSoFarOfEachExtreme) {
  const std::string proof = "pegs solve triangle --shortest --threads 1";
  expect_exit(proof + " --all --max-nodes " + answer(proof)["nodes"].get<std::string>(), 3,
              "the fewest possible");
  const json finish = shell("pegs solve english --longest-finish --max-nodes 20000 --json").json();
  EXPECT_THAT(finish["best_found"]["longest_finish"].get<int>(),
              testing::AllOf(testing::Ge(2), testing::Le(7)));
  EXPECT_GE(finish["longest_finish_at_most"], 7);
  const json most = shell("pegs solve wiegleb --most-pegs --start d1 --max-nodes 2000 --json").json();
  EXPECT_EQ(most["outcome"], "unknown");
  EXPECT_GT(most["pegs_at_most"], most["best_found"]["pegs"]);
}

TEST(SolveCommand, ListsAndTraces) {
  expect_exit("pegs solve triangle --start b3 --all | sort -u | wc -l", 0, "1550");
  EXPECT_EQ(answer("pegs solve triangle --all --limit 7")["solution_list"].size(), 7U);
  expect_exit("pegs solve frogs:1,1 --plain --trace", 0,
              "try a1-b1\n  try c1-a1\n    try b1-c1\n      solved\n");
  expect_exit("pegs solve english --plain --trace --limit 5", 3, "--limit");
}

// The search fails often enough here to start pruning with pagoda functions. The plain search prunes nothing.
TEST(SolveCommand, PruningLeavesTheFirstSolutionOfAList) {
  const std::string job = "pegs solve english --start e3,f3,f4,g4,e5,f5,c6,d6,e6,e7,a3";
  const json listed = answer(job + " --all --limit 1");
  EXPECT_GT(std::stol(listed.at("nodes").get<std::string>()), 100'000);
  EXPECT_EQ(listed.at("solution_list").at(0),
            answer(job + " --plain --order reading --memo hash").at("jumps"));
}

TEST(VerifyCommand, ThePublishedFiguresHold) {
  std::map<std::string, int> verdicts;
  const json report = answer("pegs verify");
  for (const json& figure : report["figures"]) {
    ++verdicts[figure["verdict"]];
    if (figure["verdict"] == "ok" && figure.at("expected").is_string()) {
      EXPECT_EQ(figure.at("computed"), figure["expected"]);
    }
  }
  EXPECT_GE(verdicts["ok"], 50);
  EXPECT_EQ(verdicts["erratum"], 5);
  EXPECT_GE(verdicts["not checked"], 100);
  EXPECT_EQ(verdicts.size(), 3U);
  expect_exit("pegs verify triangle:6 --full --markdown", 0, "the catalogue");
}

// Such an entry's recorded memory fits the budget, but its levels do not.
TEST(VerifyCommand, WhatWasCountedOnDiskGoesToTheWorkFolder) {
  const Finished run =
      shell("pegs verify triangle:8 --full --memory 16G --time-limit 1ms --work-dir w >&2; ls w");
  EXPECT_THAT(run.out, HasSubstr("--start_a2"));
  EXPECT_THAT(run.out, testing::Not(HasSubstr("--start_a1")));
  expect_exit("pegs verify triangle:8 --full --time-limit 1ms", 3, "4 recorded counts went past that memory");
}

}  // namespace
}  // namespace pegs::test
