// Whole questions. Those beyond counting are asked as a user would, and their output is thrown away.
#include <benchmark/benchmark.h>
#include <pegs/request.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "bench/benchmarks/boards.h"
#include "enumerate/questions/counter.h"
#include "enumerate/sweep/blocks/kernel.h"

namespace pegs::bench {
namespace {

using Options = decltype(Request::options);

// A file that lasts as long as the benchmarks.
struct Temporary {
  explicit Temporary(const std::string& name)
      : path(std::filesystem::temp_directory_path() / ("pegs-" + std::to_string(getpid()) + name)) {}
  Temporary(const Temporary&) = delete;
  ~Temporary() { unlink(path.c_str()); }

  std::string path;
};

const Temporary kTable(".table"), kPositions(".positions"), kGoal(".goal");

std::string english() { return small() ? "triangle" : "english"; }
std::string centre() { return small() ? "a1" : "d4"; }
std::string million() { return small() ? "100" : "1000000"; }
std::string output_of(const Request& request) { return ask(request, {.opens_files = true}).output; }

Request table_build() {
  return {"table build", {{"board", english()}, {"finish", centre()}, {"table", kTable.path}}};
}

void write_positions() {
  if (std::filesystem::exists(kPositions.path)) return;
  output_of(table_build());
  std::ofstream(kPositions.path) << output_of(
      {"table sample", {{"table", kTable.path}, {"pegs", small() ? "7" : "16"}, {"limit", million()}}});
}

void write_goal() { std::ofstream(kGoal.path) << "  ...\n  ...\n.......\n..x.x..\n.......\n  ...\n  ...\n"; }

void add_answer(
    const std::string& name, const Request& request, void (*prepare)() = [] {}) {
  const auto answer = [request, prepare](benchmark::State& state) {
    prepare();
    while (state.KeepRunning()) {
      if (ask(request, {.write = [](const std::string&) {}, .opens_files = true}).status ==
          Result::Status::kLimit)
        state.SkipWithError("it reached a limit");
    }
  };
  benchmark::RegisterBenchmark(("answer/" + name).c_str(), answer)
      ->Iterations(1)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

void add_shortest(const std::string& name, const Options& options) {
  Request request{"solve", options};
  request.options.emplace("shortest", "");
  if (!small()) add_answer("fewest moves, " + name, request);
}

const bool kAnswersRegistered = [] {
  add_answer("chance", {"count", {{"board", english()}, {"only", "chance"}}});
  add_answer("solutions by moves", {"count", {{"board", english()}, {"only", "moves"}}});
  add_answer("solutions to a pattern",
             {"count", {{"board", "english"}, {"goal", kGoal.path}, {"only", "solutions"}}}, write_goal);
  add_answer("fewest pegs, French", {"solve", {{"board", "french"}, {"fewest_pegs", ""}}});
  add_answer("most pegs", {"solve", {{"board", english()}, {"most_pegs", ""}}});
  add_answer("longest finish", {"solve", {{"board", english()}, {"longest_finish", ""}}});
  add_answer("every solution of the fewest moves, to d4",
             {"solve", {{"board", english()}, {"finish", centre()}, {"shortest", ""}, {"all", ""}}});
  add_answer("every pair", {"pairs", {{"board", english()}}});
  add_answer("a table to d4", table_build());
  add_answer("a million positions from it",
             {"table ask", {{"table", kTable.path}, {"positions", kPositions.path}}}, write_positions);
  add_answer("a million solutions", {"solve", {{"board", english()}, {"all", ""}, {"limit", million()}}});
  add_answer("ten vacancies, impossible",
             {"solve", {{"board", "english"}, {"start", "e3,f3,f4,g4,e5,f5,c6,d6,e6,e7"}}});
  add_answer("fewest moves, to d4",
             {"solve", {{"board", english()}, {"finish", centre()}, {"shortest", ""}}});
  add_shortest("side-7 triangle, c3 to e5", {{"board", "triangle:7"}, {"start", "c3"}, {"finish", "e5"}});
  add_shortest("side-8 triangle, a7 to a7", {{"board", "triangle:8"}, {"start", "a7"}, {"finish", "a7"}});
  add_shortest("French, from c1", {{"board", "french"}, {"start", "c1"}});
  add_shortest("diagonal jumps, c3 to c3",
               {{"board", "english"}, {"lattice", "diagonal"}, {"start", "c3"}, {"finish", "c3"}});
  return true;
}();

// The questions that sweeps answer, by board, kernel and thread count.
void whole_count(benchmark::State& state, const PegProblem& problem, const CountOptions& options) {
  while (state.KeepRunning()) {
    Run run({.threads = static_cast<int>(state.range(0))});
    benchmark::DoNotOptimize(Counter(run).count(problem, options));
  }
}

void add_count(const std::string& name, const PegProblem& problem, const CountOptions& options,
               bool one_thread_too = false) {
  auto* added = benchmark::RegisterBenchmark(("count/" + name).c_str(), whole_count, problem, options);
  added->ArgName("threads")->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
  if (one_thread_too && Run().threads() > 1) added->Arg(1);
  added->Arg(Run().threads());
}

const bool kRegistered = [] {
  const PegProblem centre = problem_on("english", "d4", true);
  for (const blocks::Kernel& kernel : blocks::available_kernels()) {
    const std::string name(kernel.name);
    add_count("sweep-" + name + "/english", centre, {.kernel = name});
  }
  add_count("solutions/english", centre, {.question = Question::kSolutions});
  add_count("winning/english", centre, {.question = Question::kWinning});
  add_count("positions/english", centre, {.question = Question::kPositions});
  add_count("sweep/english-c1", problem_on("english", "c1"), {}, true);
  add_count("sweep/triangle-7", problem_on("triangle:7", "a2"), {});
  add_count("sweep/french", problem_on("french", "d4"), {});
  return true;
}();

}  // namespace

}  // namespace pegs::bench
