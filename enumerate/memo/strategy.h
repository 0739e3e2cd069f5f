// Compiles the searches for one memo strategy. Each strategy's file includes this.
#pragma once

#include <ctime>

#include "enumerate/core/huge_heap.h"
#include "enumerate/core/machine.h"
#include "enumerate/memo/registry.h"
#include "enumerate/search/batch_memo.h"
#include "enumerate/search/plain_search.h"

namespace pegs {

namespace memo_detail {

// Makes a memo, searches with it and destroys it, and times the three apart.
template <class Memo, class Rules, class Search>
auto with_timed_memo(const MemoInfo& info, const Rules& rules, const SearchSetup& setup, Run& run,
                     Search search) {
  const u64 bytes_before = run.budget().used();
  const u64 huge_before = setup.explain ? huge_page_memory() : 0;
  const HugeHeap heap(run.budget());
  const std::clock_t clock_before = std::clock();
  const double began = run.seconds();
  auto memo = std::make_unique<Memo>(
      rules, MemoSetup{run.budget(), setup.cache_bytes, setup.expected_nodes, setup.explain, setup.presized,
                       static_cast<size_t>(run.threads()), info.name});
  const double ready = run.seconds();
  if (setup.headway != nullptr) setup.headway->began = ready;
  auto outcome = search(*memo);
  SearchCosts& costs = outcome.costs;
  costs.search_seconds = run.seconds() - ready;
  costs.set_up_seconds = ready - began;
  costs.processor_seconds = static_cast<double>(std::clock() - clock_before) / CLOCKS_PER_SEC;
  if (setup.explain) costs.huge_page_bytes = std::max(huge_before, huge_page_memory()) - huge_before;
  costs.entries = memo->entries();
  costs.bytes = run.budget().used() - bytes_before;
  if constexpr (HasFigures<Memo>) {
    if (setup.explain) costs.memo = memo->figures();
  }
  const double searched = run.seconds();
  memo.reset();
  costs.tear_down_seconds = run.seconds() - searched;
  return outcome;
}

template <class Strategy>
CountOutcome count(const MemoInfo& info, const AnyRules& any_rules, const SearchSetup& setup, Run& run) {
  return std::visit(
      [&]<class Rules>(const Rules& rules) {
        using Memo = typename Strategy::template Counts<Rules>;
        CountOutcome outcome = with_timed_memo<Memo>(info, rules, setup, run, [&](Memo& memo) {
          if constexpr (std::derived_from<Memo, search::BatchMemo<typename Rules::Key>>) {
            return search::count_in_batches(rules, memo, info, setup, run);
          } else {
            search::InBatches<Rules, Memo> batches(memo);
            return search::count_in_batches(rules, batches, info, setup, run);
          }
        });
        for (Tally& tally : outcome.tallies)
          tally.solutions = tally.solutions.divided_exactly(rules.goal_images());
        return outcome;
      },
      any_rules);
}

template <class Strategy>
PlainOutcome find_first(const MemoInfo& info, const AnyRules& any_rules, const SearchSetup& setup, Run& run) {
  return std::visit(
      [&]<class Rules>(const Rules& rules) {
        using Memo = typename Strategy::template Failures<Rules>;
        return with_timed_memo<Memo>(info, rules, setup, run, [&](Memo& memo) {
          return PlainSearch<Rules, Memo, Strategy::kInfo.remembers>(rules, memo, setup, run).find();
        });
      },
      any_rules);
}

template <class Rules, FailureMemo<Rules> Memo>
class ErasedFailures : public FailureSet<typename Rules::Key> {
 public:
  ErasedFailures(const Rules& rules, const MemoSetup& setup) : memo_(rules, setup) {}
  bool contains(typename Rules::Key key) override { return memo_.contains(key); }
  void insert(typename Rules::Key key) override { memo_.insert(key); }

 private:
  Memo memo_;
};

template <class Strategy>
AnyFailureSet failure_set(const MemoInfo& info, const AnyRules& any_rules, MemoSetup setup) {
  setup.name = info.name;
  return std::visit(
      [&]<class Rules>(const Rules& rules) -> AnyFailureSet {
        return std::make_unique<ErasedFailures<Rules, typename Strategy::template Failures<Rules>>>(rules,
                                                                                                    setup);
      },
      any_rules);
}

}  // namespace memo_detail

// Memos that differ only in how they are made can be one Strategy under several names, and share its code.
template <class Strategy>
MemoStrategy compile_strategy(const MemoInfo& info = Strategy::kInfo) {
  MemoStrategy compiled{info};
  if constexpr (requires { typename Strategy::template Counts<PegRules<u64>>; }) {
    compiled.count = std::bind_front(memo_detail::count<Strategy>, info);
    using Counts = typename Strategy::template Counts<PegRules<u64>>;
    compiled.count_prefetches = Prefetches<Counts, u64> || LooksUpInBulk<Counts, u64> ||
                                std::derived_from<Counts, search::BatchMemo<u64>>;
  }
  if constexpr (requires { typename Strategy::template Failures<PegRules<u64>>; }) {
    compiled.find_first = std::bind_front(memo_detail::find_first<Strategy>, info);
    compiled.failure_set = std::bind_front(memo_detail::failure_set<Strategy>, info);
    compiled.first_prefetches = Prefetches<typename Strategy::template Failures<PegRules<u64>>, u64>;
  }
  return compiled;
}

}  // namespace pegs
