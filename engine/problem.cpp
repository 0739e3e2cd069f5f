#include "engine/problem.h"

#include <fmt/format.h>

#include <algorithm>

namespace pegs {

bool Problem::operator==(const Problem& other) const {
  return own_->start() == other->start() && own_->finish() == other->finish() &&
         own_->board() == other->board();
}

const PegProblem& AnyProblem::pegs_for(const Message& question) const {
  if (as_pegs() == nullptr) throw InputError(question + " is about pegs, and does not take frogs");
  return *as_pegs();
}

PlayedJumps play_jumps(const Problem& start, const Notation& notation, std::span<const WrittenJump> written) {
  PlayedJumps played{.positions = {start}};
  for (const auto& [from, to, over] : written) {
    const Problem now = played.positions.back();
    const std::vector<Jump> legal = now->legal_jumps();
    const auto jump = std::ranges::find(legal, std::pair(from, to),
                                        [](const Jump& one) { return std::pair(one.from, one.to); });
    if (jump == legal.end()) {
      played.why_illegal = now->why_illegal(notation, from, to);
    } else if (over && (*over != jump->over || *over == from || *over == to)) {
      played.why_illegal = fmt::format("{} does not lie between {} and {}", notation.name(*over),
                                       notation.name(from), notation.name(to));
    }
    if (played.why_illegal) break;
    played.positions.push_back(now->after(played.jumps.emplace_back(*jump)));
  }
  return played;
}

}  // namespace pegs
