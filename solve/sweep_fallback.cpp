// When a search is failing, a sweep may settle the question far sooner: a position costs it a hundredth as
// much.
//
// But a sweep cannot stop early, and may not fit. So it is tried once, when the search has spent a fair part
// of what the sweep would. That goes by nodes and not by the clock, so the same job always gets the same
// answer.
#include <limits>

#include "enumerate/core/forecast.h"
#include "solve/searches.h"

namespace pegs {
namespace {

constexpr u64 kLeastNodes = 20'000;  // A shorter search takes less time than a forecast.
constexpr double kPositionsForANode = 2000;
constexpr double kNever = std::numeric_limits<double>::infinity();

template <class Work>
auto unless_too_large(const Run& run, Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const LimitReached&) {
    run.check();
    return {};
  }
}

}  // namespace

bool SweepFallback::is_due(u64 nodes) {
  if (nodes < kLeastNodes || problem_->as_pegs() == nullptr) return false;
  if (!due_at_) {
    due_at_ = unless_too_large(run_, [&]() -> std::optional<double> {
                if (!blocks::may_fit_blocks(problem_->board(), {})) return std::nullopt;
                return quick_forecast(problem_, Merge::kFixingStart, std::nullopt, run_).likely_total() /
                       kPositionsForANode;
              }).value_or(kNever);
  }
  if (static_cast<double>(nodes) < *due_at_) return false;
  due_at_ = kNever;
  return true;
}

std::optional<CountResult> SweepFallback::count(Question question) {
  return unless_too_large(run_, [&] { return std::optional(Counter(run_).count(problem_, {question})); });
}

std::unique_ptr<SolutionTable> SweepFallback::table() {
  return unless_too_large(run_, [&] { return std::make_unique<SolutionTable>(problem_, run_); });
}

}  // namespace pegs
