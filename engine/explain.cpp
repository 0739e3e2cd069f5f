#include "engine/explain.h"

#include <fmt/format.h>

#include "engine/messages/text.h"
#include "engine/position_class.h"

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

}  // namespace

std::optional<std::string> explain_class(const PegProblem& problem, const Notation& notation) {
  if (problem.start.size() <= problem.goal_pegs() || !problem.possible_goals().empty()) return std::nullopt;
  const PositionClasses classes(problem.board);
  const Position finishes = classes.finishes(problem.start);
  std::string text = fmt::format(
      "The position class rules it out. Colour the diagonals with three colours in turn: a jump changes each "
      "colour's number of pegs by one, so whether two colours' numbers differ by an odd or an even amount "
      "never "
      "changes. {} the start's pattern of odd and even.",
      problem.goal ? "The goal does not have" : "No single peg has");
  if (problem.goal_pegs() > 1) return text;
  if (!finishes.empty())
    return text + fmt::format(" A last peg could only end in {}.", joined(notation.names(finishes)));
  if (problem.goal) text += " Nor has a single peg in any other hole.";
  return problem.start.size() == problem.board.size() - 1 ? text + better_starts(classes, notation) : text;
}

}  // namespace pegs
