// The race as an instrument. The real runner and statistics get seeded, simulated times whose truth is known.
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <random>
#include <set>

#include "bench/profile/experiment.h"
#include "bench/profile/report.h"
#include "engine/messages/messages.h"

namespace pegs::command {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// The sweep and the memos "m0", "m1" and so on, with the time limit of a whole count.
struct SimulatedRace {
  std::vector<double> seconds;  // The truth. Whatever a memo takes beyond one second is in its stores.
  double noise = 0.05;
  bool pauses = false;  // Whether one run in ten is held up.
  std::optional<int> repeat = {};
  double time_limit = 120;
  std::function<void(const Trial&, Purpose, Sample&)> alter = [](const Trial&, Purpose, Sample&) {};

  Experiment run(unsigned seed) const {
    std::mt19937 random(seed);
    const auto fraction = [&] { return (static_cast<double>(random()) + 1) / 0x1p32; };
    const auto normal = [&] {
      const double radius = std::sqrt(-2 * std::log(fraction()));
      return radius * std::cos(2 * std::numbers::pi * fraction());
    };
    double drift = 0;  // The machine's speed wanders from run to run.
    const auto sampler = [&](const Problem&, const Experiment&, const Trial& trial, const Resources&,
                             Purpose purpose, RequestContext&) {
      const double truth = trial.is_sweep() ? 0.1 : seconds[std::stoul(trial.label.substr(1))];
      drift = 0.95 * drift + noise / 5 * normal();
      const double working = truth * std::exp(drift + noise * normal());
      const double wall = working * (pauses && fraction() < 0.1 ? 1 + fraction() : 1);
      Sample sample{.answer = "7 games", .tree_nodes = "7667769", .elapsed_seconds = wall};
      sample.costs = {.search_seconds = wall,
                      .processor_seconds = working,
                      .nodes = 10'844,
                      .look_up_seconds = wall / truth / 2,
                      .store_seconds = wall * (1 - 0.8 / truth)};
      alter(trial, purpose, sample);
      return sample;
    };
    Experiment experiment{.workload = Workload::kCount, .trials = {{"sweep", "sweep", "sweep"}}};
    for (size_t memo = 0; memo < seconds.size(); ++memo) {
      const std::string name = "m" + std::to_string(memo);
      experiment.trials.push_back({name, name, "hash"});
    }
    const Request request;
    const Client client;
    RequestContext context(request, client);
    static const Problem kProblem = load_job({.board = "triangle"}, context).positions[0];
    run_experiment(kProblem, experiment, repeat, {.time_limit = time_limit}, context, sampler);
    return experiment;
  }

  int races_with(const std::function<bool(const Experiment&)>& outcome, unsigned races = 100) const {
    int found = 0;
    for (unsigned seed = 0; seed < races; ++seed) found += outcome(run(seed)) ? 1 : 0;
    return found;
  }
};

std::function<bool(const Experiment&)> any(Standing standing) {
  return [=](const Experiment& experiment) {
    return std::ranges::any_of(experiment.finishers(), [&](const Trial* trial) {
      return trial->ratio_to_best->standing == standing;
    });
  };
}

std::string text_of(const Experiment& experiment) { return joined(verdict(experiment), "\n"); }

TEST(Race, IdenticalMemosSeldomHaveALoser) {
  for (const size_t memos : {2, 9}) {
    for (const SimulatedRace& race :
         {SimulatedRace{std::vector(memos, 1.0), 0.05},
          {std::vector(memos, 1.0), 0.2, true},
          {std::vector(memos, 1.0), 0.6, true},
          {.seconds = std::vector(memos, 1.0), .noise = 0.2, .repeat = 7},
          {.seconds = std::vector(memos, 1.0), .noise = 0.2, .time_limit = 600}}) {
      const unsigned races = memos == 2 ? 1000 : 100;
      const int losers = race.races_with(any(Standing::kSlower), races);
      std::cout << memos << " memos: a false loser in " << losers << " of " << races << " races\n";
      EXPECT_LE(losers, races / 20);
    }
  }
}

TEST(Race, SteadyTwinsTieAndNoisyOnesAreUndecided) {
  EXPECT_GE((SimulatedRace{{1, 1}, 0.03}.races_with(any(Standing::kTied))), 95);
  EXPECT_EQ((SimulatedRace{.seconds = {1, 1}, .noise = 0.3, .repeat = 3}.races_with(any(Standing::kTied))),
            0);
}

TEST(Race, FindsAMemoSlowedByHalfWithItsSizeAndItsPlace) {
  for (const bool pauses : {false, true}) {
    const int found = SimulatedRace{{1, 1.5}, 0.08, pauses}.races_with([](const Experiment& experiment) {
      const auto [low, high] = experiment.trials[2].ratio_to_best->interval.value();
      return low < 1.5 && high > 1.5 &&
             testing::Value(summary(experiment), ElementsAre(HasSubstr("m0 won"), HasSubstr("m1 took"),
                                                             "m1 lost most in stores."));
    });
    std::cout << "found in " << found << " of 100 races\n";
    EXPECT_GE(found, 95);
  }
}

TEST(Race, SpendsNoMoreOnAPlainLoserAndKeepsToItsTime) {
  const Experiment experiment = SimulatedRace{.seconds = {1, 1, 100}, .noise = 0.1, .time_limit = 40}.run(1);
  EXPECT_EQ(experiment.trials[3].samples.size(), 3U);
  EXPECT_EQ(experiment.trials[3].ratio_to_best->standing, Standing::kSlower);
  EXPECT_EQ(experiment.trials[1].samples.size(), 10U);  // The next look would pass 20 s.
  EXPECT_THAT(
      text_of(experiment),
      AllOf(testing::ContainsRegex("do not decide .*about [0-9]+ more runs would"), Not(HasSubstr("tied"))));
}

TEST(Race, ThreeNoisyRunsDecideAGapOfFiftyfold) {
  const SimulatedRace race{.seconds = {1, 50, 50, 50, 50, 50, 50, 50, 50}, .noise = 0.2, .time_limit = 100};
  EXPECT_EQ(race.races_with(any(Standing::kUndecided)), 0);
}

TEST(Race, TheRatioIsThatOfTheTimesShown) {
  for (unsigned seed = 0; seed < 50; ++seed) {
    const Experiment experiment = SimulatedRace{{1, 1.02, 1.3, 4}, 0.2, true}.run(seed);
    const Trial& best = *experiment.finishers().front();
    EXPECT_EQ(best.ratio_to_best->standing, Standing::kBest);
    for (const Trial* trial : experiment.finishers()) {
      const Ratio& ratio = *trial->ratio_to_best;
      EXPECT_DOUBLE_EQ(ratio.estimate, trial->seconds() / best.seconds());
      EXPECT_THAT(ratio.estimate, AllOf(testing::Ge(1), testing::Ge(ratio.interval->first),
                                        testing::Le(ratio.interval->second)));
    }
  }
}

TEST(Race, EveryMemoComesToFollowEveryOther) {
  std::set<std::pair<std::string, std::string>> neighbours;
  SimulatedRace race{.seconds = {1, 1, 1, 1}, .repeat = 40};
  race.alter = [&, last = std::string()](const Trial& trial, Purpose purpose, Sample&) mutable {
    if (purpose == Purpose::kTime && !last.empty() && last != trial.label)
      neighbours.emplace(last, trial.label);
    last = trial.label;
  };
  race.run(1);
  EXPECT_EQ(neighbours.size(), 5U * 4);
}

Experiment race_of(std::vector<std::vector<double>> times) {
  SimulatedRace race{.seconds = std::vector(times.size(), 1.0), .repeat = times[0].size()};
  race.alter = [&](const Trial& trial, Purpose, Sample& sample) {
    if (trial.samples.size() < times[0].size() && !trial.is_sweep())
      sample.costs.search_seconds = times[trial.label[1] - '0'][trial.samples.size()];
  };
  return race.run(1);
}

// With two degrees of freedom, Student's quantile for the tail p is (1 - 2p) / sqrt(2p(1 - p)): 4.8487 for
// 2%.
TEST(Verdict, TheIntervalIsStudentsOnTheRoundsRatios) {
  const Ratio ratio = race_of({{1, 2, 2}, {2, 4.4, 3.6}}).trials[2].ratio_to_best.value();
  EXPECT_NEAR(ratio.estimate, 1.99331, 1e-5);
  EXPECT_NEAR(ratio.interval.value().first, 1.5050, 1e-3);
  EXPECT_NEAR(ratio.interval.value().second, 2.6400, 1e-3);
  EXPECT_THAT(text_of(race_of({{1}, {9}})), HasSubstr("one run cannot tell"));
}

TEST(Verdict, TooFewRunsAreNotATieAndEachMemoHasItsOwnTime) {
  const Experiment experiment =
      race_of({{9.3972, 7.105, 7.2202}, {6.105, 5.7794, 6.3516}, {3.5964, 3.7625, 3.9261}});
  EXPECT_EQ(experiment.trials[1].ratio_to_best->standing, Standing::kUndecided);
  EXPECT_THAT(summary(experiment).front(),
              "m2 took the least time, 3.76 s. These runs do not decide its race with m0 (7.84 s); about 1 "
              "more run would.");
  EXPECT_THAT(text_of(experiment), HasSubstr("7,667,769 nodes without a memo, 10,844 with one"));
}

TEST(Verdict, ALongCountIsExplainedByATimedRunAndVeryLongRoundsAreTwo) {
  for (const auto& [seconds, runs] : {std::pair{10.0, 3U}, {40.0, 2U}}) {
    size_t made = 0;
    SimulatedRace race{.seconds = {seconds, 100 * seconds / 90}, .noise = 0.001, .time_limit = 20};
    race.alter = [&](const Trial& trial, Purpose, Sample&) { made += trial.label == "m0" ? 1 : 0; };
    const Experiment experiment = race.run(1);
    EXPECT_EQ(experiment.trials[1].samples.size(), runs);
    EXPECT_EQ(made, runs);
    EXPECT_TRUE(experiment.trials[1].untimed);
  }
}

TEST(Verdict, NamesZeroingWhetherItLostOrStoppedTheRun) {
  SimulatedRace race{.seconds = {1, 1, 1}, .noise = 0.01, .time_limit = 20};
  race.alter = [](const Trial& trial, Purpose, Sample& sample) {
    if (trial.label != "m1" && trial.label != "m2") return;
    sample.costs.set_up_seconds = trial.label == "m1" ? 5 : 25;
    sample.zeroing = {u64{1} << 30, 0.99 * sample.costs.set_up_seconds};
    sample.out_of_time = trial.label == "m2";
    if (sample.out_of_time) sample.stopped = "the time limit of 20 s was reached";
  };
  const Experiment experiment = race.run(1);
  EXPECT_THAT(text_of(experiment),
              AllOf(HasSubstr("m1 lost most in set-up, zeroing 1.0 GiB."),
                    HasSubstr("m2 was stopped in its set-up, which took 25 s, zeroing 1.0 GiB.")));
  EXPECT_FALSE(experiment.trials[3].unfinished.value().estimate);
}

// Both are stopped halfway through their nodes. At the first one's rate, it would have ended within the
// limit.
TEST(Verdict, AnEstimateIsNeverWithinTheLimitThatWasReached) {
  SimulatedRace race{.seconds = {1, 1, 1}, .time_limit = 20};
  race.alter = [](const Trial& trial, Purpose, Sample& sample) {
    if (trial.label != "m1" && trial.label != "m2") return;
    sample.costs = {.search_seconds = trial.label == "m1" ? 9.0 : 20.0, .nodes = 10'844 / 2};
    sample.out_of_time = true;
    sample.stopped = "the time limit of 20 s was reached";
  };
  const Experiment experiment = race.run(1);
  EXPECT_EQ(experiment.trials[2].unfinished.value().estimate, std::nullopt);
  EXPECT_EQ(experiment.trials[3].unfinished.value().estimate, 40);
}

TEST(Verdict, WarnsOfABusyMachine) {
  SimulatedRace race{{1, 2}};
  EXPECT_THAT(text_of(race.run(1)), Not(HasSubstr("busy")));
  race.alter = [](const Trial&, Purpose, Sample& sample) { sample.costs.processor_seconds /= 2; };
  EXPECT_THAT(text_of(race.run(1)), HasSubstr("the machine was busy"));
}

}  // namespace
}  // namespace pegs::command
