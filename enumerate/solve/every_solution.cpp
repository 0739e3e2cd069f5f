#include "enumerate/solve/every_solution.h"

#include "engine/rules.h"
#include "enumerate/core/flat_tables.h"
#include "enumerate/solve/pagoda_guard.h"

namespace pegs {
namespace {

template <SearchRules Rules>
class SolutionWalk {
 public:
  using Key = typename Rules::Key;
  using Take = absl::FunctionRef<bool(std::span<const Jump>)>;

  SolutionWalk(const Rules& rules, NodeCounter nodes, Run& run, Take take)
      : rules_(rules), nodes_(nodes), run_(run), take_(take), failed_(BudgetAllocator<Key>(run.budget())) {}

  void walk(Key position) {
    if (rules_.is_goal(position)) {
      ++found_;
      stopped_ = !take_(path_);
      return;
    }
    rules_.any_jump(position, [&](int jump) {
      const Key child = rules_.play(position, jump);
      const Key key = rules_.canonical(child);
      if (is_lost(child) || failed_.contains(key)) return false;
      enter();
      const u64 found_before = found_;
      path_.push_back(rules_.jump(position, jump));
      walk(child);
      path_.pop_back();
      if (found_ == found_before) make_room(failed_).insert(key);
      return stopped_;
    });
  }

 private:
  static constexpr u64 kGuardedFrom = 1 << 16;  // A shorter search is over sooner than pagodas are found.

  void enter() {
    nodes_.add(1);
    if (++entered_ % 1024 == 0) run_.check();
    if constexpr (!std::is_same_v<Rules, FrogRules>) {
      if (entered_ == kGuardedFrom) guard_ = PagodaGuard(rules_.problem(), run_);
    }
  }

  bool is_lost(Key key) const {
    if constexpr (std::is_same_v<Rules, FrogRules>) {
      return rules_.problem().is_jammed(key);
    } else {
      return count_bits(key) < rules_.problem().goal_pegs() || !guard_.slack(Position(key));
    }
  }

  const Rules& rules_;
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
  std::visit([&]<class Rules>(
                 const Rules& rules) { SolutionWalk<Rules>(rules, nodes, run, take).walk(rules.start()); },
             rules_for(problem, Merge::kFixingStartAndGoal));
}

}  // namespace pegs
