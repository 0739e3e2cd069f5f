// The verdict as an instrument: on seeded samples, twins must tie and a known handicap must be found.
#include <gmock/gmock.h>

#include <random>

#include "library/profile/ranking.h"
#include "library/profile/report.h"
#include "words/text.h"

namespace pegs::library {
namespace {

using testing::HasSubstr;
using testing::Not;

// Both runs of a round share a slow spell, and each has noise of its own. A busy machine adds long pauses.
Experiment race(unsigned seed, double extra_in_stores, bool busy) {
  std::mt19937 random(seed);
  const auto fraction = [&] {
    return static_cast<double>(random()) / static_cast<double>(std::mt19937::max());
  };
  Experiment experiment{.workload = Workload::kCount,
                        .trials = {{"hash", "hash", "hash"}, {"hash #2", "hash #2", "hash"}}};
  for (int round = 0; round < 7; ++round) {
    const double spell = 1 + 0.5 * fraction();
    for (Trial& trial : experiment.trials) {
      const double extra = &trial == experiment.trials.data() ? 0 : extra_in_stores;
      const double working = (1 + extra) * spell * (1 + 0.15 * fraction());
      const double wall = working * (busy ? 1.6 + 0.5 * fraction() : 1);
      trial.samples.push_back(
          {.costs = {.search_seconds = wall, .processor_seconds = working, .nodes = 1000}});
      trial.time_split =
          TimeSplit{0, 0, 0.5 / (1 + extra), (0.2 + extra) / (1 + extra), 0, 0.3 / (1 + extra)};
    }
  }
  rank(experiment);
  return experiment;
}

std::string verdict_text(const Experiment& experiment) { return joined(verdict(experiment), "\n"); }

TEST(Verdict, TwinsTie) {
  for (const bool busy : {false, true}) {
    int winners = 0;
    for (unsigned seed = 0; seed < 100; ++seed) {
      const std::string text = verdict_text(race(seed, 0, busy));
      winners += text.find(" won") != std::string::npos ? 1 : 0;
      EXPECT_NE(text.find(" won") == std::string::npos, text.find(" tie") == std::string::npos) << text;
      EXPECT_EQ(text.find("the machine was busy") != std::string::npos, busy) << text;
    }
    EXPECT_LE(winners, 8);
  }
}

TEST(Verdict, FindsAHandicapAndItsPlace) {
  for (const bool busy : {false, true}) {
    int found = 0;
    for (unsigned seed = 0; seed < 20; ++seed) {
      const std::string text = verdict_text(race(seed, 0.5, busy));
      found +=
          testing::Value(text, testing::AllOf(HasSubstr("hash won"), HasSubstr("lost its time in stores")))
              ? 1
              : 0;
    }
    EXPECT_GE(found, 18);
  }
}

// tests/scripts/test_results.py holds scripts/bench to the same figures.
TEST(Verdict, TheIntervalIsStudentsOnTheRoundsRatios) {
  const Ratio ratio = ratio_of(std::array{2.0, 4.4, 3.6}, std::array{1.0, 2.0, 2.0});
  EXPECT_NEAR(ratio.estimate, 1.99331, 1e-5);
  EXPECT_NEAR(ratio.interval.value().first, 1.3313, 1e-3);
  EXPECT_NEAR(ratio.interval.value().second, 2.9845, 1e-3);
  EXPECT_FALSE(ratio_of(std::array{9.0}, std::array{1.0}).interval);
}

TEST(Verdict, GivesTheLessonFirstAndNoCauseForATie) {
  Experiment experiment = race(1, 0, false);
  experiment.nodes_without_memo = 7'667'769;
  experiment.nodes_with_memo = 10'844;
  EXPECT_THAT(verdict(experiment).front(), HasSubstr("7,667,769 nodes without a memo, 10,844 with one"));
  EXPECT_THAT(verdict_text(experiment), testing::AllOf(HasSubstr("which is a tie"), Not(HasSubstr("lost"))));
}

}  // namespace
}  // namespace pegs::library
