#include "enumerate/solve/estimates.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace pegs {
namespace {

constexpr int kLargestRegion = 7;

// Grows each hole in every way until each line through a member has a second member.
std::vector<Position> merson_regions(const Board& board) {
  const std::vector<Jump> jumps = board.jumps();
  std::vector<Position> regions;
  std::set<Position> growing;
  for (const Hole hole : board.holes()) growing.emplace(hole);
  for (int size = 1; size <= kLargestRegion; ++size) {
    for (const Position region : std::exchange(growing, {})) {
      if (std::ranges::any_of(regions, [&](Position smaller) { return (smaller & region) == smaller; }))
        continue;
      const auto crossing = std::ranges::find_if(
          jumps, [&](const Jump& jump) { return (jump.flips() & region) == Position(jump.over); });
      if (crossing == jumps.end()) {
        regions.push_back(region);
      } else {
        growing.insert({region | Position(crossing->from), region | Position(crossing->to)});
      }
    }
  }
  return regions;
}

double distance(Cell from, Cell to, Lattice lattice) {
  const Cell gap = to - from;
  return std::sqrt(gap.row * 1.0 * gap.row + gap.column * 1.0 * gap.column -
                   (lattice == Lattice::kTriangular ? gap.row * 1.0 * gap.column : 0));
}

}  // namespace

template <class Key>
Estimates<Key>::Estimates(const PegProblem& problem)
    : sides_(static_cast<int>(steps(problem.board.lattice()).size())) {
  const Board& board = problem.board;
  const std::vector<Hole> near = problem.goal.value_or(board.full()).holes();
  for (const Hole hole : board.holes()) {
    Key& neighbours = neighbours_.emplace_back();
    for (const Cell step : steps(board.lattice())) {
      if (const auto next = board.hole_at(board.cell(hole) + step)) neighbours |= bit<Key>(next->index);
    }
    double sum = 0;
    for (const Hole other : near) sum += distance(board.cell(hole), board.cell(other), board.lattice());
    remoteness_.push_back(static_cast<int>(std::min(1e4, 8 * sum / static_cast<double>(near.size()))));
  }
  // A region that the goal keeps full need never be broken. A last peg, though, has always just jumped.
  const Position kept = problem.goal_pegs() > 1 ? problem.goal.value_or(Position()) : Position();
  for (const Position region : merson_regions(board)) {
    if ((region & kept) != region) regions_.push_back(static_cast<Key>(region.bits()));
  }
}

template class Estimates<u64>;
template class Estimates<u128>;

}  // namespace pegs
