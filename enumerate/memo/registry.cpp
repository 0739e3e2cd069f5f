#include "enumerate/memo/registry.h"

#include "engine/errors.h"

namespace pegs {

#define PEGS_MEMO(function) MemoStrategy function();
#include "enumerate/memo/registry.inc"
#undef PEGS_MEMO

namespace {

std::vector<MemoStrategy>& registered() {
  static std::vector<MemoStrategy> all{
#define PEGS_MEMO(function) function(),
#include "enumerate/memo/registry.inc"  // NOLINT(readability-duplicate-include)
#undef PEGS_MEMO
  };
  return all;
}

}  // namespace

const std::vector<MemoStrategy>& memo_strategies() { return registered(); }

std::vector<std::string> memo_names() {
  return strings_of(registered(), [](const MemoStrategy& memo) { return memo.info.name; });
}

void add_memo_strategy(MemoStrategy strategy) {
  const std::string_view name = strategy.info.name;
  if (name.empty() || name.find(',') != std::string_view::npos)
    throw InputError("a memo needs a name without commas, not " + in_quotes(name));
  const auto same = [&](const MemoStrategy& other) { return other.info.name == name; };
  if (name == "sweep" || std::ranges::any_of(registered(), same))
    throw InputError("the name " + in_quotes(name) + " is taken; give your memo another");
  strategy.added = true;
  registered().push_back(std::move(strategy));
}

const MemoStrategy& memo_named(std::string_view name) {
  for (const MemoStrategy& strategy : memo_strategies()) {
    if (strategy.info.name == name) return strategy;
  }
  throw InputError("there is no memo " + in_quotes(name) + "; " + suggest_or_list(name, memo_names()));
}

const MemoStrategy& failure_memo_named(std::string_view name) {
  const MemoStrategy& memo = memo_named(name);
  if (memo.find_first == nullptr)
    throw InputError("the memo " + in_quotes(name) + " holds counts, not failures");
  return memo;
}

}  // namespace pegs
