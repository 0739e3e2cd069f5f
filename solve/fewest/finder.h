// The interface of the searches for shorter solutions. A finder may drop any position, so it proves nothing,
// and cannot change the proved lower bound.
#pragma once

#include <absl/functional/function_ref.h>

#include <span>

#include "engine/board.h"

namespace pegs::fewest {

class Finder {
 public:
  struct Round {
    u64 number;  // Each is about twice the work of the last.
    int moves_to_beat;
    int least_moves;  // The proved lower bound. A solution with this many moves ends the round.
  };

  // Called from any thread, one at a time. The last call of a round has its best solution, which does not
  // depend on the threads.
  using Offer = absl::FunctionRef<void(std::span<const Jump>)>;

  virtual ~Finder() = default;

  // Returns the jumps that it followed.
  virtual u64 search(const Round& round, Offer offer) = 0;
};

}  // namespace pegs::fewest
