#include <fmt/format.h>

#include <algorithm>

#include "engine/invariants.h"
#include "engine/problem.h"
#include "engine/rules.h"

namespace pegs {
namespace {

std::string better_starts(const PositionClasses& classes, const Notation& notation) {
  Position starts;
  for (const Hole hole : notation.board().holes()) {
    if (!classes.finishes(notation.board().full() ^ Position(hole)).empty()) starts.add(hole);
  }
  if (starts.empty()) return " No single vacancy on this board can be solved.";
  return fmt::format(" Only these single vacancies have a class that can be solved: {}.",
                     joined(notation.names(starts)));
}

// In words that a person can check. Empty if the class allows the goal.
std::optional<std::string> explain_class(const PegProblem& problem, const Notation& notation) {
  if (problem.start.size() <= problem.goal_pegs() || !problem.possible_goals().empty()) return std::nullopt;
  const PositionClasses classes(problem.board);
  const Position finishes = classes.finishes(problem.start);
  std::string text = fmt::format(
      "The position class rules it out. Colour the diagonals with three colours in turn: a jump changes each "
      "colour's number of pegs by one, so whether two colours' numbers differ by an odd or an even amount "
      "never changes. {} the start's pattern of odd and even.",
      problem.goal ? "The goal does not have" : "No single peg has");
  if (problem.goal_pegs() > 1) return text;
  if (!finishes.empty())
    return text + fmt::format(" A last peg could only end in {}.", joined(notation.names(finishes)));
  if (problem.goal) text += " Nor has a single peg in any other hole.";
  return problem.start.size() == problem.board.size() - 1 ? text + better_starts(classes, notation) : text;
}

class Pegs : public AnyProblem {
 public:
  explicit Pegs(PegProblem problem) : problem_(std::move(problem)) {}

  const Board& board() const override { return problem_.board; }
  Position vacancies() const override { return board().full() ^ problem_.start; }
  std::optional<int> pegs() const override { return problem_.start.size(); }
  std::optional<Position> finish() const override { return problem_.goal; }
  const PegProblem* as_pegs() const override { return &problem_; }

  std::string text() const override { return position_text(problem_.start, board().size()); }

  Problem with_start(Position start) const override { return PegProblem{board(), start, problem_.goal}; }
  Problem with_finish(std::optional<Position> finish) const override {
    return PegProblem{board(), problem_.start, finish};
  }

  int moves_in(std::span<const Jump> jumps) const override { return count_moves(jumps); }
  bool solved() const override { return problem_.is_goal(problem_.start); }

  std::vector<Jump> legal_jumps() const override {
    std::vector<Jump> jumps = board().jumps();
    std::erase_if(jumps, [&](const Jump& jump) { return !jump.legal_in(problem_.start); });
    return jumps;
  }

  Problem after(const Jump& jump) const override {
    return PegProblem{board(), jump.played_on(problem_.start), problem_.goal};
  }

  bool is_solution(std::span<const Jump> jumps) const override {
    Position now = problem_.start;
    for (const Jump& jump : jumps) {
      const Cell offset = board().cell(jump.over) - board().cell(jump.from);
      const bool straight = std::ranges::count(directions(board().lattice()), offset) == 1 &&
                            board().cell(jump.over) + offset == board().cell(jump.to);
      if (!straight || !jump.legal_in(now)) return false;
      now = jump.played_on(now);
    }
    return problem_.is_goal(now);
  }

  AnyRules rules(Merge merge, JumpOrder order) const override {
    if (board().size() <= 64) return PegRules<u64>(problem_, problem_.group(merge), order);
    return PegRules<u128>(problem_, problem_.group(merge), order);
  }

  AnyPosition start() const override { return problem_.start; }
  int jumps_to_goal() const override { return problem_.start.size() - problem_.goal_pegs(); }
  int longest_game() const override { return std::max(0, problem_.start.size() - 1); }

  LevelBounds level_bounds() const override {
    LevelBounds bounds{.grows_evenly = true};
    const int classes = PositionClasses(board()).count();
    for (int left = problem_.start.size(); left >= 0; --left)
      bounds.most_positions.push_back(ways_to_choose(board().size(), left) / classes);
    return bounds;
  }

  std::vector<AnyPosition> goals(Merge merge) const override {
    std::vector<Position> goals = problem_.possible_goals();
    if (problem_.goal && !goals.empty()) goals = orbit(problem_.group(merge), *problem_.goal);
    return {goals.begin(), goals.end()};
  }

  std::optional<AnyPosition> equivalent_start(const Problem& other) const override {
    if (other->board() != board() || other->pegs() != pegs() || other->finish() != finish())
      return std::nullopt;
    const PositionClasses classes(board());
    for (const Symmetry& symmetry : fixing(symmetries(board()), problem_.goal.value_or(Position()))) {
      const Position image = symmetry(other->as_pegs()->start);
      if (classes.of(image) == classes.of(problem_.start)) return image;
    }
    return std::nullopt;
  }

  std::optional<std::vector<std::pair<Hole, AnyPosition>>> last_pegs() const override {
    if (problem_.goal_pegs() != 1) return std::nullopt;
    std::vector<std::pair<Hole, AnyPosition>> all;
    for (const Hole hole : board().holes()) all.emplace_back(hole, Position(hole));
    return all;
  }

  AnyPosition complement(const AnyPosition& position) const override {
    return std::get<Position>(position) ^ board().full();
  }

  std::string id() const override {
    std::string cells(static_cast<size_t>(board().rows()) * board().columns(), 'O');
    for (const Hole hole : board().holes()) {
      const Cell cell = board().cell(hole);
      cells[cell.row * board().columns() + cell.column] = problem_.start.has(hole) ? 'P' : 'H';
    }
    return fmt::format("{}x{}:{}", board().columns(), board().rows(), cells);
  }

  std::string heading(std::string_view name) const override {
    return fmt::format("{}: {} on the {} lattice", name, plural(board().size(), "hole"),
                       lattice_name(board().lattice()));
  }

  std::string goal_in_words(const Notation& notation) const override {
    if (problem_.goal_pegs() > 1) return "reaching the goal of " + plural(problem_.goal_pegs(), "peg");
    return problem_.goal ? "last peg in " + notation.name_in_full(problem_.goal->first())
                         : "last peg anywhere";
  }

  std::string why_illegal(const Notation& notation, Hole from, Hole to) const override {
    if (!problem_.start.has(from)) return "there is no peg in " + notation.name(from);
    for (const Jump& jump : board().jumps()) {
      if (jump.from != from || jump.to != to) continue;
      if (problem_.start.has(to)) return notation.name(to) + " is not empty";
      return fmt::format("there is no peg in {} to jump over", notation.name(jump.over));
    }
    return fmt::format("{} and {} are not two holes apart on a line", notation.name(from), notation.name(to));
  }

  std::string length_in_words(std::span<const Jump> jumps) const override {
    return plural(count_moves(jumps), "move") + " (" + plural(jumps.size(), "jump") + ")";
  }

  std::string ending_in_words(const Notation& notation) const override {
    if (!solved()) {
      return fmt::format("It is not a solution: it leaves {} and {}.", plural(problem_.start.size(), "peg"),
                         plural(legal_jumps().size(), "legal jump"));
    }
    if (problem_.start.size() > 1) return "It is a solution.";
    return "It is a solution, with the last peg in " + notation.name(problem_.start.first()) + ".";
  }

  std::optional<std::string> why_class_forbids(const Notation& notation) const override {
    return explain_class(problem_, notation);
  }

  // The peg that jumped is @, and the holes that it emptied are o.
  std::string text_after(const Jump& jump) const override {
    std::string symbols = text();
    symbols[jump.to.index] = '@';
    symbols[jump.from.index] = symbols[jump.over.index] = 'o';
    return symbols;
  }

 private:
  PegProblem problem_;
};

}  // namespace

Problem::Problem(PegProblem pegs) : own_(std::make_shared<Pegs>(std::move(pegs))) {}

std::vector<Position> PegProblem::possible_goals() const {
  if (start.size() <= goal_pegs()) return is_goal(start) ? std::vector{start} : std::vector<Position>{};
  const PositionClasses classes(board);
  std::vector<Position> goals;
  if (!goal) {
    for (const Hole hole : classes.finishes(start).holes()) goals.emplace_back(hole);
  } else if (classes.of(*goal) == classes.of(start)) {
    goals.push_back(*goal);
  }
  return goals;
}

Group PegProblem::group(Merge merge) const {
  const Group all = symmetries(board);
  if (merge == Merge::kNothing) return {all.front()};
  if (merge == Merge::kFixingClassAndGoal) {
    const PositionClasses classes(board);
    Group group = fixing(all, goal.value_or(Position()));
    std::erase_if(group,
                  [&](const Symmetry& symmetry) { return classes.of(symmetry(start)) != classes.of(start); });
    return group;
  }
  return fixing(fixing(all, start), merge == Merge::kFixingStartAndGoal ? goal.value_or(start) : start);
}

}  // namespace pegs
