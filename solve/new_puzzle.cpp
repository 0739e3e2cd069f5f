// Makes up a position that can be solved, on any board and with no table.
#include <random>

#include "solve/solver.h"

namespace pegs {
namespace {

constexpr int kWalks = 500;
constexpr u64 kNodesForAStart = 20'000;

// Takes jumps back from the goal at random. That seldom gets as far as a nearly full board.
std::optional<Position> walk_back(const PegProblem& problem, int pegs, std::mt19937_64& random) {
  const Board& board = problem.board;
  std::vector<Jump> jumps = board.jumps();
  Position position = problem.goal.value_or(Position(board.holes()[random() % board.size()]));
  while (position.size() < pegs) {
    std::ranges::shuffle(jumps, random);
    const auto jump =
        std::ranges::find_if(jumps, [&](const Jump& one) { return one.legal_in(position ^ board.full()); });
    if (jump == jumps.end()) return std::nullopt;
    position = position ^ jump->flips();
  }
  return position;
}

}  // namespace

std::optional<Position> new_puzzle(const PegProblem& problem, int pegs, u64 seed, Run& run) {
  if (pegs < problem.goal_pegs() || pegs >= problem.board.size()) return std::nullopt;
  std::mt19937_64 random(seed);
  for (int walk = 0; walk < kWalks; ++walk) {
    run.check();
    if (const auto found = walk_back(problem, pegs, random)) return found;
  }
  std::vector<Hole> vacancies = problem.board.holes();
  std::ranges::shuffle(vacancies, random);
  for (const Hole vacancy : vacancies) {
    run.check();
    Position position = problem.board.full() ^ Position(vacancy);
    const auto solution =
        solve(PegProblem{problem.board, position, problem.goal}, {.max_nodes = kNodesForAStart}, run).jumps;
    if (!solution) continue;
    for (const Jump& jump : std::span(*solution).first(position.size() - pegs))
      position = jump.played_on(position);
    return position;
  }
  return std::nullopt;
}

}  // namespace pegs
