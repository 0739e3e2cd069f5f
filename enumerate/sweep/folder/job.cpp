#include "enumerate/sweep/folder/job.h"

#include <fmt/format.h>

#include "engine/messages/text.h"

namespace pegs {

std::string describe_job(std::span<const Problem> problems, std::string_view question, bool symmetry,
                         bool usual_split) {
  const Notation notation(problems.front()->board());
  const Board& board = notation.board();
  std::string text = fmt::format("holes {}\nlattice {}\ncount {}\nsymmetry {}\nsplit {}\n",
                                 joined(notation.names(board.full()), " "), lattice_name(board.lattice()),
                                 question, symmetry ? "on" : "off", usual_split ? "usual" : "other");
  for (const Problem& problem : problems) {
    text += fmt::format("start {} finish {}\n", joined(notation.names(problem->vacancies()), ","),
                        problem->finish() ? joined(notation.names(*problem->finish()), ",") : "any");
  }
  return text;
}

std::string name_in_folder(const PegProblem& problem) {
  return fmt::format("start{:x}{}", problem.start.bits(),
                     problem.goal ? fmt::format("-goal{:x}", problem.goal->bits()) : "");
}

}  // namespace pegs
