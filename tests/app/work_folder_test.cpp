// Whatever happens to a count on disk or across ranks, it ends in the right figures or a clear error.
#include <gmock/gmock.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <csignal>
#include <iomanip>
#include <random>
#include <thread>

#include "tests/support/process.h"

namespace pegs::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr const char* kEnglishSolutions = "81723294080159936";

class WorkFolder : public testing::Test {
 protected:
  const Scratch folder;
  const std::string command = "pegs count english --work-dir " + folder.path();

  static nlohmann::json expected() {
    const auto entry =
        shell("grep '\"start\":\"d4\",\"mult' " PEGS_SOURCE "/results/catalogue/english.jsonl").json();
    nlohmann::json result = entry.at("figures");
    result.update({{"start", {"d4"}}, {"finish", "any"}, {"multiplicity", 1}});
    return nlohmann::json::array({result});
  }

  std::string file_ending(const std::string& ending) const {
    for (const auto& entry : fs::directory_iterator(folder.path())) {
      if (entry.path().string().ends_with(ending)) return entry.path().filename();
    }
    return "";
  }

  // The number of levels in all of the checkpoints.
  int levels_saved() const {
    int levels = 0;
    for (const auto& entry : fs::directory_iterator(folder.path())) {
      std::istringstream lines(entry.path().extension() == ".checkpoint" ? contents(entry.path()) : "");
      for (std::string line; std::getline(lines, line);) levels += line.starts_with("level ") ? 1 : 0;
    }
    return levels;
  }

  // Each run is killed soon after it has saved a level, and so while it is making the next.
  void expect_to_survive_kills(const std::string& question) const {
    std::mt19937 random(7);
    int last_killed_at = 0;
    for (int kill = 0; kill < 5; ++kill) {
      const int enough = std::max(levels_saved() + 1, 9);
      Process process("exec " + command + question + " --threads " + std::to_string(1 + kill % 3) +
                      (kill % 2 == 0 ? " --memory 60M" : ""));
      while (process.running() && levels_saved() < enough)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      std::this_thread::sleep_for(std::chrono::microseconds(random() % 10'000));
      const int signal = kill == 3 ? SIGTERM : SIGKILL;
      process.signal(signal);
      const Finished killed = process.wait();
      ASSERT_EQ(killed.exit, -signal) << killed.err;
      ASSERT_EQ(killed.out + killed.err, "");
      last_killed_at = levels_saved();
    }
    const auto resumed = answer(command + question);
    EXPECT_GT(resumed["resumed_from_level"], 0);
    EXPECT_LT(last_killed_at, levels_saved()) << "the count had finished before the last kill";
    EXPECT_EQ(figures(resumed), figures(answer("pegs count english" + question)));
    EXPECT_EQ(figures(answer(command + question)), figures(resumed));
    for (const auto& entry : fs::directory_iterator(folder.path())) EXPECT_LT(entry.file_size(), 4000U);
  }

  void expect_refusal(const std::string& words) const {
    const Finished finished = shell(command);
    EXPECT_EQ(finished.exit, 2);
    EXPECT_EQ(finished.out, "");
    EXPECT_THAT(finished.err, HasSubstr(words));
  }
};

TEST_F(WorkFolder, ASweepSurvivesKills) { expect_to_survive_kills(" --start d2"); }
TEST_F(WorkFolder, BothEndsOfAMeetingSurviveKills) {
  expect_to_survive_kills(" --start d2 --only solutions");
}
TEST_F(WorkFolder, TheWinningPositionsSurviveKills) { expect_to_survive_kills(" --start d2 --only winning"); }

// The run dies just as it is about to remove a file: after a checkpoint, and between one part and the next.
TEST_F(WorkFolder, SurvivesKillsBetweenTheRemovalOfParts) {
  std::mt19937 random(11);
  int inside_a_level = 0;
  for (int kill = 0; kill < 12; ++kill) {
    const Finished killed = shell("PEGS_DIE_AT_REMOVAL=" + std::to_string(kill == 0 ? 14 : 1 + random() % 5) +
                                  " LD_PRELOAD=" PEGS_BUILD "/librefusing-system.so exec " + command +
                                  " --threads " + std::to_string(1 + kill % 3));
    ASSERT_EQ(killed.exit, -SIGKILL) << killed.err;
    inside_a_level +=
        contents(folder / file_ending(".checkpoint")).find("\ndropped ") != std::string::npos ? 1 : 0;
  }
  EXPECT_GE(inside_a_level, 6);
  EXPECT_EQ(figures(answer(command)), expected());
}

TEST_F(WorkFolder, OneOfFormat3ResumesInsideALevel) {
  fs::copy(PEGS_SOURCE "/tests/fixtures/work-format-3", folder.path());
  ASSERT_THAT(contents(folder / file_ending(".checkpoint")), HasSubstr("\ndropped "));
  const auto result = answer(command);
  EXPECT_GT(result["resumed_from_level"], 0);
  EXPECT_EQ(figures(result), expected());
}

TEST_F(WorkFolder, ItsFilesKnowTheirJobWithoutTheJobFile) {
  answer(command + " --only positions");
  fs::remove(folder / "pegs-job");
  expect_refusal("another job");
  EXPECT_EQ(answer(command + " --only positions")["resumed_from_level"], 31);
}

TEST_F(WorkFolder, MeetsWithinABudgetSmallerThanItsLevels) {
  const std::string question = " --start c1 --only solutions";
  const auto result = answer(command + question + " --memory 32M --threads 2");
  EXPECT_EQ(figures(result), figures(answer("pegs count english" + question)));
  EXPECT_LE(result["peak_memory_bytes"].get<double>(), 1.1 * (32 << 20));
}

TEST_F(WorkFolder, AnotherJobsCheckpointsAreRefusedUnderAnyName) {
  const Scratch forward;
  answer("pegs count triangle --depth 9 --work-dir " + forward.path());
  answer("pegs count triangle --finish a1 --only solutions --work-dir " + folder.path());
  const std::string renamed =
      "; for f in pegs-start*; do cp $f " + folder.path() + "/pegs-start7ffe-goal1${f#pegs-start7ffe}; done";
  ASSERT_EQ(shell("cd " + forward.path() + renamed).exit, 0);
  EXPECT_THAT(shell("pegs count triangle --finish a1 --only solutions --work-dir " + folder.path()).err,
              HasSubstr("another job"));
}

TEST_F(WorkFolder, KeepsToABudgetSmallerThanALevel) {
  const auto result = answer(command + " --memory 26M --threads 2");
  EXPECT_EQ(figures(result), expected());
  EXPECT_LE(result["peak_memory_bytes"].get<double>(), 1.1 * (26 << 20));
}

// The threads' buffers then grow to their full size at once, after the buffer for fetched blocks has been
// allocated.
TEST_F(WorkFolder, ResumesAtTheWidestLevelInASmallBudget) {
  const std::string french = "pegs count french --work-dir " + folder.path() + " --threads 2 --depth ";
  answer(french + "16");
  const auto resumed = answer(french + "17 --memory 100M");
  EXPECT_EQ(resumed["resumed_from_level"], 16);
  EXPECT_LE(resumed.at("peak_memory_bytes").get<double>(), 100 << 20);
}

TEST_F(WorkFolder, AFullDiskIsAnErrorAndTheCountResumes) {
  const Finished full = shell("ulimit -f 2000; " + command);
  EXPECT_EQ(full.exit, 3);
  EXPECT_THAT(full.err, HasSubstr("cannot write"));
  const auto result = answer(command);
  EXPECT_GT(result["resumed_from_level"], 5);
  EXPECT_EQ(figures(result), expected());
}

TEST_F(WorkFolder, DamageIsFound) {
  answer(command + " --depth 9");
  for (const std::string ending : {".blocks", ".checkpoint", "pegs-job"}) {
    const std::string name = file_ending(ending);
    const std::string whole = contents(folder / name);
    for (const size_t place : {size_t{30}, whole.size() / 2, whole.size() - 40, whole.size() - 2}) {
      std::string flipped = whole;
      flipped[place] ^= 4;
      folder.write(name, flipped);
      expect_refusal("damaged");
    }
    for (const size_t length : {size_t{0}, size_t{5}, whole.size() / 2, whole.size() - 1}) {
      folder.write(name, whole.substr(0, length));
      expect_refusal("damaged");
    }
    folder.write(name, whole);
  }
  EXPECT_EQ(figures(answer(command)), expected());
}

TEST_F(WorkFolder, BelongsToOneJobAndOneRun) {
  answer(command + " --start c1 --depth 2");
  expect_refusal("another job");
  EXPECT_THAT(shell("flock " + folder / "pegs-lock" + " " + command + " --start c1").err,
              HasSubstr("another run"));
}

TEST_F(WorkFolder, WaitsForTheLockOfARunThatIsEnding) {
  const std::string held = "(flock 9; sleep 0.3 & ) 9>" + folder / "pegs-lock" + "; ";
  EXPECT_EQ(shell(held + command + " --depth 1").exit, 0);
}

TEST_F(WorkFolder, NeverRemovesAFileOfTheUsers) {
  const std::vector<std::string> names{"notes.txt", "pegs-start1fffeffff-level40-mine.blocks",
                                       "pegs-start1fffeffff-level3-part0.blocks"};
  for (const std::string& name : names) folder.write(name, "my own words");
  expect_refusal(names.back());
  for (const std::string& name : names) EXPECT_EQ(contents(folder / name), "my own words");
}

TEST_F(WorkFolder, OneFromRelease1Resumes) {
  fs::copy(PEGS_SOURCE "/tests/fixtures/1.0/work", folder.path());
  const auto result = answer(command);
  EXPECT_EQ(result["resumed_from_level"], 7);
  EXPECT_EQ(figures(result), expected());
}

TEST_F(WorkFolder, AMeetingFromRelease1Resumes) {
  fs::copy(PEGS_SOURCE "/tests/fixtures/1.0/meeting", folder.path());
  const auto result = answer("pegs count triangle --start all --only solutions --work-dir " + folder.path());
  EXPECT_EQ(result["total"]["solutions"], "438984");
  EXPECT_EQ(result["results"][0]["resumed_from_level"], 7);  // This start was finished,
  EXPECT_EQ(result["results"][1]["resumed_from_level"], 5);  // and this one under way.
}

TEST_F(WorkFolder, OneFromRelease1IsRefusedWithoutItsJobFile) {
  fs::copy(PEGS_SOURCE "/tests/fixtures/1.0/work", folder.path());
  fs::rename(folder / "pegs-job", folder / "aside");
  expect_refusal("put that run's pegs-job back");
  fs::rename(folder / "aside", folder / "pegs-job");
  EXPECT_EQ(answer(command + " --depth 8")["resumed_from_level"], 7);
  EXPECT_EQ(figures(answer(command)), expected());
}

// Release 1.0 wrote a new job file where one had been deleted, beside the files of the job before.
TEST_F(WorkFolder, OneFromRelease1WithAnotherJobsJobFileIsRefused) {
  for (const auto& [from, to, flags] : {std::tuple{"square", "diagonal", " --lattice diagonal"},
                                        {"everything", "positions", " --only positions"}}) {
    fs::copy(PEGS_SOURCE "/tests/fixtures/1.0/work", folder / to);
    std::string job = contents(folder / to + "/pegs-job");
    const size_t first = job.find('\n') + 1;
    std::string text = job.substr(first, job.find("checksum") - first);
    text.replace(text.find(from), std::string_view(from).size(), to);
    std::ostringstream seal;
    seal << std::hex << std::setfill('0') << std::setw(16) << XXH3_64bits(text.data(), text.size());
    folder.write(to + std::string("/pegs-job"),
                 job.substr(0, first) + text + "checksum " + seal.str() + '\n');
    const Finished finished = shell(command + "/" + to + flags);
    EXPECT_EQ(finished.exit, 2) << to;
    EXPECT_THAT(finished.err, testing::AllOf(HasSubstr("damaged"), testing::Not(HasSubstr("pegs-job"))));
  }
}

TEST_F(WorkFolder, ThoseOfFormat2Resume) {
  for (const auto& [name, job, level] : {std::tuple{"games", "english", 7},
                                         {"solutions", "triangle:6 --start a2 --only solutions", 5},
                                         {"winning", "triangle:6 --start a2 --only winning", 5}}) {
    fs::copy(fs::path(PEGS_SOURCE "/tests/fixtures/work-format-2") / name, folder / name);
    const auto result = answer("pegs count " + (job + (" --work-dir " + folder / name)));
    EXPECT_EQ(result["resumed_from_level"], level);
    EXPECT_EQ(figures(result), figures(answer(std::string("pegs count ") + job)));
  }
}

class Mpi : public WorkFolder {
 protected:
  void SetUp() override {
    if (!fs::exists(PEGS_BUILD "/pegs-mpi") || shell("command -v mpirun").exit != 0)
      GTEST_SKIP() << "MPI is not installed";
  }
  static std::string on(int ranks) {
    return "mpirun --allow-run-as-root --oversubscribe --mca btl self,vader --mca mpi_yield_when_idle 1 -n " +
           std::to_string(ranks) + " ";
  }
};

TEST_F(Mpi, OneToFourRanksAgree) {
  for (int ranks = 1; ranks <= 4; ++ranks) {
    const auto result = answer(on(ranks) + "pegs count english");
    EXPECT_EQ(figures(result), expected()) << ranks;
    if (ranks == 1) continue;
    ASSERT_EQ(std::ssize(result.at("ranks")), ranks);
    for (const auto& rank : result["ranks"]) EXPECT_GT(rank.at("bytes_sent").get<double>(), 1e6);
  }
  EXPECT_EQ(figures(answer(on(4) + "pegs count triangle --start all")),
            figures(answer("pegs count triangle --start all")));
}

TEST_F(Mpi, RanksThatCannotWorkTogetherAreRefused) {
  expect_exit("PMI_SIZE=2 pegs count triangle", 2, "cannot join this launcher's job");
  expect_exit(on(1) + "pegs count triangle : -n 1 pegs count triangle --start c5", 2, "different jobs");
}

TEST_F(Mpi, RanksMeetInTheMiddle) {
  EXPECT_EQ(answer(on(3) + "pegs count english --only solutions")["total"]["solutions"], kEnglishSolutions);
  EXPECT_EQ(answer(on(2) + command + " --only solutions")["total"]["solutions"], kEnglishSolutions);
  const std::string returning = "pegs count rect:6x4 --start b2 --finish b2 --only solutions";
  EXPECT_EQ(figures(answer(on(4) + returning)), figures(answer(returning)));
  const std::string winning = "pegs count english --only winning";
  EXPECT_EQ(figures(answer(on(2) + winning)), figures(answer(winning)));
}

TEST_F(Mpi, ARankThatFailsEndsTheJobAndItResumesOnOtherRanks) {
  const std::string obstacle =
      folder.write("pegs-start1fffeffff-level12-part2.blocks", "in the third rank's way");
  const Finished failed = shell(on(3) + command);
  fs::remove(obstacle);
  EXPECT_EQ(failed.exit, 2);
  EXPECT_EQ(failed.out, "");
  const auto result = answer(on(2) + command);
  EXPECT_GT(result["resumed_from_level"], 5);
  EXPECT_EQ(figures(result), expected());
}

}  // namespace
}  // namespace pegs::test
