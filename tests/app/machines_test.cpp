// The program under the limits that containers, schedulers and launchers set.
#include <gmock/gmock.h>

#include <csignal>
#include <sstream>
#include <thread>

#include "tests/support/process.h"

namespace pegs::test {
namespace {

using testing::HasSubstr;

std::string refusing(const std::string& call) {
  return "PEGS_REFUSE=" + call + " LD_PRELOAD=" PEGS_BUILD "/librefusing-system.so ";
}

TEST(Machines, TheAffinityMaskBoundsTheThreads) {
  const std::string first_core = "$(awk '/Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)";
  EXPECT_EQ(answer("taskset -c " + first_core + " pegs count triangle")["results"][0]["threads"], 1);
}

TEST(Machines, TheBudgetHeedsTheAddressSpace) {
  expect_exit("ulimit -v 400000; pegs count english --threads 16", 0, "577,116,156,815,309,849,672");
  for (const std::string limit : {"-v 100000", "-v 400000", "-d 200000"})
    expect_exit("ulimit " + limit + "; pegs count french --threads 16", 3, "ulimit");
}

TEST(Machines, WhatTheSystemRefusesIsNamed) {
  expect_exit(refusing("pthread_create") + "pegs count english --threads 16", 3, "refused another thread");
}

// Pagoda functions for pruning take dozens of linear programs, which is seconds on a large board.
TEST(Machines, AFewPegsOnALargeBoardNeedNoPagodaFunctions) {
  const Scratch folder;
  const std::string empty_rows = "...........\n...........\n";
  folder.write("board", "...........\n" + empty_rows +
                            ".....xx....\n...xx.xxx..\n...........\n.....x..xx.\n" + empty_rows + empty_rows);
  expect_exit(refusing("Clp_newModel") + "pegs solve " + folder / "board" + " --shortest", 0,
              "5 moves (9 jumps), the fewest possible");
  expect_exit(refusing("Clp_newModel") + "pegs count english --only solutions", 9, "");
}

// Also checks the peak memory, as the system measures it.
Finished run_within(const std::string& command, int mebibytes) {
  const Scratch folder;
  Finished run = shell("/usr/bin/time -f %M -o " + folder / "peak" + " -q pegs " + command + " --memory " +
                       std::to_string(mebibytes) + "M");
  EXPECT_LE(std::stoi(contents(folder / "peak")), 1024 * mebibytes) << command;
  return run;
}

TEST(Machines, EveryCommandFinishesInMemoryThatIsEnough) {
  const std::string table = PEGS_SOURCE "/tests/fixtures/table-format-1/triangle.table";
  const std::vector<std::pair<std::string, int>> jobs{
      {"count english", 60},
      {"count english --start c1 --work-dir w --depth 15 --threads 16", 60},
      {"count english --finish d4 --only winning", 40},
      {"count english --only solutions", 40},
      {"count triangle:7 --start c5 --only chance", 60},
      {"count triangle:6 --start a1 --only moves", 34},
      {"count english --method sparse --depth 10", 24},
      {"count english --method dfs --depth 11", 40},
      {"count english --memo hash --depth 11", 40},
      {"forecast wiegleb", 24},
      {"solve english --finish d4 --shortest", 24},
      {"solve french --start c1", 24},
      {"solve french --fewest-pegs", 24},
      {"solve english --plain --order compass --memo hash", 16},
      {"solve english --all --limit 1000", 24},
      {"pairs triangle:6", 24},
      {"profile triangle:6 --workload count --memo hash --repeat 1", 26},
      {"verify triangle:4", 24},
      {"table build triangle:6 t", 24},
      {"table ask " + table + " <<<.xxxxxxxxxxxxxx", 16},
      {"table sample " + table + " --start a1 --pegs 7", 16},
      {"table export " + table + " --start a1", 16}};
  for (const auto& [command, mebibytes] : jobs) {
    const Finished run = run_within(command, mebibytes);
    EXPECT_EQ(run.exit, 0) << command << '\n' << run.err;
  }
}

TEST(Machines, EveryCommandStopsInMemoryThatIsTooSmall) {
  const Scratch folder;
  const std::string table = folder / "table";
  ASSERT_EQ(shell("pegs table build english --finish d4 " + table).exit, 0);
  const std::vector<std::pair<std::string, int>> jobs{
      {"count english --start c1", 60},
      {"count english --start c1 --finish c4 --only winning", 60},
      {"count english --only chance", 50},
      {"count english --only moves", 100},
      {"count english --method sparse --depth 12", 24},
      {"count english --method dfs", 100},
      {"count english --method dfs --threads 8", 100},  // The table grows once, on every thread.
      {"count english --memo hash", 100},
      {"forecast wiegleb", 12},
      {"solve rect:9x9 --finish e5 --shortest", 20},
      {"solve diamond --start e1", 30},
      {"solve diamond --start e1 --fewest-pegs", 30},
      {"solve french --start d1 --plain --memo hash", 20},
      {"solve english --start c1 --all --limit 100000", 16},
      {"pairs english", 40},
      {"profile english --workload count --memo hash --repeat 1", 100},
      {"verify english", 30},
      {"table build english t", 50},
      {"table ask " + table + " </dev/null", 130},
      {"table sample " + table + " --start d4 --pegs 16", 165},
      {"table export " + table + " --start d4", 165}};
  for (const auto& [command, mebibytes] : jobs) {
    const Finished run = run_within(command, mebibytes);
    EXPECT_EQ(run.exit, 3) << command;
    EXPECT_THAT(run.out + run.err, HasSubstr("needs more than its " + std::to_string(mebibytes) + " MiB"))
        << command;
  }
}

TEST(Machines, ThreadsGiveWayToTheMemory) {
  const Finished run = shell("pegs count english --start c1 --memory 60M --work-dir w --threads 16");
  EXPECT_THAT(run.out, HasSubstr("1,547,384,243,264,761,654,653"));
  EXPECT_THAT(run.err, HasSubstr("using 6 threads and not 16"));
}

TEST(Refusals, TheMemoryThatTheyNameIsEnough) {
  for (const std::string job :
       {"english", "english --start c1 --only chance", "english --start c1 --only positions",
        "english --start c1 --finish c4 --only solutions", "triangle --memo cache --cache-size 20M"}) {
    const std::string named = R"(sed -nE 's/.*(up to|budget of) ([0-9.]+ .iB).*/\2/p')";
    const std::string count = "pegs count " + job + " --memory ";
    expect_exit((count + "\"$(").append(count).append("20M 2>&1 | ").append(named).append(")\" --csv"), 0,
                "start");
  }
  expect_exit("pegs count english --memo cache --cache-size 4G --memory 4G", 3,
              "a budget of 4.1 GiB, and it has 4.0 GiB");
}

TEST(Refusals, TheyAdviseOnlyWhatTheJobTakes) {
  const auto refusal = [](const std::string& job) { return shell("pegs " + job + " --memory 20M").err; };
  for (const char* job : {"pairs english", "table build english t", "count french --start c1 --only moves"}) {
    EXPECT_THAT(refusal(job), HasSubstr("--memory"));
    EXPECT_THAT(refusal(job), testing::Not(testing::ContainsRegex("--work-dir|--depth")));
  }
  EXPECT_THAT(refusal("count english --only chance"), testing::Not(HasSubstr("--depth")));
  EXPECT_THAT(refusal("count english --start c1 --only winning"), testing::Not(HasSubstr("up to")));
  EXPECT_THAT(refusal("count english"), HasSubstr("give --work-dir DIR with --memory 32M"));
  expect_exit("pegs count english --work-dir w --memory 32M", 0, "577,116");
}

TEST(Forecast, ComesWithinTwiceOfEveryCountInTheCatalogue) {
  int entries = 0;
  for (const auto& file : std::filesystem::directory_iterator(PEGS_SOURCE "/results/catalogue")) {
    std::istringstream lines(contents(file.path()));
    for (std::string line; std::getline(lines, line);) {
      const auto entry = nlohmann::json::parse(line);
      if (!entry["figures"].contains("positions_up_to_symmetry")) continue;
      const std::string job =
          entry["board"].get<std::string>() + " --start " + entry["start"].get<std::string>();
      const double ratio = answer("pegs forecast " + job)["results"][0]["forecast"].get<double>() /
                           std::stod(entry["figures"]["positions_up_to_symmetry"].get<std::string>());
      EXPECT_TRUE(ratio > 0.5 && ratio < 2) << job << ": " << ratio;
      ++entries;
    }
  }
  EXPECT_GT(entries, 50);
}

// None of these starts took part in fitting the forecast's constants.
TEST(Forecast, ComesNearOnOtherBoardsAndStarts) {
  const std::vector<std::pair<std::string, double>> jobs{
      {"rect:7x4 --start b2", 2},          {"rect:6x5 --start c3", 2},
      {"rect:8x4 --start d2", 2},          {"english --start c3,e3,c5,e5", 2},
      {"triangle:7 --start a1,a7,g7", 2},  {"french --start c3,d3,e3,c4,d4,e4,c5,d5,e5", 2},
      {"rect:5x5 --lattice diagonal", 2.5}};
  for (const auto& [job, factor] : jobs) {
    const auto counted = answer("pegs count " + job + " --only positions")["results"][0];
    const double ratio = answer("pegs forecast " + job)["results"][0]["forecast"].get<double>() /
                         std::stod(counted.at("positions_up_to_symmetry").get<std::string>());
    EXPECT_TRUE(ratio > 1 / factor && ratio < factor) << job << ": " << ratio;
  }
}

TEST(Machines, ALongJobSaysSoOffATerminal) {
  Process process("exec pegs count frogs:30,30 --threads 1 --memory 64G --time-limit 11min");
  while (process.running() && process.errors_so_far().empty())
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  process.signal(SIGINT);
  EXPECT_THAT(process.wait().err, HasSubstr("this is a long job"));
}

TEST(Launchers, NoRankCountsAloneUnlessItIsToldTo) {
  for (const std::string told : {"PMI_SIZE=4 ", "SLURM_STEP_NUM_TASKS=2 ", "PMIX_RANK=1 "}) {
    const Finished refused = shell(told + "pegs count triangle");
    EXPECT_NE(refused.exit, 0) << told;
    EXPECT_EQ(refused.out, "");
    expect_exit(told + "PEGS_ALONE=1 pegs count triangle", 0, "568,630");
  }
  expect_exit("PMI_SIZE=1 SLURM_NTASKS=8 pegs count triangle", 0, "568,630");
}

TEST(Launchers, AShellUnderSlurmIsNoRank) {
  const std::string told = "SLURM_STEP_NUM_TASKS=8 ";
  expect_exit(told + "pegs count triangle", 2, "without PMI or PMIx");
  expect_exit(told + "pegs count triangle", 2, "PEGS_ALONE=1");
  expect_exit(told + "pegs count --help", 0, "Examples");
  expect_exit(told + "pegs solve triangle", 0, "Solved");
}

TEST(Help, ItsExamplesKeepTheirLines) {
  expect_exit("pegs count --help", 0,
              "\n  pegs count english                       every game from the centre\n  pegs");
  expect_exit("pegs table ask --help", 0, "\nExample:\n  echo");
}

}  // namespace
}  // namespace pegs::test
