// Counts depth first: the games from a position are the sum of the games from its children.
//
// One position at a time, the search would wait for memory at every step. So it takes a few dozen at once: it
// lists all of their children, starts to load each one's place in the memo, and only then looks them up. The
// children that are not known become the next batches, and each of those is finished before the next begins.
// Every jump leads one level down, so nothing below a batch can be in it, and no position is entered twice.
//
// The first level that is wide enough is split into tasks. Threads share one memo and never wait for each
// other, so two may count the same position at once; both get the same answer, and the second store changes
// nothing. To keep that rare, each thread takes its batches in its own order.
#pragma once

#include "enumerate/search/batch_memo.h"
#include "enumerate/search/outcome.h"

namespace pegs {

template <SearchRules Rules>
CountOutcome count_in_batches(const Rules& rules, BatchMemo<typename Rules::Key>& memo, const MemoInfo& info,
                              const SearchSetup& setup, Run& run);

}  // namespace pegs
