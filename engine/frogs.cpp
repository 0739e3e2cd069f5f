// The frogs puzzle: its positions, and then the puzzle as a Problem.
#include "engine/frogs.h"

#include <algorithm>

#include "engine/board.h"
#include "engine/errors.h"
#include "engine/problem.h"
#include "engine/rules.h"

namespace pegs {
namespace {

Board row_of(int places) {
  std::vector<Cell> row(places);
  for (int place = 0; Cell & cell : row) cell.column = place++;
  return {std::move(row), Lattice::kSquare};
}

class Frogs : public AnyProblem {
 public:
  explicit Frogs(const FrogProblem& frogs) : frogs_(frogs), board_(row_of(frogs.places)) {}

  const Board& board() const override { return board_; }
  Position vacancies() const override { return Position(Hole{frogs_.start.gap}); }
  std::string text() const override { return frogs_.text(frogs_.start); }

  Problem with_start(Position /*start*/) const override { return with_finish(std::nullopt); }
  Problem with_finish(std::optional<Position> /*finish*/) const override {
    throw InputError("frogs take no start or finish; give the row itself, as in frogs:LL_LRRR");
  }

  int moves_in(std::span<const Jump> jumps) const override { return static_cast<int>(jumps.size()); }
  bool solved() const override { return frogs_.start == frogs_.goal(); }

  std::vector<Jump> legal_jumps() const override {
    std::vector<Jump> jumps;
    for (int from = frogs_.start.gap - 2; from <= frogs_.start.gap + 2; ++from) {
      if (frogs_.play(frogs_.start, from)) jumps.push_back(FrogRules::jump(frogs_.start, from));
    }
    return jumps;
  }

  Problem after(const Jump& jump) const override {
    return FrogProblem{frogs_.places, frogs_.play(frogs_.start, jump.from.index).value_or(frogs_.start)};
  }

  bool is_solution(std::span<const Jump> jumps) const override {
    FrogPosition now = frogs_.start;
    for (const Jump& jump : jumps) {
      const auto next = frogs_.play(now, jump.from.index);
      if (!next || jump != FrogRules::jump(now, jump.from.index)) return false;
      now = *next;
    }
    return now == frogs_.goal();
  }

  AnyRules rules(Merge merge, JumpOrder /*order*/) const override {
    return FrogRules(frogs_, merge != Merge::kNothing);
  }

  AnyPosition start() const override { return frogs_.start; }

  // Add the pairs of frogs that have yet to cross to the frogs that face the gap. Every step and every hop
  // lowers that sum by one, and only the goal has none.
  int jumps_to_goal() const override {
    int jumps = 0;
    int facing_right = 0;
    for (int place = 0; const char frog : text()) {
      if (frog == 'L') ++facing_right;
      if (frog == 'R') jumps += facing_right;
      if (frog == (place++ < frogs_.start.gap ? 'L' : 'R')) ++jumps;
    }
    return jumps;
  }

  int longest_game() const override { return jumps_to_goal(); }

  LevelBounds level_bounds() const override {
    const double rows = ways_to_choose(frogs_.places - 1, count_bits(frogs_.start.facing_right));
    return {.most_positions = std::vector(jumps_to_goal() + 1, rows * frogs_.places), .grows_evenly = false};
  }

  std::vector<AnyPosition> goals(Merge /*merge*/) const override { return {frogs_.goal()}; }

  AnyPosition complement(const AnyPosition& position) const override {
    return frogs_.turned(std::get<FrogPosition>(position));
  }

  std::string id() const override { return "frogs:" + text(); }

  std::string heading(std::string_view /*name*/) const override {
    return id() + ": " + plural(frogs_.places, "place");
  }

  std::string goal_in_words(const Notation& /*notation*/) const override { return "sides swapped"; }

  std::string why_illegal(const Notation& notation, Hole from, Hole to) const override {
    const std::string row = text();
    if (row[from.index] == '_') return "there is no frog on " + notation.name(from);
    if (row[to.index] != '_') return notation.name(to) + " is not empty";
    if ((row[from.index] == 'L') != (to > from)) return "a frog cannot go backward";
    return std::abs(to.index - from.index) > 2 ? "a frog can go two places at most"
                                               : "a frog cannot hop over its own kind";
  }

  std::string length_in_words(std::span<const Jump> jumps) const override {
    return plural(count_moves(jumps), "move");
  }

  std::string ending_in_words(const Notation& /*notation*/) const override {
    return solved() ? "It is a solution."
                    : "It is not a solution: it leaves " + plural(legal_jumps().size(), "legal jump") + ".";
  }

  // The frog that moved is in lower case.
  std::string text_after(const Jump& jump) const override {
    std::string row = text();
    row[jump.to.index] = row[jump.to.index] == 'L' ? 'l' : 'r';
    return row;
  }

 private:
  FrogProblem frogs_;
  Board board_;
};

}  // namespace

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

Problem::Problem(const FrogProblem& frogs) : own_(std::make_shared<Frogs>(frogs)) {}

}  // namespace pegs
