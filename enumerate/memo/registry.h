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
  std::function<CountOutcome(const AnyRules&, const SearchSetup&, Run&)> count = {};
  std::function<PlainOutcome(const AnyRules&, const SearchSetup&, Run&)> find_first = {};
  std::function<AnyFailureSet(const AnyRules&, const MemoSetup&)> failure_set = {};
  bool count_prefetches = false, first_prefetches = false;  // Whether each can load keys early.
  bool added = false;                                       // It is a user's own.
};

const std::vector<MemoStrategy>& memo_strategies();
std::vector<std::string> memo_names();

// For a program that brings its own, before it starts any job. Throws InputError if the name cannot be used.
void add_memo_strategy(MemoStrategy strategy);

// Throws InputError, with the names that there are.
const MemoStrategy& memo_named(std::string_view name);

// The same, and throws if the memo holds no failures.
const MemoStrategy& failure_memo_named(std::string_view name);

}  // namespace pegs
