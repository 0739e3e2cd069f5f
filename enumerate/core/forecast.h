// Estimates the size of a job from its first levels, to refuse one that cannot finish and to time a long one.
//
// The ratio of one level to the last falls as a game goes on, and falls ever more slowly. Continuing its fall
// in a straight line therefore gives a low estimate, which is the safe side for a refusal. The likely
// estimate lets the ratio's logarithm fall in a straight line, and reach zero a little past the middle of the
// game.
#pragma once

#include <vector>

#include "engine/problem.h"

namespace pegs {

class Forecast {
 public:
  // `merged` is the number of images that one stored position stands for.
  Forecast(const LevelBounds& bounds, int merged, std::optional<int> depth);

  // Each level's number of stored positions, in turn from the start.
  void add_level(double positions) { sizes_.push_back(positions); }

  // Whether enough has been seen for the estimate to justify a refusal.
  bool settled() const { return sizes_.size() >= 4 && sizes_.back() >= kSettledFrom; }

  // Low estimates of the stored positions of the widest level, and of all levels.
  double widest() const;
  double total() const;

  // For a total that is known in another way, such as by sampling where levels grow unevenly.
  void take_total(double positions) { sampled_total_ = positions; }
  bool has_total() const { return sampled_total_.has_value(); }

  // Best estimates of the widest level and of the total, for messages and progress. docs/large-counts.md says
  // how near they come.
  double likely_widest() const;
  double likely_total() const;

  // A low estimate of the positions still to come, which can be used even before the forecast has settled.
  double early_to_come() const;

  // The fraction of the work that is done once the next level is `part` built.
  double fraction_done(double part) const;

  static constexpr double kSettledFrom = 50'000;

 private:
  std::vector<double> continued(double easing) const;
  std::vector<double> likely_sizes() const;

  std::vector<double> most_positions_;  // For each level, how many positions have its peg count and class.
  std::vector<double> sizes_;
  std::optional<double> sampled_total_;
  int game_length_;
};

}  // namespace pegs
