// The program and the typed header give the answers and the refusals of fronts.jsonl. So does Python, in
// tests/python/test_package.py.
#include <gmock/gmock.h>
#include <pegs/pegs.h>
#include <pegs/request.h>

#include "tests/support/process.h"

namespace {

using Case = nlohmann::json;

std::string printed(const Case& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

pegs::Puzzle puzzle_for(const Case& options) {
  const std::string board = options["board"];
  const pegs::ReadOptions reading{options.contains("lattice") ? std::optional<std::string>(options["lattice"])
                                                              : std::nullopt};
  const bool is_name = board[0] > 'a' && board[0] != 'o' && board[0] != 'x';
  const pegs::Puzzle puzzle =
      is_name ? pegs::Puzzle::named(board, reading) : pegs::Puzzle::read(board, reading);
  return options.value("start", "all") == "all" ? puzzle : puzzle.with_start(options["start"]);
}

Case typed_solve(const pegs::Puzzle& puzzle, const Case& options) {
  if (options.contains("fewest_pegs"))
    return puzzle.holes().size() - 1 - pegs::fewest_pegs(puzzle).jumps.size();
  if (options.contains("most_pegs")) return puzzle.holes().size() - 1 - pegs::most_pegs(puzzle).jumps.size();
  if (options.contains("longest_finish")) return pegs::longest_finish(puzzle).jumps;
  if (options.contains("known"))
    return pegs::fewest_moves(puzzle, {.known = {options["known"].get<std::string>()}}).moves;
  if (!options.contains("all"))
    return (options.contains("shortest") ? pegs::fewest_moves(puzzle) : pegs::solve(puzzle)).moves;
  int listed = 0;
  const auto each = options.contains("shortest") ? pegs::each_shortest_solution : pegs::each_solution;
  each(puzzle, [&](const auto&) { return ++listed > 0; }, {});
  return listed;
}

Case typed_answer(const std::string& command, const Case& options) {
  const pegs::Puzzle puzzle = puzzle_for(options);
  if (command == "forecast") return pegs::forecast(puzzle);
  if (command == "pairs") return pegs::pairs(puzzle).front().solutions;
  if (command == "hints") return pegs::solutions_by_jump(puzzle).at("a3-a1");
  if (command == "solve") return typed_solve(puzzle, options);
  if (options.value("only", "") == "chance") return pegs::chance(puzzle);
  if (options.value("only", "") == "moves") return pegs::solutions_by_moves(puzzle).at(10);
  if (options.value("start", "") == "all")
    return pegs::count_starts(puzzle).at(3).counts.value().figures.at("solutions");
  return pegs::count(puzzle).figures.at("games");
}

Case requested_answer(const Case& one) {
  pegs::Request request{one["command"]};
  for (const auto& [name, value] : one["options"].items()) request.options.emplace(name, value);
  if (request.command != "hints") request.options.emplace("json", "");
  return Case::parse(pegs::ask(request).output).at(Case::json_pointer(one.value("json", "")));
}

TEST(Fronts, GiveTheSameAnswersAndRefusals) {
  std::istringstream lines(pegs::test::contents(PEGS_SOURCE "/tests/library/fronts.jsonl"));
  int cases = 0;
  for (std::string line; std::getline(lines, line); ++cases) {
    SCOPED_TRACE(line);
    const Case one = Case::parse(line);
    const std::vector<std::function<Case()>> fronts{
        [&] { return typed_answer(one["command"], one["options"]); }, [&] { return requested_answer(one); }};
    for (const auto& front : fronts) {
      if (one.contains("refusal")) {
        EXPECT_THAT(front, testing::ThrowsMessage<pegs::Error>(testing::HasSubstr(one["refusal"])));
      } else {
        EXPECT_EQ(printed(front()), one["answer"].get<std::string>());
      }
    }
  }
  EXPECT_GE(cases, 20);
}

TEST(Fronts, APuzzleMayBeAmbiguousUntilItIsAsked) {
  EXPECT_EQ(pegs::Puzzle::read("ooo\nooo\nooo").holes().size(), 9U);
  EXPECT_EQ(pegs::count(pegs::Puzzle::named("rect:4x3").with_start("a1")).figures.at("solutions"), "852");
  EXPECT_EQ(pegs::solve(pegs::new_puzzle(pegs::Puzzle::named("rect:4x4"), 5, 1)).jumps.size(), 4U);
}

TEST(Fronts, TheTypedHeaderRefusesTheOptionsThatTheProgramDoes) {
  const pegs::Puzzle puzzle = pegs::Puzzle::named("triangle");
  const auto refuses = [](const char* words) {
    return testing::ThrowsMessage<pegs::Error>(testing::HasSubstr(words));
  };
  EXPECT_THAT([&] { pegs::count(puzzle, {.depth = -1}); }, refuses("`depth` takes a whole number"));
  EXPECT_THAT([&] { pegs::count(puzzle, {.unshared = true}); }, refuses("goes with `work_folder`"));
  EXPECT_THAT([&] { pegs::fewest_moves(puzzle, {.unshared = true}); }, refuses("goes with `work_folder`"));
  EXPECT_THAT([&] { pegs::new_puzzle(puzzle, 0, 1); }, refuses("`pegs` takes a whole number"));
}

TEST(Fronts, ALimitHasItsKind) {
  const pegs::Puzzle french = pegs::Puzzle::named("french");
  using Limit = pegs::Error::Limit;
  for (const auto& [limits, kind] : {std::pair{pegs::Limits{.memory_bytes = 20 << 20}, Limit::kMemory},
                                     {pegs::Limits{.seconds = 0.01}, Limit::kTime}}) {
    const auto count = [&, own = limits] { pegs::count(french, {}, own); };
    EXPECT_THAT(count, testing::Throws<pegs::Error>(testing::Property(&pegs::Error::limit, kind)));
  }
  const auto starts =
      pegs::count_starts(french, {"c1", "xx.x" + std::string(33, '.')}, {}, {.memory_bytes = 30 << 20});
  EXPECT_EQ(starts.at(0).limit.value().limit(), Limit::kMemory);
  const pegs::Puzzle english = pegs::Puzzle::named("english");
  EXPECT_EQ(pegs::solve(english, {.max_nodes = 1}).limit_kind, Limit::kNodes);
  EXPECT_EQ(pegs::fewest_moves(english, {.max_nodes = 1}).limit_kind, Limit::kNodes);
  EXPECT_EQ(pegs::solve(english).limit_kind, Limit::kNone);
  EXPECT_TRUE(starts.at(1).counts && !starts.at(0).counts);
}

}  // namespace
