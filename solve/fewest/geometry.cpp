// The facts about a board's shape that bound the number of moves. docs/methods.md shows why each gives a
// bound.
#include <algorithm>
#include <set>
#include <utility>

#include "solve/fewest/bound.h"
#include "solve/parts/beam.h"

namespace pegs::fewest {
namespace {

constexpr int kLargestRegion = 7;
constexpr int kMostJumpsFollowed = 20'000;

// Follows every way that a peg could go, supposing that each hole on its path is full or empty as the path
// needs.
struct PathSearch {
  std::vector<std::vector<Jump>> jumps_from;
  Position counted;
  int jumps_left = kMostJumpsFollowed;

  int longest(Hole at, Position captured) {  // NOLINT(misc-no-recursion)
    int most = (captured & counted).size();
    for (const Jump& jump : jumps_from[at.index]) {
      if (!captured.has(jump.over) && --jumps_left > 0)
        most = std::max(most, longest(jump.to, captured | Position(jump.over)));
    }
    return most;
  }
};

}  // namespace

// Grows each hole in every way until no line crosses it.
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

std::array<Position, 4> peg_types(const Board& board) {
  std::array<Position, 4> types{};
  for (const Hole hole : board.holes())
    types[board.cell(hole).row % 2 * 2 + board.cell(hole).column % 2].add(hole);
  return types;
}

int most_captured(const Board& board, Position type, Position counted) {
  PathSearch paths{std::vector<std::vector<Jump>>(board.size()), counted};
  Position in_reach;
  for (const Jump& jump : board.jumps()) {
    paths.jumps_from[jump.from.index].push_back(jump);
    if (type.has(jump.from)) in_reach = in_reach | (counted & Position(jump.over));
  }
  int most = 0;
  for (const Hole hole : type.holes())
    most = in_reach.empty() ? 0 : std::max(most, paths.longest(hole, Position()));
  return paths.jumps_left > 0 ? most : in_reach.size();  // On a large board the paths are too many to try.
}

std::vector<Position> nearest_holes(const Board& board, int size) {
  std::set<Position> all;
  for (const Hole centre : board.holes()) {
    std::vector<Hole> holes = board.full().holes();
    std::ranges::stable_sort(holes, {}, [&](Hole hole) { return distance(board, centre, hole); });
    Position nearest;
    for (const Hole hole : std::span(holes).first(std::min(size, board.size()))) nearest.add(hole);
    all.insert(nearest);
  }
  return {all.begin(), all.end()};
}

}  // namespace pegs::fewest
