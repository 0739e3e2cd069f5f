#include <gmock/gmock.h>

#include <set>

#include "engine/notation.h"
#include "enumerate/questions/counter.h"
#include "solve/fewest/learner.h"
#include "solve/fewest/tracer.h"
#include "solve/fewest/turns.h"
#include "solve/solver.h"
#include "tests/support/random_problems.h"
#include "tests/support/scratch.h"

namespace pegs::test {
namespace {

// Returns how often the bound is exact, and more than three.
template <class Key>
int expect_sound_bounds(const PegProblem& problem) {
  const auto cache = std::make_unique<fewest::DisjointCache>();
  const fewest::MoveBound<Key> bound(problem);
  int tight = 0;
  for (const auto& [text, distance] : slow::distances(as_slow(problem))) {
    const auto key = static_cast<Key>(position_of(text).bits());
    EXPECT_LE(bound.from_start(key, *cache), distance.first) << describe(problem) << text;
    if (distance.second <= 0) continue;
    EXPECT_LE(bound.to_goal(key, *cache), distance.second) << describe(problem) << text;
    tight += distance.second > 3 && bound.to_goal(key, *cache) == distance.second ? 1 : 0;
  }
  return tight;
}

TEST(FewestMoves, NoBoundExceedsTheTrueDistance) {
  int tight = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    const PegProblem problem = random_task(seed);
    if (!problem.possible_goals().empty()) tight += expect_sound_bounds<u64>(problem);
  }
  EXPECT_GT(tight, 100);
}

// A board of over 64 holes. Jumps are taken back from one peg in its last rows, or else made from one
// vacancy.
PegProblem problem_on_a_large_board(unsigned seed, bool dense) {
  std::mt19937 random(seed);
  const Board board =
      named(std::array{"rect:9x9", "triangle:12", "rect:8x11", "hexagon:6"}[seed % 4], "f8").board;
  const Position first(Hole{board.size() - 1 - static_cast<int>(random() % 20)});
  Position position = first ^ board.full();
  std::vector<Jump> jumps = board.jumps();
  for (int played = 0; played < (dense ? 5 : 9); ++played) {
    std::ranges::shuffle(jumps, random);
    const auto jump = std::ranges::max(
        jumps, {}, [&](const Jump& one) { return one.legal_in(position) ? 1 + (one.from.index > 60) : 0; });
    position = jump.played_on(position);
  }
  if (dense) return {board, first ^ board.full(), position};
  return {board, position ^ board.full(), seed % 3 == 0 ? std::nullopt : std::optional(first)};
}

TEST(FewestMoves, NoBoundExceedsTheTrueDistanceOnOver64Holes) {
  int tight = 0;
  for (unsigned seed = 0; seed < 16; ++seed)
    tight += expect_sound_bounds<u128>(problem_on_a_large_board(seed, false));
  EXPECT_GT(tight, 0);
}

// A finder would get most of these first, so the prover is run here by itself.
template <class Key>
void expect_proof(const PegProblem& problem, int moves, bool with_pagodas, bool by_ranges = false,
                  fewest::SearchFolder* folder = nullptr) {
  SCOPED_TRACE(describe(problem));
  pegs::Run run({.threads = 3});
  u64 nodes = 0;
  fewest::Context<Key> context(problem, NodeCounter(nodes, std::nullopt), run);
  if (with_pagodas) context.find_pagodas();
  if (by_ranges) context.parents_for_ranges = 0;
  constexpr auto kOne = fewest::Wanted::kOne;
  if (moves > 1) {
    EXPECT_FALSE(fewest::Tracer<Key>(context, folder, moves - 1, kOne).prover_between(0, moves - 1).finish());
  }
  fewest::Tracer<Key> tracer(context, folder, moves, kOne);
  auto meeting = tracer.prover_between(0, moves).finish();
  tracer.fill_around(std::move(meeting).value(), 0, moves);
  int found = 0;
  tracer.for_each_solution([&](std::span<const Jump> jumps) {
    EXPECT_TRUE(Problem(problem)->is_solution(jumps));
    found = count_moves(jumps);
    return false;
  });
  EXPECT_EQ(found, moves);
}

TEST(FewestMoves, TheProverFindsTheFewestAndRulesOutLess) {
  int proofs = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    const PegProblem problem = random_task(seed);
    const int moves = slow::fewest_moves(as_slow(problem));
    if (moves <= 0) continue;
    for (const bool by_ranges : {false, true}) expect_proof<u64>(problem, moves, seed % 2 == 0, by_ranges);
    ++proofs;
  }
  EXPECT_GT(proofs, 30);
}

TEST(FewestMoves, TheProverIsRightOnOver64Holes) {
  for (unsigned seed = 0; seed < 16; ++seed) {
    const PegProblem problem = problem_on_a_large_board(seed / 2, seed % 2 == 0);
    expect_proof<u128>(problem, slow::fewest_moves(as_slow(problem)), seed % 5 == 0, seed % 3 == 0);
  }
}

TEST(FewestMoves, ALevelThatOutgrowsTheMemoryGoesThroughTheFolder) {
  const Scratch scratch;
  OneProcess alone;
  const WorkFolder work(scratch.path(), "a test", alone);
  fewest::SearchFolder folder(work);
  constexpr u64 kKeys = 600'000;
  pegs::Run run({.threads = 2, .memory = kKeys * sizeof(u64)});
  const auto gather = [&](fewest::SearchFolder* place) {
    fewest::PositionSetBuilder<u64> builder(place, run);
    run.parallel_for(2, [&](size_t) {
      for (u64 key = 1; key <= kKeys; ++key) builder.add(key, run.worker());
    });
    return builder.finish();
  };
  EXPECT_THROW(gather(nullptr), OutOfMemory);
  const fewest::PositionSet<u64> level = gather(&folder);
  u64 sum = 0;
  for (size_t shard = 0; shard < fewest::kShards; ++shard)
    level.for_each_in(shard, run.budget(), [&](u64 key) { sum += key; });
  EXPECT_EQ(level.summary.size, kKeys);
  EXPECT_EQ(sum, kKeys * (kKeys + 1) / 2);
}

TEST(FewestMoves, TheSlowProverAgreesWithTheSlowCounter) {
  int proofs = 0;
  for (unsigned seed = 0; seed < 120; ++seed) {
    const slow::Puzzle puzzle = as_slow(random_problem(seed));
    const int moves = slow::fewest_moves(puzzle);
    if (moves <= 0) continue;
    EXPECT_EQ(slow::has_solution(puzzle, moves, 10'000'000), true) << seed;
    EXPECT_EQ(slow::has_solution(puzzle, moves - 1, 10'000'000), false) << seed;
    ++proofs;
  }
  EXPECT_GT(proofs, 20);
}

TEST(FewestMoves, ALearnerReportsOnlySolutionsAndFindsTheFewestOnSmallBoards) {
  pegs::Run run;
  int solvable = 0, least = 0;
  for (unsigned seed = 0; seed < 80; ++seed) {
    const PegProblem problem = random_task(seed);
    const int fewest = slow::fewest_moves(as_slow(problem));
    if (fewest <= 0) continue;
    u64 nodes = 0;
    fewest::Context<u64> context(problem, NodeCounter(nodes, std::nullopt), run);
    const fewest::Neighbourhoods<u64> neighbourhoods(problem.board);
    int best = kMostHoles;
    fewest::Learner(context, neighbourhoods, seed).search(100, best, [&](const fewest::BeamResult& beam) {
      if (!beam.solution) return true;
      EXPECT_TRUE(Problem(problem)->is_solution(*beam.solution)) << describe(problem);
      best = std::min(best, count_moves(*beam.solution));
      return true;
    });
    ++solvable;
    least += best == fewest ? 1 : 0;
  }
  EXPECT_GT(solvable, 15);
  EXPECT_EQ(least, solvable);
}

TEST(FewestMoves, OnlyAProofThatWasGivenUpEndsTheTurns) {
  using fewest::Turn;
  constexpr u64 kLate = 100 * fewest::kLargeLevel;
  for (const bool has_limit : {false, true}) {
    EXPECT_EQ(fewest::whose_turn(kLate, kLate, 0, has_limit), Turn::kProver);
    EXPECT_EQ(fewest::whose_turn(kLate + 1, kLate, 0, has_limit), Turn::kFinder);
    EXPECT_EQ(fewest::whose_turn(0, 1000, 1001, has_limit), Turn::kFinder);
    EXPECT_EQ(fewest::whose_turn(0, kLate, kLate + 1, has_limit), Turn::kProver);
    EXPECT_EQ(fewest::whose_turn(kLate, fewest::kNever, 0, has_limit), Turn::kProver);
    EXPECT_EQ(fewest::whose_turn(std::nullopt, 0, 0, has_limit), Turn::kFinder);
    EXPECT_EQ(fewest::whose_turn(std::nullopt, kLate, 0, has_limit),
              has_limit ? Turn::kFinder : Turn::kNobody);
    EXPECT_EQ(fewest::whose_turn(std::nullopt, fewest::kNever, 0, has_limit), Turn::kNobody);
  }
}

TEST(FewestMoves, TheSeedAloneDecidesWhatTheLearningFinderTries) {
  const auto jumps_followed = [](u64 seed) {
    pegs::Run run;
    u64 nodes = 0;
    fewest::Context<u64> context(named("triangle:6", "a1"), NodeCounter(nodes, std::nullopt), run);
    return fewest::find_by_learning(context, {0, 19, 1, seed, [](std::span<const Jump>) {}});
  };
  EXPECT_EQ(jumps_followed(1), jumps_followed(1));
  EXPECT_NE(jumps_followed(1), jumps_followed(2));
}

TEST(FewestMoves, TheLearntHeuristicChangesByWhatItsNeighbourhoodsSeeOfAJump) {
  pegs::Run run;
  std::mt19937_64 random(1);
  for (const char* name : {"english", "triangle:8", "rect:8x8"}) {
    const Board board = named(name, "c3").board;
    const fewest::Neighbourhoods<u64> neighbourhoods(board);
    fewest::LearntHeuristic<u64> heuristic(neighbourhoods, run.budget());
    const auto any = [&] { return static_cast<u64>(random() & board.full().bits()); };
    for (int lesson = 0; lesson < 500; ++lesson)
      heuristic.adjust(neighbourhoods.patterns(any()), 1, fewest::kOneMove);
    for (const Jump& jump : board.jumps()) {
      const u64 pegs = any();
      auto patterns = neighbourhoods.patterns(pegs);
      const int expected = heuristic.of(patterns) + heuristic.change(patterns, jump);
      neighbourhoods.flip(patterns, jump);
      EXPECT_EQ(patterns, neighbourhoods.patterns(pegs ^ static_cast<u64>(jump.flips().bits())));
      EXPECT_EQ(heuristic.of(patterns), expected);
    }
  }
}

TEST(Beam, KeepsTheBestOfEachLevel) {
  pegs::Run run;
  Beam<fewest::LearningNode<u64>> beam(1, 3, run.budget());
  for (const u64 key : {9, 4, 7, 1, 8, 6, 2, 5}) beam.offer(0, {key, static_cast<int>(key)});
  for (const u64 key : {3, 2, 1}) beam.offer(1, {key, static_cast<int>(key)});
  std::vector<u64> kept;
  for (const auto& node : beam.close(0)) kept.push_back(node.key);
  EXPECT_THAT(kept, testing::UnorderedElementsAre(1, 2, 4));
  EXPECT_EQ(beam.cutoff(0), 5);
  EXPECT_EQ(beam.close(1).size(), 3U);
  EXPECT_EQ(beam.cutoff(1), kWorstScore);
}

TEST(FewestMoves, ALearningBeamKeepsAPositionOnceForEachNumberOfMoves) {
  pegs::Run run;
  u64 nodes = 0;
  const PegProblem problem = named("triangle", "a1");
  fewest::Context<u64> context(problem, NodeCounter(nodes, std::nullopt), run);
  const fewest::Neighbourhoods<u64> neighbourhoods(problem.board);
  const fewest::LearntHeuristic<u64> heuristic(neighbourhoods, run.budget());
  const fewest::LearningBeam<u64, false> beam(context, heuristic, {.most_moves = 13, .width = 20'000});
  EXPECT_EQ(count_moves(beam.result().solution.value()), 10);
  for (int depth = 0; depth <= 5; ++depth) {
    std::set<std::pair<u64, int>> kept;
    for (const auto& node : beam.level(depth)) EXPECT_TRUE(kept.emplace(node.key, node.moves).second);
  }
}

}  // namespace
}  // namespace pegs::test
