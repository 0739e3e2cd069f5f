#include "enumerate/solve/hand_over.h"

#include <limits>

namespace pegs {
namespace {

constexpr u64 kLeastNodes = 20'000;  // A shorter search is over sooner than a forecast is made.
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

bool HandOver::is_due(u64 nodes) {
  if (nodes < kLeastNodes || problem_->as_pegs() == nullptr) return false;
  if (!due_at_) {
    due_at_ =
        unless_too_large(run_, [&]() -> std::optional<double> {
          if (!blocks::may_fit_blocks(problem_->board(), {})) return std::nullopt;
          return probe(problem_, Merge::kFixingStart, std::nullopt, run_).likely_total() / kPositionsForANode;
        }).value_or(kNever);
  }
  if (static_cast<double>(nodes) < *due_at_) return false;
  due_at_ = kNever;
  return true;
}

std::optional<CountResult> HandOver::count(Question question) {
  return unless_too_large(run_, [&] { return std::optional(Counter(run_).count(problem_, {question})); });
}

std::unique_ptr<SolutionTable> HandOver::table() {
  return unless_too_large(run_, [&] { return std::make_unique<SolutionTable>(problem_, run_); });
}

}  // namespace pegs
