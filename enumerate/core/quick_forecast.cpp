#include "enumerate/core/quick_forecast.h"

#include "engine/rules.h"
#include "enumerate/core/feasibility.h"
#include "enumerate/core/flat_tables.h"

namespace pegs {
namespace {

template <SearchRules Rules, class Key = typename Rules::Key>
Forecast forecast_with(const Rules& rules, const Problem& problem, std::optional<int> depth, Run& run) {
  Forecast forecast(problem->level_bounds(), rules.symmetries(), depth);
  FlatSet<Key> level(run.budget());
  level.for_insert().insert(rules.canonical(rules.start()));
  std::array<Key, Rules::kMostChildren> children{};
  for (size_t total = 0, jumps = 0;; ++jumps) {
    run.check();
    total += level->size();
    double size = 0;  // A position that has fewer images than the rest counts for less.
    for (const Key& key : *level) size += 1.0 / rules.symmetries_fixing(key);
    forecast.add_level(size);
    if (forecast.settled()) break;
    if (level->empty() || static_cast<int>(jumps) == depth) {
      forecast.take_total(static_cast<double>(total));
      break;
    }
    FlatSet<Key> next(run.budget());
    next.grow(2 * level->size());
    for (const Key& key : *level) {
      for (const Key& child : std::span(children.data(), rules.children(key, children.data())))
        next.for_insert().insert(child);
    }
    level = std::move(next);
  }
  sample_total_if_uneven(problem, depth, rules.symmetries(), forecast, run);
  return forecast;
}

}  // namespace

Forecast quick_forecast(const Problem& problem, Merge merge, std::optional<int> depth, Run& run) {
  return std::visit([&](const auto& rules) { return forecast_with(rules, problem, depth, run); },
                    problem->rules(merge));
}

}  // namespace pegs
