// Lists solutions depth first. A memo of failed positions keeps the time between two solutions short, and
// once many have failed, a table from the sweep leaves only winning positions to walk.
#include "engine/rules.h"
#include "enumerate/core/flat_tables.h"
#include "enumerate/pagoda/pagodas.h"
#include "solve/searches.h"

namespace pegs {
namespace {

template <SearchRules Rules>
class SolutionWalk {
 public:
  using Key = typename Rules::Key;
  using Take = absl::FunctionRef<bool(std::span<const Jump>)>;

  SolutionWalk(const Rules& rules, const Problem& problem, NodeCounter nodes, Run& run, Take take)
      : rules_(rules),
        problem_(problem),
        fallback_(problem, run),
        nodes_(nodes),
        run_(run),
        take_(take),
        wins_(run.budget()) {}

  void walk(Key position) {
    if (rules_.is_goal(position)) {
      ++found_;
      stopped_ = !take_(path_);
      return;
    }
    rules_.any_jump(position, [&](int jump) {
      const Key child = rules_.play(position, jump);
      const Key key = rules_.canonical(child);
      const auto known = wins_->find(key);
      const bool is_new = known == wins_->end();
      if (is_new ? is_lost(child) : known->second == 0) return false;
      enter();
      const u64 found_before = found_;
      path_.push_back(rules_.jump(position, jump));
      walk(child);
      path_.pop_back();
      if (is_new) remember(key, found_ > found_before);
      return stopped_;
    });
  }

 private:
  static constexpr u64 kPagodasFrom = 1 << 16;  // A shorter search takes less time than finding pagodas.
  static constexpr u64 kFailuresInANode = 8;    // A node of the beam costs as much as this many.

  void enter() {
    nodes_.add(1);
    if (++entered_ % 1024 == 0) run_.check();
  }

  void remember(Key key, bool wins) {
    wins_.for_insert().emplace(key, wins);
    if (wins || problem_->as_pegs() == nullptr) return;
    if (++failures_ == kPagodasFrom) pagodas_ = PagodaFilter(*problem_->as_pegs(), run_);
    if (!nodes_.limited() && fallback_.is_due(failures_ / kFailuresInANode)) table_ = fallback_.table();
  }

  // For a child of the present position.
  bool is_lost(Key key) {
    if (rules_.is_lost(key) || pagodas_.rules_out(Rules::bits_of(key).bits())) return true;
    const int jumps = problem_->jumps_to_goal() - static_cast<int>(path_.size()) - 1;
    if (!table_ || !table_->solutions_from(Rules::bits_of(key), jumps).is_zero()) return false;
    wins_.for_insert().emplace(rules_.canonical(key), false);
    return true;
  }

  const Rules& rules_;
  const Problem& problem_;
  SweepFallback fallback_;
  NodeCounter nodes_;
  Run& run_;
  Take take_;
  FlatMap<Key, u8> wins_;  // One if the position has a solution.
  std::unique_ptr<SolutionTable> table_;
  PagodaFilter pagodas_;
  std::vector<Jump> path_;
  u64 entered_ = 0;
  u64 failures_ = 0;
  u64 found_ = 0;
  bool stopped_ = false;
};

}  // namespace

void walk_solutions(const Problem& problem, NodeCounter nodes, Run& run,
                    absl::FunctionRef<bool(std::span<const Jump>)> take) {
  std::visit(
      [&]<class Rules>(const Rules& rules) {
        SolutionWalk<Rules>(rules, problem, nodes, run, take).walk(rules.start());
      },
      problem->rules(Merge::kFixingStartAndGoal));
}

}  // namespace pegs
