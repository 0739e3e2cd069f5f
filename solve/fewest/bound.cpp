#include "solve/fewest/bound.h"

#include <algorithm>

namespace pegs::fewest {
namespace {

template <class Key>
Key key_of(Position position) {
  return static_cast<Key>(position.bits());
}

std::ranges::minmax_result<int> pegs_in_goals(const PegProblem& problem, Position holes) {
  std::vector<int> counts;
  for (const Position goal : problem.possible_goals()) counts.push_back((goal & holes).size());
  return std::ranges::minmax(counts);
}

}  // namespace

template <class Key>
MoveBound<Key>::MoveBound(const PegProblem& problem) : not_full_by_byte_(divide_up(problem.board.size(), 8)) {
  // No peg need leave a region that is full in the goal. That does not hold for a single last peg, whose hole
  // was empty one jump before.
  const Position kept = problem.goal_pegs() > 1 ? problem.goal.value_or(Position()) : Position();
  std::vector<Position> regions;
  for (const Position region : merson_regions(problem.board)) {
    if (region.size() > 1 && regions.size() < 64) regions.push_back(region);
    if (region.size() > 1) continue;
    start_corners_ |= key_of<Key>(region & problem.start);
    corners_to_clear_ |= key_of<Key>(region ^ (region & kept));
  }
  std::ranges::stable_sort(regions, {},
                           &Position::first);  // Then `most_disjoint` meets few distinct subsets.
  for (u64 own = 1; const Position region : regions) {
    start_regions_ |= (region & problem.start) == region ? own : 0;
    regions_not_full_in_goal_ |= (region & kept) == region ? 0 : own;
    u64& overlaps = overlaps_.emplace_back();
    for (size_t other = 0; other < regions.size(); ++other)
      overlaps |= u64{!(regions[other] & region).empty()} << other;
    for (const Hole hole : region.holes()) {
      for (size_t value = 0; u64 & not_full : not_full_by_byte_[hole.index / 8])
        not_full |= (value++ >> hole.index % 8 & 1) == 0 ? own : 0;
    }
    own <<= 1;
  }
  for (size_t index = 0; const Position type : peg_types(problem.board))
    types_[index++] = {key_of<Key>(type), (type & problem.start).size(), pegs_in_goals(problem, type).min};
  choose_capture_bounds(problem);
}

// Of the fifteen sets of types, the two that give the highest bounds for the start.
template <class Key>
void MoveBound<Key>::choose_capture_bounds(const PegProblem& problem) {
  for (unsigned chosen = 1; chosen < 16; ++chosen) {
    Position holes;
    for (const int type : SetBits(chosen)) holes = holes | Position(types_[type].holes);
    CaptureBound bound{key_of<Key>(holes), 0, (holes & problem.start).size(),
                       pegs_in_goals(problem, holes).max};
    int at_once = 1;
    for (const Type& type : types_) {
      const int most = most_captured(problem.board, Position(type.holes), holes);
      bound.harmless |= most == 0 ? type.holes : 0;
      at_once = std::max(at_once, most);
    }
    for (size_t captures = 0; u8 & moves : bound.moves_to_capture) moves = divide_up(captures++, at_once);
    capture_bounds_.push_back(bound);
  }
  std::ranges::stable_sort(capture_bounds_, std::greater(), [&](const CaptureBound& bound) {
    return bound.moves(bound.in_start - bound.in_goal, start_corners_);
  });
  capture_bounds_.resize(2);
}

template class MoveBound<u64>;
template class MoveBound<u128>;

}  // namespace pegs::fewest
