// The plain search, one event at a time. It enters the same nodes as PlainSearch, but keeps its own stack, so
// that tracing does not slow the untraced search.
#include "enumerate/memo/registry.h"
#include "solve/solver.h"

namespace pegs {
namespace {

using Kind = SearchEvent::Kind;

template <SearchRules Rules>
class RulesStepper : public Stepper {
 public:
  using Key = typename Rules::Key;

  RulesStepper(Rules rules, const MemoStrategy& memo, const MemoSetup& setup)
      : rules_(std::move(rules)),
        failed_(std::get<std::unique_ptr<FailureSet<Key>>>(memo.failure_set(rules_, setup))) {
    enter(own_rules().start());
  }

  std::optional<SearchEvent> next() override {
    if (visits_.empty() || solved_) return std::nullopt;
    Visit& visit = visits_.back();
    if (std::exchange(visit.fresh, false)) {
      solved_ = own_rules().is_goal(visit.position);
      if (solved_ || visit.tried == jumps_.size()) return event(solved_ ? Kind::kSolved : Kind::kDeadEnd);
    }
    return visit.tried == jumps_.size() ? take_back() : try_next(visit);
  }

 private:
  // A position on the path. The untried jumps of the last one are `jumps_` from `tried` on.
  struct Visit {
    Key position;
    size_t first;
    size_t tried;
    bool fresh;
  };

  const Rules& own_rules() const { return std::get<Rules>(rules_); }

  SearchEvent event(Kind kind) const {
    return {kind, path_.empty() ? Jump() : path_.back(), static_cast<int>(path_.size())};
  }

  void enter(Key position) {
    visits_.push_back({position, jumps_.size(), jumps_.size(), true});
    own_rules().any_jump(position, [&](int jump) {
      jumps_.push_back(jump);
      return false;
    });
  }

  SearchEvent try_next(Visit& visit) {
    const int number = jumps_[visit.tried++];
    const Jump jump = own_rules().jump(visit.position, number);
    const Key child = own_rules().play(visit.position, number);
    if (failed_->contains(own_rules().canonical(child)))
      return {Kind::kMemoHit, jump, static_cast<int>(path_.size()) + 1};
    ++nodes_;
    path_.push_back(jump);
    enter(child);
    return event(Kind::kTry);
  }

  std::optional<SearchEvent> take_back() {
    const Visit visit = visits_.back();
    visits_.pop_back();
    if (visits_.empty()) return std::nullopt;
    jumps_.resize(visit.first);
    failed_->insert(own_rules().canonical(visit.position));
    const SearchEvent undone = event(Kind::kTakeBack);
    path_.pop_back();
    return undone;
  }

  AnyRules rules_;
  std::unique_ptr<FailureSet<Key>> failed_;
  std::vector<Visit> visits_;
  std::vector<int> jumps_;
};

}  // namespace

std::string_view event_name(Kind kind) {
  constexpr std::array<std::string_view, 5> kNames{"try", "dead end", "take back", "memo hit", "solved"};
  return kNames[static_cast<size_t>(kind)];
}

std::unique_ptr<Stepper> Stepper::make(const Problem& problem, const PlainOptions& options, Run& run) {
  const MemoSetup setup{run.budget(), options.cache_bytes.value_or(kDefaultCacheBytes)};
  return std::visit(
      [&]<class Rules>(Rules rules) -> std::unique_ptr<Stepper> {
        return std::make_unique<RulesStepper<Rules>>(
            std::move(rules), failure_memo_named(options.memo.value_or("none")), setup);
      },
      problem->rules(options.symmetry ? Merge::kFixingStartAndGoal : Merge::kNothing, options.order));
}

}  // namespace pegs
