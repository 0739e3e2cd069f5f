#include "engine/frogs.h"

#include <algorithm>

#include "engine/board.h"
#include "engine/errors.h"

namespace pegs {

FrogProblem FrogProblem::parse(std::string_view row) {
  require_hole_limit(row.size());
  if (row.find_first_not_of("LRlr_") != std::string_view::npos || std::ranges::count(row, '_') != 1) {
    throw InputError("write frogs as frogs:3,3, or as a row of L and R with one gap, such as frogs:LL_LRRR");
  }
  FrogProblem problem{static_cast<int>(row.size()), {0, static_cast<int>(row.find('_'))}};
  for (int place = 0; place < problem.places; ++place) {
    if (row[place] == 'L' || row[place] == 'l') problem.start.facing_right |= bit<u128>(place);
  }
  return problem;
}

std::string FrogProblem::text(FrogPosition position) const {
  std::string row(places, 'R');
  for (const int place : SetBits(position.facing_right)) row[place] = 'L';
  row[position.gap] = '_';
  return row;
}

FrogPosition FrogProblem::goal() const {
  const int gap = places - 1 - count_bits(start.facing_right);
  return {low_bits<u128>(places) ^ low_bits<u128>(gap + 1), gap};
}

bool FrogProblem::is_jammed(FrogPosition position) const {
  const u128 right = position.facing_right;
  const u128 left = turned(position).facing_right;
  const u128 before_gap = low_bits<u128>(position.gap);
  const u128 right_pairs = right & right >> 1 & ~before_gap;
  const u128 left_pairs = left & left >> 1 & before_gap;
  // Compared as numbers, these ask for an R beyond the first pair of Ls, and an L before a pair of Rs.
  return (right_pairs != 0 && left > (right_pairs & -right_pairs)) ||
         (right != 0 && left_pairs > (right & -right));
}

FrogPosition FrogProblem::mirrored(FrogPosition position) const {
  FrogPosition image{0, places - 1 - position.gap};
  for (const int place : SetBits(turned(position).facing_right))
    image.facing_right |= bit<u128>(places - 1 - place);
  return image;
}

}  // namespace pegs
