// The benchmarks' inputs. With PEGS_BENCH_SMALL set they shrink, so that a run only shows that they work.
#pragma once

#include <cstdlib>

#include "engine/notation.h"
#include "engine/problem.h"
#include "engine/puzzle.h"

namespace pegs::bench {

inline bool small() { return std::getenv("PEGS_BENCH_SMALL") != nullptr; }

inline PegProblem problem_on(std::string_view board, std::string_view start, bool finish_at_start = false) {
  const Board holes = std::get<PegPuzzle>(*named_puzzle(small() ? "triangle:5" : board)).board;
  const Position vacancy = Notation(holes).holes(small() ? "a1" : start);
  return {holes, holes.full() ^ vacancy, finish_at_start ? std::optional(vacancy) : std::nullopt};
}

}  // namespace pegs::bench
