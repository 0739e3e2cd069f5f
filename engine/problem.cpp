#include "engine/problem.h"

#include <fmt/format.h>

namespace pegs {

bool Problem::operator==(const Problem& other) const {
  return own_->start() == other->start() && own_->finish() == other->finish() &&
         own_->board() == other->board();
}

std::variant<Jump, std::string> find_jump(const Problem& problem, const Notation& notation, Hole from,
                                          Hole to, std::optional<Hole> over) {
  for (const Jump& jump : problem->legal_jumps()) {
    if (jump.from != from || jump.to != to) continue;
    if (!over || (*over == jump.over && *over != from && *over != to)) return jump;
    return fmt::format("{} does not lie between {} and {}", notation.name(*over), notation.name(from),
                       notation.name(to));
  }
  return problem->why_illegal(notation, from, to);
}

}  // namespace pegs
