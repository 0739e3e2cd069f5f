// A search for the fewest moves keeps its gains in a work folder, whatever happens to it.
#include <gmock/gmock.h>

#include <csignal>
#include <random>
#include <thread>

#include "tests/support/process.h"

namespace pegs::test {
namespace {

class SearchFolder : public testing::Test {
 protected:
  const Scratch folder;
  const std::string command = "pegs solve english --finish d4 --shortest --work-dir " + folder.path();

  std::string checkpoint() const { return contents(folder / "pegs-fewest.checkpoint"); }

  std::vector<std::filesystem::path> level_files() const {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      if (entry.path().extension() == ".blocks") files.push_back(entry.path());
    }
    return files;
  }

  void stop_inside_a_proof() const {
    ASSERT_EQ(shell(command + " --max-nodes 100000").exit, 3);
    ASSERT_THAT(checkpoint(), testing::HasSubstr("\nlevel "));
  }
};

TEST_F(SearchFolder, SurvivesKillsAndProvesTheSame) {
  std::mt19937 random(3);
  int kills_inside_a_proof = 0;
  for (int kill = 0; kill < 12; ++kill) {
    Process process("exec " + command + " --threads " + std::to_string(1 + kill % 3));
    for (auto saves = 1 + random() % 6; saves > 0; --saves) {
      const std::string before = checkpoint();
      while (process.running() && checkpoint() == before)
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 2000));
    if (!process.running()) {
      ASSERT_EQ(process.wait().exit, 0);
      break;
    }
    process.signal(SIGKILL);
    ASSERT_EQ(process.wait().err, "");
    kills_inside_a_proof += checkpoint().find("\nlevel ") == std::string::npos ? 0 : 1;
  }
  EXPECT_GE(kills_inside_a_proof, 2);
  const auto resumed = answer(command);
  EXPECT_EQ(resumed["moves"], 18);
  EXPECT_EQ(resumed["moves_at_least"], 18);
  EXPECT_THAT(level_files(), testing::IsEmpty());
  const auto again = answer(command);
  EXPECT_EQ(again["jumps"], resumed["jumps"]);
  EXPECT_EQ(again["nodes"], "0");
}

TEST_F(SearchFolder, GoesOnFromTheLevelThatItReached) {
  stop_inside_a_proof();
  const auto resumed = answer(command), whole = answer("pegs solve english --finish d4 --shortest");
  EXPECT_EQ(resumed["jumps"], whole["jumps"]);
  EXPECT_LT(std::stoul(resumed["nodes"].get<std::string>()) + 50'000,
            std::stoul(whole["nodes"].get<std::string>()));
}

TEST_F(SearchFolder, OpensTheFixture) {
  std::filesystem::copy(PEGS_SOURCE "/tests/fixtures/fewest-moves-format-3", folder.path());
  const auto stored = shell(command + " --max-nodes 0 --json").json();
  EXPECT_EQ(stored["moves_at_least"], 16);
  EXPECT_THAT(level_files(), testing::SizeIs(4));
  EXPECT_EQ(answer(command)["moves"], 18);
}

TEST_F(SearchFolder, RefusesAnotherJob) {
  stop_inside_a_proof();
  const std::string before = checkpoint();
  expect_exit("pegs solve english --shortest --work-dir " + folder.path(), 2, "holds another job");
  expect_exit("pegs count english --finish d4 --work-dir " + folder.path(), 2, "holds another job");
  EXPECT_EQ(checkpoint(), before);
}

TEST_F(SearchFolder, RefusesDamageToAnyFile) {
  stop_inside_a_proof();
  ASSERT_EQ(shell(command + " --max-nodes 0").exit, 3);  // It removes what the checkpoint does not name.
  std::vector<std::filesystem::path> files = level_files();
  files.emplace_back(folder / "pegs-fewest.checkpoint");
  for (const std::filesystem::path& file : files) {
    const std::string bytes = contents(file);
    std::string flipped = bytes;
    flipped[bytes.size() - 3] ^= 1;
    for (const std::string& spoilt : {flipped, bytes.substr(0, bytes.size() - 1)}) {
      folder.write(file.filename(), spoilt);
      expect_exit(command, 2, file.filename().string() + " is damaged");
    }
    folder.write(file.filename(), bytes);
  }
  std::filesystem::remove(files.front());
  expect_exit(command, 2, "damaged or missing");
}

TEST_F(SearchFolder, KeepsTheBetterOfItsOwnSolutionAndAKnownOne) {
  const Scratch games;
  games.write("best", shell("pegs solve english --finish d4 --shortest").out);
  games.write("any", shell("pegs solve english --finish d4").out);
  const auto moves_with = [&](const char* name) {
    return shell(command + " --max-nodes 0 --json --known " + games / name).json()["best_found"]["moves"];
  };
  EXPECT_GT(moves_with("any"), 18);
  EXPECT_EQ(moves_with("best"), 18);
  EXPECT_EQ(moves_with("any"), 18);
}

TEST_F(SearchFolder, ProvesWhatMemoryAloneCannot) {
  const std::string job =
      "pegs solve english --start d2 --finish d2 --shortest --threads 1 --memory 24M --json";
  const Finished stopped = shell(job);
  EXPECT_EQ(stopped.exit, 3);
  EXPECT_EQ(stopped.json()["limit"], "memory");
  EXPECT_THAT(stopped.err,
              testing::AllOf(testing::HasSubstr("was given up"), testing::HasSubstr("--work-dir")));
  EXPECT_EQ(answer("/usr/bin/time -f %M -o " + folder / "peak" + " " + job + " --work-dir " +
                   folder.path())["moves"],
            19);
  EXPECT_LE(std::stoi(contents(folder / "peak")), 24 * 1024);
}

}  // namespace
}  // namespace pegs::test
