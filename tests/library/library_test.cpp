// The public header, through the shared library.
#include <gmock/gmock.h>
#include <pegs/pegs.h>

#include <atomic>

#include "tests/support/scratch.h"

namespace {

template <class Work>
std::optional<pegs::Error::Kind> error_of(Work work) {
  try {
    work();
  } catch (const pegs::Error& error) {
    return error.kind();
  }
  return std::nullopt;
}

TEST(Library, Counts) {
  const pegs::Puzzle triangle = pegs::Puzzle::named("triangle").with_start("a1").with_finish("a1");
  const pegs::Counts counts = pegs::count(triangle);
  EXPECT_EQ(counts.figures.at("games"), "568630");
  EXPECT_EQ(counts.solutions_by_finish.at("c5"), "16128");
  EXPECT_EQ(counts.levels.at(3).at("sequences"), "42");
  using Question = pegs::CountOptions::Question;
  EXPECT_EQ(pegs::count(triangle, {.question = Question::kSolutions}).figures,
            (pegs::Figures{{"solutions", "6816"}}));
  EXPECT_EQ(pegs::count(triangle, {.question = Question::kPositions}).figures.count("games"), 0U);
  EXPECT_EQ(pegs::count(triangle, {.question = Question::kWinning}).levels.at(1).at("winning"), "2");
  EXPECT_EQ(pegs::count(triangle, {.depth = 3, .memo = "hash"}).figures.at("sequences"), "42");
  const pegs::test::Scratch folder;
  EXPECT_EQ(pegs::count(triangle, {.work_folder = folder.path()}).figures, counts.figures);
  EXPECT_TRUE(std::filesystem::exists(folder / "pegs-job"));
}

TEST(Library, SolvesAndPlays) {
  pegs::Puzzle puzzle = pegs::Puzzle::read(pegs::Puzzle::named("triangle").with_start("c5").diagram());
  const pegs::Answer answer = pegs::fewest_moves(puzzle);
  EXPECT_EQ(answer.outcome, pegs::Answer::Outcome::kSolved);
  EXPECT_EQ(answer.moves, 9);
  EXPECT_EQ(answer.moves_at_least, 9);
  EXPECT_EQ(pegs::Puzzle::read("ooxx", {.peg = "o"}).diagram(), "x x . .\n");
  for (const std::string& jump : answer.jumps) {
    EXPECT_THAT(puzzle.legal_jumps(), testing::Contains(jump));
    puzzle = puzzle.with_jump(jump);
  }
  EXPECT_TRUE(puzzle.solved());
  EXPECT_EQ(pegs::solve(pegs::Puzzle::named("french")).outcome, pegs::Answer::Outcome::kImpossible);
  EXPECT_EQ(pegs::solve(pegs::Puzzle::named("english"), {.max_nodes = 1}).outcome,
            pegs::Answer::Outcome::kUnknown);
}

TEST(Library, StepsASearch) {
  using Kind = pegs::Search::Event::Kind;
  pegs::Search search(pegs::Puzzle::named("english"), {.memo = "hash", .compass_order = true});
  EXPECT_EQ(search.next()->jump, "d2-d4");
  std::map<Kind, int> seen;
  search.run([&](const pegs::Search::Event& event) { return ++seen[event.kind] > 0; });
  EXPECT_EQ(search.nodes(), 10844U);
  EXPECT_EQ(seen[Kind::kTry], 10843);
  EXPECT_EQ(seen[Kind::kTakeBack], 10844 - 31);
  EXPECT_EQ(seen[Kind::kMemoHit], 19940);
  EXPECT_EQ(seen[Kind::kSolved], 1);
}

TEST(Library, ReportsProgressAndErrors) {
  using Kind = pegs::Error::Kind;
  const pegs::Puzzle french = pegs::Puzzle::named("french");
  std::atomic<bool> reported = false;
  const pegs::Limits cancel{.on_progress = [&](const std::string&, double) { reported = true; },
                            .cancelled = [&] { return reported.load(); }};
  EXPECT_EQ(error_of([&] { pegs::count(french, {}, cancel); }), Kind::kCancelled);
  EXPECT_EQ(error_of([&] { pegs::count(french, {}, {.memory_bytes = 20 << 20}); }), Kind::kLimit);
  EXPECT_EQ(error_of([&] { french.with_jump("d1-d3"); }), Kind::kBadInput);
  EXPECT_EQ(error_of([] { pegs::Puzzle::named("englsh"); }), Kind::kBadInput);
}

}  // namespace
