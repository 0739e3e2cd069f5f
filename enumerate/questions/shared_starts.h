// Which starts can be counted in one sweep, and where each then finds its own figures.
//
// Single vacancies of one position class reach nearly the same positions. A start of another class may still
// have an image in this one, and an image has the same games.
#pragma once

#include <optional>
#include <span>

#include "engine/problem.h"
#include "enumerate/sweep/level_sums.h"

namespace pegs {

class SharedStarts {
 public:
  // Empty unless each problem has one vacancy and a goal of one peg, and all of them fit into one class.
  static std::optional<SharedStarts> of(std::span<const Problem> problems);

  // The first start, without its goal. Its symmetries under kMerge are those of the sweep.
  const PegProblem& problem() const { return problem_; }
  static constexpr Merge kMerge = Merge::kFixingClassAndGoal;

  // The starts that each value has a count for: their images in the sweep's class, with the images of those.
  const std::vector<Position>& starts() const { return starts_; }

  // One of the problems, by its place among them.
  struct Member {
    Symmetry into_class;
    int start_index;
    std::vector<int> images;  // The indexes in `starts` of it and its images.
    int symmetries;           // Those that fix it.

    // The sums that a sweep from this start alone would have had.
    LevelSums own_sums(const LevelSums& all) const;
  };
  const Member& member(size_t place) const { return members_[place]; }

 private:
  explicit SharedStarts(PegProblem problem) : problem_(std::move(problem)) {}

  PegProblem problem_;
  std::vector<Position> starts_;
  std::vector<Member> members_;
};

}  // namespace pegs
