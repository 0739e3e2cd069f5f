// Counts depth first: the games from a position are the sum of the games from its children.
//
// One position at a time, the search would wait for memory and mispredict a branch at every child. So it
// takes a batch of up to a thousand or so: it lists all of their children, looks those up together, and adds
// up what is known. The children that are not known become the next batches, and each of those is finished
// before the next begins. Every jump leads one level down, so nothing below a batch can be in it, and one
// thread enters no position twice unless the memo forgets it.
//
// The first level that is wide enough is split into tasks. Threads share one memo and never wait for each
// other, so two may count the same position at once, and both get the same answer. To keep that rare, each
// thread takes its batches in its own order.
//
// A task keeps its open batches in a stack of its own, and not in nested calls. So when the memo is full,
// every task can return where it stands, and go on from there once the memo has grown.
#pragma once

#include "enumerate/search/batch_memo.h"
#include "enumerate/search/outcome.h"

namespace pegs::search {

template <SearchRules Rules>
CountOutcome count_in_batches(const Rules& rules, BatchMemo<typename Rules::Key>& memo, const MemoInfo& info,
                              const SearchSetup& setup, Run& run);

}  // namespace pegs::search
