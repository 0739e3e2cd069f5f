#include "enumerate/solve/every_solution.h"

#include "engine/rules.h"
#include "enumerate/core/flat_tables.h"
#include "enumerate/pagoda/guard.h"

namespace pegs {
namespace {

template <SearchRules Rules>
class SolutionWalk {
 public:
  using Key = typename Rules::Key;
  using Take = absl::FunctionRef<bool(std::span<const Jump>)>;

  SolutionWalk(const Rules& rules, const PegProblem* pegs, NodeCounter nodes, Run& run, Take take)
      : rules_(rules), pegs_(pegs), nodes_(nodes), run_(run), take_(take), failed_(run.budget()) {}

  void walk(Key position) {
    if (rules_.is_goal(position)) {
      ++found_;
      stopped_ = !take_(path_);
      return;
    }
    rules_.any_jump(position, [&](int jump) {
      const Key child = rules_.play(position, jump);
      const Key key = rules_.canonical(child);
      if (is_lost(child) || failed_->contains(key)) return false;
      enter();
      const u64 found_before = found_;
      path_.push_back(rules_.jump(position, jump));
      walk(child);
      path_.pop_back();
      if (found_ == found_before) failed_.with_room().insert(key);
      return stopped_;
    });
  }

 private:
  static constexpr u64 kGuardedFrom = 1 << 16;  // A shorter search is over sooner than pagodas are found.

  void enter() {
    nodes_.add(1);
    if (++entered_ % 1024 == 0) run_.check();
    if (entered_ == kGuardedFrom && pegs_ != nullptr) guard_ = PagodaGuard(*pegs_, run_);
  }

  bool is_lost(Key key) const { return rules_.is_lost(key) || !guard_.slack(Rules::bits_of(key)); }

  const Rules& rules_;
  const PegProblem* pegs_;  // Null where pagoda functions do not apply.
  NodeCounter nodes_;
  Run& run_;
  Take take_;
  FlatSet<Key> failed_;
  PagodaGuard guard_;
  std::vector<Jump> path_;
  u64 entered_ = 0;
  u64 found_ = 0;
  bool stopped_ = false;
};

}  // namespace

void walk_solutions(const Problem& problem, NodeCounter nodes, Run& run,
                    absl::FunctionRef<bool(std::span<const Jump>)> take) {
  std::visit(
      [&]<class Rules>(const Rules& rules) {
        SolutionWalk<Rules>(rules, problem->as_pegs(), nodes, run, take).walk(rules.start());
      },
      problem->rules(Merge::kFixingStartAndGoal));
}

}  // namespace pegs
