// Finds pagoda functions by linear programming, with COIN-OR Clp. It works in floating point, so whatever it
// finds is rounded to whole numbers and checked again; a function that fails the check is dropped.
#include "enumerate/pagoda/pagodas.h"

#include <Clp_C_Interface.h>

#include <algorithm>
#include <bitset>
#include <cmath>
#include <random>
#include <set>

namespace pegs {
namespace {

constexpr size_t kSample = 256;
constexpr size_t kLeastGain = 3;  // Of the sample: a bound that rules out fewer costs more than it saves.
constexpr size_t kMostBounds = 32;
constexpr int kHeaviestBound = 200;
constexpr u64 kClpBytes = u64{4} << 20;  // It takes them without asking the budget.
constexpr u64 kClpBytesForAThread = u64{1} << 20;

// One position must outweigh the other by at least `least`.
struct Constraint {
  Position heavy, light;
  double least;
};

// The holes' weights, of either sign, with the least sum of absolute values. Empty if there are none.
std::optional<std::vector<double>> smallest_weights(const Board& board,
                                                    std::span<const Constraint> constraints) {
  // Each weight is the difference of two columns that cannot be negative.
  const int columns = 2 * board.size();
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> rows;
  std::vector<double> factors;
  for (int column = 0; column < columns; ++column) {
    const Hole hole{column / 2};
    for (int row = 0; row < std::ssize(constraints); ++row) {
      const int factor = int{constraints[row].heavy.has(hole)} - int{constraints[row].light.has(hole)};
      if (factor == 0) continue;
      rows.push_back(row);
      factors.push_back(column % 2 == 0 ? factor : -factor);
    }
    starts.push_back(static_cast<CoinBigIndex>(rows.size()));
  }
  std::vector<double> least(constraints.size());
  std::ranges::transform(constraints, least.begin(), &Constraint::least);
  const std::vector<double> costs(columns, 1);

  const std::unique_ptr<Clp_Simplex, decltype(&Clp_deleteModel)> model(Clp_newModel(), Clp_deleteModel);
  Clp_setLogLevel(model.get(), 0);
  Clp_loadProblem(model.get(), columns, static_cast<int>(least.size()), starts.data(), rows.data(),
                  factors.data(), nullptr, nullptr, costs.data(), least.data(), nullptr);
  Clp_dual(model.get(), 0);
  if (Clp_isProvenOptimal(model.get()) == 0) return std::nullopt;
  const double* solution = Clp_getColSolution(model.get());
  std::vector<double> weights;
  for (int column = 0; column < columns; column += 2)
    weights.push_back(solution[column] - solution[column + 1]);
  return weights;
}

int lightest(const Pagoda& pagoda, const std::vector<Position>& goals) {
  return pagoda.of(std::ranges::min(goals, {}, [&](Position goal) { return pagoda.of(goal); }));
}

std::vector<Position> random_positions(const Board& board, const std::vector<Position>& starts, int depth) {
  const std::vector<Jump> jumps = board.jumps();
  std::mt19937 random(1);  // NOLINT(cert-*): the same job always does the same work.
  std::vector<Position> sample;
  std::vector<Jump> legal;
  for (size_t game = 0; game < kSample; ++game) {
    Position position = starts[game % starts.size()];
    for (int played = 0; played < depth; ++played) {
      legal.clear();
      std::ranges::copy_if(jumps, std::back_inserter(legal),
                           [&](const Jump& jump) { return jump.legal_in(position); });
      if (!legal.empty()) position = legal[random() % legal.size()].played_on(position);
    }
    sample.push_back(position);
  }
  return sample;
}

struct Candidate {
  std::set<Pagoda> images;
  std::bitset<kSample> ruled_out;
};

Candidate candidate_from(const std::optional<Pagoda>& pagoda, const Group& group,
                         const std::vector<Position>& sample, const std::vector<Position>& goals) {
  Candidate candidate;
  if (!pagoda) return candidate;
  int heft = 0;
  for (const int weight : pagoda->weights) heft += std::abs(weight);
  if (heft > kHeaviestBound) return candidate;
  for (const Symmetry& symmetry : group) candidate.images.insert(pagoda->image(symmetry));
  for (const Pagoda& image : candidate.images) {
    const PagodaBound bound{image, lightest(image, goals)};
    for (size_t index = 0; index < kSample; ++index) {
      if (bound.rules_out(sample[index])) candidate.ruled_out.set(index);
    }
  }
  return candidate;
}

}  // namespace

std::optional<Pagoda> separating_pagoda(const Board& board, Position position,
                                        const std::vector<Position>& goals) {
  std::vector<Constraint> constraints;
  for (const Jump& jump : board.jumps()) constraints.push_back({jump.needs(), Position(jump.to), 0});
  for (const Position goal : goals) constraints.push_back({goal, position, 1});
  const auto solution = smallest_weights(board, constraints);
  if (!solution) return std::nullopt;
  for (int scale = 1; scale <= 1000; ++scale) {
    const auto usable = [&](double weight) {
      return std::abs(weight * scale - std::round(weight * scale)) < 1e-3 && std::abs(weight * scale) < 1e7;
    };
    if (!std::ranges::all_of(*solution, usable)) continue;
    Pagoda pagoda;
    for (const double weight : *solution)
      pagoda.weights.push_back(static_cast<int>(std::lround(weight * scale)));
    if (pagoda.holds_on(board) && pagoda.of(position) < lightest(pagoda, goals)) return pagoda;
  }
  return std::nullopt;
}

std::vector<PagodaBound> pruning_pagodas(const Board& board, const Group& group,
                                         const std::vector<Position>& starts,
                                         const std::vector<Position>& goals, int jumps, Run& run,
                                         size_t most_tries) {
  if (run.budget().left() < kClpBytes + run.threads() * kClpBytesForAThread) return {};
  const std::vector<Position> sample = random_positions(board, starts, jumps);
  // A longer search is worth its time for a larger job.
  const double size = std::ldexp(1.0 / static_cast<double>(group.size()), board.size() - 30);
  std::vector<Candidate> candidates(
      std::min(most_tries, static_cast<size_t>(std::clamp<double>(16 * size, 16, kSample))));
  run.parallel_for(candidates.size(), [&](size_t index) {
    run.check();
    candidates[index] = candidate_from(separating_pagoda(board, sample[index], goals), group, sample, goals);
  });
  std::vector<PagodaBound> bounds;
  for (std::bitset<kSample> ruled_out; bounds.size() < kMostBounds;) {
    const auto gain = [&](const Candidate& candidate) { return (candidate.ruled_out & ~ruled_out).count(); };
    const Candidate& best = *std::ranges::max_element(candidates, {}, gain);
    if (gain(best) < kLeastGain) break;
    ruled_out |= best.ruled_out;
    for (const Pagoda& image : best.images) bounds.push_back({image, lightest(image, goals)});
  }
  return bounds;
}

PagodaFilter::PagodaFilter(const PegProblem& problem, Run& run) {
  constexpr size_t kMostGoals = 6;
  const Group symmetric = problem.group(Merge::kFixingStart);
  const std::vector<Position> all = problem.possible_goals();
  const int jumps = (problem.start.size() - problem.goal_pegs()) / 2;
  const auto add = [&](const std::vector<Position>& goals, const Group& group) {
    add_goal(problem.board, pruning_pagodas(problem.board, group, {problem.start}, goals, jumps, run));
  };
  if (all.size() > kMostGoals) {
    add(all, symmetric);
    return;
  }
  for (const Position goal : all) {
    if (!separating_pagoda(problem.board, problem.start, {goal})) add({goal}, fixing(symmetric, goal));
  }
}

void PagodaFilter::add_goal(const Board& board, std::span<const PagodaBound> bounds) {
  Goal& goal = goals_.emplace_back();
  goal.by_byte.resize(divide_up(board.size(), 8));
  for (size_t index = 0; index < std::min(kBounds, bounds.size()); ++index) {
    goal.least[index / 8][index % 8] = static_cast<std::int16_t>(bounds[index].least);
    for (size_t byte = 0; byte < goal.by_byte.size(); ++byte) {
      for (size_t value = 0; value < 256; ++value) {
        const Position pegs = Position(u128{value} << 8 * byte) & board.full();
        goal.by_byte[byte][value][index / 8][index % 8] =
            static_cast<std::int16_t>(bounds[index].pagoda.of(pegs));
      }
    }
  }
}

std::optional<int> PagodaFilter::slack(Position position) const {
  constexpr std::int16_t kPlenty = 3;
  int best = goals_.empty() ? 0 : -1;
  for (const Goal& goal : goals_) {
    const auto spares = std::bit_cast<std::array<std::int16_t, kBounds>>(goal.spare_in(position.bits()));
    std::int16_t lowest = 0;
    int total = 0;
    for (const std::int16_t spare : spares) {
      lowest = std::min(lowest, spare);
      total += std::min(spare, kPlenty);
    }
    if (lowest == 0) best = std::max(best, total);
  }
  return best < 0 ? std::nullopt : std::optional(best);
}

}  // namespace pegs
