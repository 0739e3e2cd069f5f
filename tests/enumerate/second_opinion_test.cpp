// The slow prover, on the problems of the manual's table of fewest moves.
#include <gmock/gmock.h>

#include "engine/puzzle.h"
#include "tests/support/random_problems.h"

namespace pegs::test {
namespace {

struct RecordedBound {
  const char *board, *start, *finish;
  std::optional<Lattice> lattice;
  int moves;    // No solution has fewer.
  int at_once;  // As much of that as the slow prover confirms within a second.
};

constexpr auto kDiagonal = Lattice::kDiagonal;

const std::vector<RecordedBound> kRecordedBounds{
    {"triangle:4", "a2", "b2", {}, 5, 5},       {"english", "d4", "d4", {}, 18, 15},
    {"triangle:7", "a3", "a5", {}, 12, 11},     {"triangle:7", "c3", "e5", {}, 12, 11},
    {"triangle:8", "a7", "a7", {}, 13, 13},     {"triangle:9", "a2", "i9", {}, 16, 14},
    {"triangle:9", "a2", "a8", {}, 16, 14},     {"triangle:10", "a3", "c6", {}, 18, 17},
    {"french", "c1", "", {}, 20, 18},           {"diamond", "d2", "f2", {}, 26, 21},
    {"wiegleb", "e5", "e5", {}, 22, 19},        {"english", "d4", "d4", kDiagonal, 15, 12},
    {"english", "c3", "c3", kDiagonal, 13, 11}, {"french", "d4", "d4", kDiagonal, 13, 12},
    {"french", "c3", "c3", kDiagonal, 12, 11},  {"diamond", "e5", "e5", kDiagonal, 11, 10},
    {"triangle:11", "a2", "j11", {}, 20, 19},   {"triangle:12", "a3", "j12", {}, 22, 21},
    {"rect:9x9", "e5", "e5", {}, 27, 26}};

// The highest bound, up to `most`, for which no search takes more than so many jumps.
int confirmed_bound(const RecordedBound& recorded, int most, long most_jumps) {
  PegProblem problem = named(recorded.board, recorded.start, recorded.finish);
  problem.board = std::get<PegPuzzle>(*named_puzzle(recorded.board, recorded.lattice)).board;
  for (int moves = 1; moves < most; ++moves) {
    const std::optional<bool> found = slow::has_solution(as_slow(problem), moves, most_jumps);
    EXPECT_NE(found, true) << recorded.board << " from " << recorded.start << " in " << moves;
    if (!found) return moves;
  }
  return most;
}

TEST(LargeCounts, TheSlowProverConfirmsTheQuickBounds) {
  for (const RecordedBound& recorded : kRecordedBounds)
    EXPECT_EQ(confirmed_bound(recorded, recorded.at_once, 2'000'000), recorded.at_once) << recorded.board;
}

// About a minute for each problem. Run it with --gtest_also_run_disabled_tests and --gtest_output=json.
TEST(LargeCounts, DISABLED_TheSlowProverContradictsNoBound) {
  for (int row = 0; const RecordedBound& recorded : kRecordedBounds)
    RecordProperty("row" + std::to_string(++row), confirmed_bound(recorded, recorded.moves, 80'000'000));
}

}  // namespace
}  // namespace pegs::test
