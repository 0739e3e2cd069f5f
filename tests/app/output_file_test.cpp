// The files that the program writes for its user, and the locks that keep two runs apart.
#include <gmock/gmock.h>

#include "tests/support/process.h"

namespace pegs::test {
namespace {

using testing::HasSubstr;

class OutputFiles : public testing::Test {
 protected:
  OutputFiles() {
    folder.write("board", "xx.x\n");
    folder.write("goal", ".x..\n");
    folder.write("jumps", "a1-c1 d1-b1\n");
    folder.write("earlier", "an earlier report\n");
  }

  Finished run(const std::string& command) const { return shell("cd " + folder.path() + "; " + command); }

  // Every name in the folder, and every regular file's checksum.
  std::string state() const { return run("find . | sort; find . -type f | sort | xargs cksum").out; }

  void expect_harmless(const std::string& command, int exit, const std::string& words) const {
    const std::string before = state();
    const Finished finished = run(command);
    EXPECT_EQ(finished.exit, exit) << command;
    EXPECT_THAT(finished.err, HasSubstr(words)) << command;
    EXPECT_EQ(state(), before) << command;
    EXPECT_TRUE(exit != 2 || finished.out.empty()) << "The refusal must precede the work: " << command;
  }

  const Scratch folder;
  const std::string profile = "pegs profile board --workload count --memo hash --repeat 1 ";
  const std::string no_locks = "PEGS_REFUSE=flock LD_PRELOAD=" PEGS_BUILD "/librefusing-system.so ";
  // Each is followed by a name, and writes the same bytes every time.
  const std::vector<std::string> writers{"pegs solve english --threads 1 --svg ",
                                         "pegs replay board jumps --svg ", "pegs table build triangle "};
};

TEST_F(OutputFiles, NeverReplaceAnInputByAnyName) {
  run("mkdir d; for name in board goal jumps; do ln -s $name soft-$name; ln $name hard-$name; done");
  const std::vector<std::pair<std::string, std::string>> uses{
      {"pegs solve board --svg ", "board"},
      {"pegs solve soft-board --svg ", "board"},
      {"pegs solve - <board --svg ", "board"},
      {"pegs solve board --goal goal --svg ", "goal"},
      {"pegs solve board --shortest --known jumps --svg ", "jumps"},
      {"pegs replay board jumps --svg ", "board"},
      {"pegs replay board jumps --svg ", "jumps"},
      {"pegs replay board - <jumps --svg ", "jumps"},
      {profile + "--svg ", "board"},
      {profile + "--html ", "board"},
      {"pegs table build board ", "board"},
      {"pegs table build board --goal goal ", "goal"}};
  for (const auto& [command, input] : uses) {
    for (const char* way : {"", "d/../", "soft-", "hard-"})
      expect_harmless((command + way).append(input), 2, "which this run reads");
  }
  expect_harmless("pegs solve board --svg - >>board", 2, "which this run reads");
  run("pegs solve board --shortest --work-dir d");
  expect_harmless("pegs solve board --shortest --work-dir d --svg d/pegs-fewest.checkpoint", 2, "own files");
  EXPECT_EQ(run("for run in 1 2; do pegs table build triangle triangle || exit; done").exit, 0);
}

TEST_F(OutputFiles, TwoNeverShareAFile) {
  run("ln -s new soft; ln earlier hard; touch log");
  for (const char* both : {"--svg new --html new", "--svg ./new --html soft", "--svg earlier --html hard",
                           "--svg - --html -", "--svg - --html /dev/stdout"})
    expect_harmless(profile + both, 2, "--svg and --html name the same file");
  expect_harmless("pegs solve board --svg earlier >>earlier", 2, "standard output goes to");
  expect_harmless("pegs solve board --svg - --json >/dev/null", 2, "cannot share the output");
  EXPECT_EQ(run(profile + "--svg /dev/null --html /dev/null").exit, 0);
}

TEST_F(OutputFiles, AFailedWriteLeavesTheEarlierFile) {
  run("pegs table build board table");
  for (const std::string& command :
       {writers[0] + "earlier", writers[0] + "new", profile + "--html earlier", writers[2] + "table"})
    expect_harmless("(ulimit -f 1; " + command + " >/dev/null)", 3, "File too large");
  for (const std::string& writer : writers) {
    expect_harmless(writer + "/dev/full", 3, "No space left");
    expect_harmless(writer + "missing/new", 2, "'missing/new'");
    expect_harmless(writer + ".", 2, "it is a folder");
  }
  EXPECT_THAT(run("pegs solve board --svg /dev/full").out, HasSubstr("Solved in 2 moves"));
  const nlohmann::json both = run("pegs solve board --svg /dev/full --json").json();
  EXPECT_EQ(both["moves"], 2);
  EXPECT_EQ(both["error"]["limit"], "disk");
}

TEST_F(OutputFiles, ARunWithNothingToShowLeavesTheEarlierFile) {
  expect_harmless(
      "pegs profile english --workload count --memo none --time-limit 0.01s --html earlier --svg new", 3,
      "no strategy finished, so --html wrote nothing");
  expect_harmless("pegs solve french --svg earlier", 1, "no game to draw");
}

TEST_F(OutputFiles, KeepPermissionsAndLinks) {
  for (const std::string& writer : writers) {
    run(writer + "plain; : >real; chmod 640 real; ln -s real link");
    EXPECT_EQ(
        run(writer + "link >/dev/null; cmp plain real && stat -c '%a %F' real link; rm plain real link").out,
        "640 regular file\n777 symbolic link\n");
  }
}

TEST_F(OutputFiles, GoPlainlyToPipesAndStandardOutput) {
  run("mkfifo pipe");
  for (const std::string& writer : writers) {
    const std::string report = run("rm -f plain; " + writer + "plain").out,
                      whole = contents(folder / "plain");
    const std::string before = state();
    for (const char* name : {"-", "- | cat", "/dev/stdout", "/dev/stdout | cat"}) {
      const Finished finished = run(writer + name);
      EXPECT_EQ(finished.out, whole) << writer << name;
      EXPECT_THAT(finished.err, HasSubstr(report.substr(0, report.find('\n'))));
    }
    EXPECT_EQ(run("cat pipe & " + writer + "pipe >/dev/null; wait").out, whole);
    EXPECT_EQ(run("echo kept; " + writer + "/dev/fd/3 3>&1 >/dev/null").out, "kept\n" + whole);
    EXPECT_EQ(state(), before);
  }
  EXPECT_EQ(run("cat pipe & pegs solve french --svg pipe >/dev/null; wait; echo ended").out, "ended\n");
}

TEST_F(OutputFiles, WithoutLocksAFolderMustBeCalledUnshared) {
  for (const auto& [command, words] : {std::pair{"pegs count triangle --work-dir c", "568,630"},
                                       {"pegs solve triangle --shortest --work-dir s", "10 moves"}}) {
    const Finished refused = run(no_locks + command);
    EXPECT_EQ(refused.exit, 2);
    EXPECT_THAT(refused.err, HasSubstr("if nothing else uses the folder, give --unshared"));
    EXPECT_THAT(run(no_locks + command + " --unshared").out, HasSubstr(words));
  }
  EXPECT_EQ(run(no_locks + writers[2] + "t && touch t.partial").exit, 0);
  expect_harmless(no_locks + writers[2] + "t", 2, "if none is, remove 't.partial'");
}

}  // namespace
}  // namespace pegs::test
