// Counts a second time by different work, so that a fault in one count is unlikely to be in the other.
#pragma once

#include "enumerate/questions/counter.h"

namespace pegs::command {

struct FirstCount {
  const Problem& problem;
  CountOptions options;
  const CountResult& result;
};

struct SecondCount {
  CountResult result;
  std::string how;  // Such as "a block sweep with the other split".
};

// `other_blocks` makes the options of a store that has the other split, with any work folder and ranks.
SecondCount count_again(const FirstCount& first, absl::FunctionRef<StoreOptions()> other_blocks, Run& run);

}  // namespace pegs::command
