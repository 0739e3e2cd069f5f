// Estimates the size of a job from its first levels, to refuse one that cannot finish and to time a long one.
//
// The ratio of one level to the last falls as a game goes on, and falls ever more slowly. Continuing its fall
// in a straight line therefore gives a low estimate, which is the safe side for a refusal. The likely
// estimate lets the ratio's logarithm fall in a straight line, and reach zero a little past the middle of the
// game.
#pragma once

#include <vector>

#include "engine/problem.h"
#include "enumerate/core/run.h"

namespace pegs {

class Forecast {
 public:
  // `merged` is the number of images that one stored position stands for.
  Forecast(const LevelBounds& bounds, int merged, std::optional<int> depth);

  // Each level's number of stored positions, in turn from the start.
  void add_level(double positions) { sizes_.push_back(positions); }

  // Whether enough has been seen for the estimate to justify a refusal.
  bool is_reliable() const { return sizes_.size() >= 4 && sizes_.back() >= 50'000; }

  // Low estimates of the stored positions of the widest level, and of all levels.
  double widest() const;
  double total() const;

  // For a total that is known in another way.
  void take_total(double positions) { sampled_total_ = positions; }

  // Takes the total from `estimate_tree` where the first levels do not predict the rest, as with frogs. Their
  // games seldom reach a position twice, so they have about as many positions as nodes. Returns whether it
  // did so now, which is once, when the forecast has become reliable.
  bool sample_if_uneven(const Problem& problem, const Run& run);

  // Best estimates of the widest level and of the total, for messages and progress. docs/large-counts.md says
  // how near they come.
  double likely_widest() const;
  double likely_total() const;

  // A low estimate of the positions still to come, which can be used even before the forecast is reliable.
  double early_to_come() const;

  // The fraction of the work that is done once the next level is that far built.
  double fraction_done(double of_next_level) const;

 private:
  std::vector<double> continued(double easing) const;
  std::vector<double> likely_sizes() const;

  std::vector<double> most_positions_;  // For each level, how many positions have its peg count and class.
  std::vector<double> sizes_;
  std::optional<double> sampled_total_;
  int game_length_;
  int merged_;
  std::optional<int> depth_;
};

// A forecast for a job that has not begun. It lists the first levels, which takes some milliseconds.
Forecast quick_forecast(const Problem& problem, Merge merge, std::optional<int> depth, Run& run);

// A job is refused if it would take more seconds than this, at a speed that is generous.
inline constexpr double kLongestJob = 30 * 24 * 3600;

// Throws LimitReached if hashing the forecast's positions would take that long.
void require_feasible_time(const Problem& problem, const Forecast& forecast, const Run& run);

// Estimates how many positions a search with no memo enters, by following a random sample of them.
double estimate_tree(const Problem& problem, std::optional<int> depth, const Run& run);

}  // namespace pegs
