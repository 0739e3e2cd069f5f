// What each command does at a time limit and at Ctrl-C, and what is kept of the work that it had finished.
#include <gmock/gmock.h>
#include <pegs/request.h>

#include <atomic>
#include <csignal>
#include <set>
#include <thread>

#include "tests/support/process.h"

namespace pegs::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

struct LongJob {
  std::string command, words;
};

// Each lasts for seconds or for ever. `input` is a pipe that stays open and silent.
const std::vector<LongJob> kLongJobs{{"count", "frogs:63,64 --memo none"},
                                     {"count", "frogs:30,30 --memory 64G"},
                                     {"count", "english --memo none --depth 16"},
                                     {"forecast", "frogs:63,64"},
                                     {"solve", "rect:9x9 --finish e5 --shortest"},
                                     {"solve", "french --start d4 --plain"},
                                     {"solve", "english --all"},
                                     {"solve", "rect:9x9 --finish e5 --longest-finish"},
                                     {"solve", "rect:11x11 --lattice diagonal --most-pegs"},
                                     {"solve", "wiegleb --finish e5 --shortest --all"},
                                     {"replay", "english - <>input"},
                                     {"pairs", "french --shortest"},
                                     {"table build", "french t"},
                                     {"table ask", "$TABLE <>input"},
                                     {"table sample", "$TABLE --pegs 5 --limit 999999999999"},
                                     {"table export", "$TABLE --start d4"},
                                     {"profile", "english --workload count --memo hash --repeat 1000"},
                                     {"verify", "french --full"},
                                     {"serve", "--port 0"}};

class LongJobs : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(shell("pegs table build english --finish d4 " + folder_ / "table").exit, 0);
  }

  std::string line_of(const LongJob& job) const {
    // A job that ignores Ctrl-C or its time limit is killed, instead of ending by itself much later.
    return "ulimit -t 10; mkfifo input; TABLE=" + folder_ / "table" + "; exec pegs " + job.command + " " +
           job.words;
  }

 private:
  Scratch folder_;
};

TEST_F(LongJobs, EveryCommandEndsAtCtrlCWithItsMessageAndItsJson) {
  for (const CommandHelp& command : commands()) {
    const std::set<std::string> instant_or_for_programs{"boards", "game", "hints", "puzzle", "search"};
    EXPECT_NE(instant_or_for_programs.contains(command.name),
              std::ranges::count(kLongJobs, command.name, &LongJob::command) > 0)
        << command.name;
  }
  for (const LongJob& job : kLongJobs) {
    Process process(line_of(job) + " --json");
    process.wait_until_it_catches(SIGINT);
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    process.wait_until_it_catches(SIGINT);  // It may have become a helper.
    process.signal(SIGINT);
    const Finished run = process.wait();
    SCOPED_TRACE(job.command + ' ' + job.words);
    EXPECT_EQ(run.exit, 130);
    EXPECT_THAT(run.err, testing::EndsWith("pegs: interrupted\n"));
    EXPECT_TRUE(run.out.ends_with(error_json({Error::Kind::kCancelled, "interrupted"})));
  }
}

TEST_F(LongJobs, EveryCommandKeepsItsTimeLimit) {
  for (const LongJob& job : kLongJobs) {
    if (job.command == "replay" || job.command == "serve") continue;  // They take no time limit.
    const Finished run = shell(line_of(job) + " --time-limit 0.02s");
    SCOPED_TRACE(job.command + ' ' + job.words);
    EXPECT_EQ(run.exit, 3);
    EXPECT_THAT(run.err + run.out.substr(0, 9999), HasSubstr("the time limit of 0.02 s was reached"));
  }
}

// The start with three pegs fits, and is counted although it comes second.
TEST(UnfinishedStarts, LeaveTheOthersTheirResults) {
  const std::string small = "xx.x" + std::string(33, '.');
  const std::string count = "pegs count french --start c1 --start " + small + " --memory 30M --threads 1";
  const Finished run = shell(count + " --json");
  EXPECT_EQ(run.exit, 3);
  EXPECT_EQ(figures(run.json()), figures(answer("pegs count french --start " + small)));
  EXPECT_EQ(run.json()["unfinished"], json::parse(R"([["c1"]])"));
  EXPECT_EQ(run.json()["error"]["kind"], "limit");
  EXPECT_FALSE(run.json().contains("total"));
  for (const char* format : {"", " --csv", " --markdown"}) {
    const Finished text = shell(count + format);
    EXPECT_EQ(text.exit, 3);
    EXPECT_THAT(text.out, testing::AllOf(HasSubstr("e1,c2,d2"), testing::Not(HasSubstr("total"))));
    EXPECT_THAT(text.err, testing::AllOf(HasSubstr("--memory"), testing::EndsWith("Unfinished: c1\n")));
  }
  try {
    ask({"count", {{"board", "french"}, {"start", small}, {"start", "c1"}, {"memory", "30M"}, {"json", ""}}});
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), Error::Kind::kLimit);
    EXPECT_EQ(figures(json::parse(error.finished())), figures(run.json()));
  }
}

// The limit strikes just as the third start begins.
TEST(UnfinishedStarts, OfPairsAreNamedAndTheRestAreGiven) {
  const Request request{"pairs", {{"board", "triangle:6"}, {"shortest", ""}, {"json", ""}}};
  const json whole = json::parse(ask(request).output);
  Request limited = request;
  limited.options.emplace("time_limit", "5s");
  std::atomic<double> seconds = 0;
  const auto use_up_the_time = [&](const Client::Progress& now) {
    if (now.task.starts_with("a3 to ") && !now.task.ends_with("every hole")) seconds = 6;
  };
  try {
    ask(limited, {.on_progress = use_up_the_time, .clock = [&] { return seconds.load(); }});
    FAIL();
  } catch (const Error& error) {
    const json part = json::parse(error.finished());
    EXPECT_EQ(part["pairs"]["a1"], whole["pairs"]["a1"]);
    EXPECT_FALSE(part["pairs"].contains("a3"));
    EXPECT_THAT(part["unfinished"], testing::Contains(json{"a3"}));
    EXPECT_EQ(part["pairs"].size() + part["unfinished"].size(), whole["pairs"].size());
  }
}

TEST(TableBuilds, TakeOverWhatAKilledOneLeftAndReplaceOnlyTables) {
  expect_exit(
      "pegs table build english t & until [ -s t.partial ]; do sleep 0.01; done; "
      "pegs table build triangle t 2>&1; kill -9 $!; wait; pegs table build triangle t >/dev/null; ls",
      0, "another process is building 't'; wait for it, or choose another name\nerr\nout\nt\n");
  for (const std::string name : {"t", "t.partial"})
    expect_exit("echo 'pegs table 1 is the small one' >" + name + "; pegs table build triangle t", 2,
                "left as it is");
  expect_exit(
      "mkdir d; ln -s d/real link; for run in 1 2; do pegs table build triangle link; done; "
      "test -L link && pegs table sample d/real --pegs 5 --seed 7",
      0, ".xx....xx.x....");
}

}  // namespace
}  // namespace pegs::test
