#include <gmock/gmock.h>

#include "engine/notation.h"
#include "enumerate/questions/counter.h"
#include "solve/fewest/learning_beam.h"
#include "solve/fewest/tracer.h"
#include "solve/solver.h"
#include "tests/support/random_problems.h"
#include "tests/support/scratch.h"

namespace pegs::test {
namespace {

// Returns how often the bound is exact, and more than three.
template <class Key>
int expect_sound_bounds(const PegProblem& problem) {
  const auto cache = std::make_unique<typename fewest::MoveBound<Key>::DisjointCache>();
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

template <class Key>
std::vector<fewest::Waypoint<Key>> meeting_of(fewest::Prover<Key> prover) {
  while (!prover.is_over()) prover.advance();
  return prover.take_meeting();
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
    EXPECT_TRUE(meeting_of(fewest::Tracer<Key>(context, folder, moves - 1, kOne).prover_between(0, moves - 1))
                    .empty());
  }
  fewest::Tracer<Key> tracer(context, folder, moves, kOne);
  tracer.fill_around_meeting(meeting_of(tracer.prover_between(0, moves)), 0, moves);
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
    fewest::LevelBuilder<u64> builder(place, run);
    run.parallel_for(2, [&](size_t) {
      for (u64 key = 1; key <= kKeys; ++key) builder.add(key, run.worker());
    });
    return builder.finish();
  };
  EXPECT_THROW(gather(nullptr), OutOfMemory);
  const fewest::ShardedLevel<u64> level = gather(&folder);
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

TEST(FewestMoves, ALearningBeamReportsOnlySolutionsAndFindsTheFewestOnSmallBoards) {
  pegs::Run run;
  int solvable = 0, least = 0;
  for (unsigned seed = 0; seed < 80; ++seed) {
    const PegProblem problem = random_task(seed);
    const int fewest = slow::fewest_moves(as_slow(problem));
    if (fewest <= 0) continue;
    u64 nodes = 0;
    fewest::Context<u64> context(problem, NodeCounter(nodes, std::nullopt), run);
    const fewest::Windows<u64> windows(problem.board);
    int best = kMostHoles;
    fewest::LearningBeam(context, windows, seed).search(100, best, [&](const fewest::PassResult& pass) {
      if (!pass.solution) return true;
      EXPECT_TRUE(Problem(problem)->is_solution(*pass.solution)) << describe(problem);
      best = std::min(best, count_moves(*pass.solution));
      return true;
    });
    ++solvable;
    least += best == fewest ? 1 : 0;
  }
  EXPECT_GT(solvable, 15);
  EXPECT_EQ(least, solvable);
}

TEST(FewestMoves, TheLearntHeuristicChangesByWhatItsWindowsSeeOfAJump) {
  pegs::Run run;
  std::mt19937_64 random(1);
  for (const char* name : {"english", "triangle:8", "rect:8x8"}) {
    const Board board = named(name, "c3").board;
    const fewest::Windows<u64> windows(board);
    fewest::LearntHeuristic<u64> heuristic(windows, run.budget());
    const auto any = [&] { return static_cast<u64>(random() & board.full().bits()); };
    for (int lesson = 0; lesson < 500; ++lesson) heuristic.adjust(windows.view(any()), 1, fewest::kOneMove);
    for (const Jump& jump : board.jumps()) {
      const u64 pegs = any();
      auto view = windows.view(pegs);
      const int expected = heuristic.of(view) + heuristic.change(view, jump);
      windows.flip(view, jump);
      EXPECT_EQ(view, windows.view(pegs ^ static_cast<u64>(jump.flips().bits())));
      EXPECT_EQ(heuristic.of(view), expected);
    }
  }
}

TEST(FewestMoves, AShortlistKeepsTheBestOnceEach) {
  pegs::Run run;
  fewest::Shortlist<u64> list(3, run.budget());
  for (const u64 key : {9, 4, 4, 7, 1, 8, 1, 6, 2, 5})
    list.offer({.key = key, .score = static_cast<int>(key), .moves = 1}, key << 32 | key);
  std::vector<u64> kept;
  for (const auto& node : list.close()) kept.push_back(node.key);
  EXPECT_THAT(kept, testing::UnorderedElementsAre(1, 2, 4));
}

}  // namespace
}  // namespace pegs::test
