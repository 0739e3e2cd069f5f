#include "enumerate/blocks/meet.h"

#include "enumerate/blocks/complement_sieve.h"
#include "enumerate/blocks/front.h"
#include "enumerate/blocks/pagoda_sieve.h"

namespace pegs::blocks {
namespace {

// The two sweeps, advanced until one jump lies between them.
class Meeting {
 public:
  Meeting(const PegProblem& problem, const std::vector<Position>& goals, Sweeper& sweeper, Cells cells)
      : jumps_(problem.start.size() - problem.goal_pegs()) {
    Front::Options options{.cells = cells, .depth = (jumps_ + 1) / 2, .keep_levels = cells == Cells::kMarks};
    options.stage = "sweep to the middle";
    options.disk_would_help = cells == Cells::kCounts;
    const auto set_out = [&](const std::vector<Position>& seeds, const std::vector<Position>& targets) {
      options.sieve =
          sieves_.emplace_back(PagodaSieve::find(sweeper.plan(), seeds, targets, sweeper.run())).get();
      return Front(sweeper, problem, seeds, options);
    };
    forward_.emplace(set_out({problem.start}, goals));
    std::vector<Position> complements = goals;
    for (Position& goal : complements) goal = goal ^ problem.board.full();
    if (complements != std::vector{problem.start})
      backward_.emplace(set_out(complements, {problem.start ^ problem.board.full()}));
  }

  int jumps() const { return jumps_; }
  bool one_sweep() const { return !backward_; }
  Front& forward() { return *forward_; }
  Front& backward() { return backward_ ? *backward_ : *forward_; }

  // With one sweep, stops halfway, rounded down.
  void approach() {
    if (one_sweep()) {
      while (forward().depth() < jumps_ / 2) forward().advance();
      return;
    }
    while (forward().depth() + backward().depth() < jumps_ - 1) {
      const bool smaller = forward().level().sums.positions <= backward().level().sums.positions;
      (smaller ? forward() : backward()).advance();
    }
  }

  // The winning positions of the level at which the sweeps meet, with their counts from the start.
  const SweptLevel& meet(const ComplementSieve& from_goal) {
    if (!one_sweep() || jumps_ % 2 == 1) forward().advance(&from_goal);
    return forward().level();
  }

 private:
  int jumps_;
  std::vector<std::unique_ptr<PagodaSieve>> sieves_;
  std::optional<Front> forward_;
  std::optional<Front> backward_;
};

// Follows winning positions back along the levels that `front` came by, and records the sums of each.
// `level` must hold the complements of the winning positions one jump past the front's latest level.
void retrace(Sweeper& sweeper, const SweptLevel& level, Front& front, std::vector<LevelSums>& by_depth) {
  by_depth.resize(front.depth() + 1);
  std::optional<SweptLevel> winning;
  for (; front.depth() >= 0; front.retreat()) {
    const ComplementSieve reached(sweeper, front.level());
    winning = sweeper.advance(winning ? *winning : level, &reached, [](double) {});
    by_depth[front.depth()] = winning->sums;
  }
}

}  // namespace

Count count_solutions(const PegProblem& problem, Sweeper& sweeper) {
  std::vector<Position> goals = problem.possible_goals();
  if (goals.empty()) return 0;
  if (goals.front() == problem.start) return 1;
  // A goal that the symmetries move is counted with its images, which have as many solutions each.
  if (problem.goal) goals = orbit(sweeper.plan().group(), *problem.goal);
  Meeting meeting(problem, goals, sweeper, Cells::kCounts);
  meeting.approach();
  const ComplementSieve from_goal(sweeper, meeting.backward().level());
  return sweeper.dot(meeting.meet(from_goal), from_goal.wanted())
      .divided_exactly(problem.goal ? goals.size() : 1);
}

std::vector<LevelSums> find_winning(const PegProblem& problem, Sweeper& sweeper) {
  const std::vector<Position> goals = problem.possible_goals();
  if (goals.empty()) return {};
  if (goals.front() == problem.start) return {sweeper.seed(goals, Cells::kMarks).sums};
  Meeting meeting(problem, goals, sweeper, Cells::kMarks);
  meeting.approach();
  Front& forward = meeting.forward();
  Front& backward = meeting.backward();
  if (meeting.one_sweep() && meeting.jumps() % 2 == 0) {
    // Both ends stand on the middle level. Step one back, to make that level again through the sieve.
    const ComplementSieve from_goal(sweeper, backward.level());
    forward.retreat();
    forward.advance(&from_goal);
  } else {
    meeting.meet(ComplementSieve(sweeper, backward.level()));
  }
  const SweptLevel middle = sweeper.complement(forward.level());
  std::vector<LevelSums> levels;
  forward.retreat();
  retrace(sweeper, middle, forward, levels);
  levels.push_back(middle.sums);

  std::vector<LevelSums> from_goal(levels.begin(), levels.end());
  if (!meeting.one_sweep()) {
    backward.retreat();
    retrace(sweeper, sweeper.complement(middle), backward, from_goal);
  }
  while (std::ssize(levels) <= meeting.jumps()) levels.push_back(from_goal[meeting.jumps() - levels.size()]);
  return levels;
}

}  // namespace pegs::blocks
