// Every memo strategy, by name, with the searches compiled for it.
#pragma once

#include <memory>
#include <vector>

#include "enumerate/search/outcome.h"

namespace pegs {

// A strategy's `Failures` behind virtual calls, for the search that can be watched and for benchmarks.
template <class Key>
class FailureSet {
 public:
  virtual ~FailureSet() = default;
  virtual bool contains(Key key) = 0;
  virtual void insert(Key key) = 0;
};
using AnyFailureSet = std::variant<std::unique_ptr<FailureSet<u64>>, std::unique_ptr<FailureSet<u128>>,
                                   std::unique_ptr<FailureSet<FrogPosition>>>;

// A function is null where the strategy does not hold what it needs.
struct MemoStrategy {
  MemoInfo info;
  CountOutcome (*count)(const AnyRules&, const SearchSetup&, Run&) = nullptr;
  PlainOutcome (*find_first)(const AnyRules&, const SearchSetup&, Run&) = nullptr;
  AnyFailureSet (*failure_set)(const AnyRules&, const MemoSetup&) = nullptr;
};

const std::vector<MemoStrategy>& memo_strategies();

// Throws InputError, with the names that there are.
const MemoStrategy& memo_named(std::string_view name);

// The same, and throws if the memo holds no failures.
const MemoStrategy& failure_memo_named(std::string_view name);

}  // namespace pegs
