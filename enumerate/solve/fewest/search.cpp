#include "enumerate/solve/fewest/search.h"

#include <fmt/format.h>

#include "enumerate/solve/fewest/attempt.h"

namespace pegs {
namespace fewest {
namespace {

constexpr size_t kFirstProofWidth = 1024;
constexpr size_t kProofToBeam = 32;      // A beam has many wide levels, and a proof has few.
constexpr size_t kGuardedFromRound = 1;  // The first is over sooner than pagodas are found.

template <class Key>
class Closer {
 public:
  Closer(const PegProblem& problem, NodeCounter nodes, Run& run, SolveResult& result)
      : in_(problem, nodes, run),
        method_(result.method),
        solution_(result.jumps.value()),
        least_(result.least_moves.emplace(in_.bound.to_goal(in_.rules.start(), in_.packings[0]))) {}

  void close_in() {
    if (least_ < best()) method_ = "search by moves from both ends";
    for (size_t round = 0; least_ < best(); ++round) {
      if (round == kGuardedFromRound) in_.find_pagodas();
      const size_t width = kFirstProofWidth << 2 * round;
      find(width / kProofToBeam, round);
      try {
        if (proofs_fit_) prove(width);
      } catch (const OutOfMemory&) {
        proofs_fit_ = false;  // The beam may yet find better.
      }
    }
    if (least_ > best()) throw CheckFailed("a solution has fewer moves than were proved to be needed");
  }

 private:
  int best() const { return count_moves(solution_); }

  // False if it settled nothing.
  bool attempt(const Terms& terms) {
    Finding found = Attempt<Key>(in_, terms).make();
    if (found.solution) solution_ = *found.solution;
    if (found.exhaustive) least_ = terms.most_moves + 1;
    return found.solution || found.exhaustive;
  }

  void find(size_t width, size_t round) {
    while (least_ < best() &&
           attempt({best() - 1, width, round, fmt::format("looking for {} moves", best() - 1)}))
      continue;
  }

  void prove(size_t width) {
    while (least_ < best() &&
           attempt({least_, width, std::nullopt, fmt::format("ruling out {} moves", least_)}))
      continue;
  }

  Setting<Key> in_;
  std::string& method_;
  std::vector<Jump>& solution_;
  int& least_;
  bool proofs_fit_ = true;
};

}  // namespace
}  // namespace fewest

void shorten(const PegProblem& problem, NodeCounter nodes, Run& run, SolveResult& result) {
  if (problem.board.size() <= 64) {
    fewest::Closer<u64>(problem, nodes, run, result).close_in();
  } else {
    fewest::Closer<u128>(problem, nodes, run, result).close_in();
  }
}

}  // namespace pegs
