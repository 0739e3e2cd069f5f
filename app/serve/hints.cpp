// Hints: the solutions that remain after each legal jump.
//
// A count for each jump would take seconds at every turn. So the first hint builds a table for the whole
// game, and the rest read it. If the start is too big for that, the present position is tried, which brings
// hints to life late in a big game. Frogs, and boards too large for blocks, are counted jump by jump.
#include <algorithm>
#include <deque>

#include "app/serve/limits.h"
#include "app/serve/routes.h"
#include "engine/play.h"
#include "enumerate/counter.h"
#include "enumerate/solution_table.h"
#include "enumerate/solve/solver.h"

namespace pegs::app::serve {
namespace {

bool same(const PegProblem& left, const PegProblem& right) {
  return left.start == right.start && left.goal == right.goal && left.board == right.board;
}

// A table outlives the task that built it, so its run watches this object and not the task.
class KeptTable : public Observer {
 public:
  KeptTable(PegProblem problem, Observer& builder)
      : problem_(std::move(problem)), builder_(&builder), run_(task_resources(*this, kHintSeconds)) {}

  // False if the board is too large for blocks.
  bool build() {
    table_ = SolutionTable::build(problem_, run_);
    builder_ = nullptr;
    return table_ != nullptr;
  }

  const PegProblem& problem() const { return problem_; }
  Count solutions_from(const Problem& now) const {
    return table_->solutions_from(std::get<PegProblem>(now).start);
  }

  void on_progress(const Progress& progress) override {
    if (builder_ != nullptr) builder_->on_progress(progress);
  }
  bool cancelled() const override { return builder_ != nullptr && builder_->cancelled(); }

 private:
  PegProblem problem_;
  Observer* builder_;
  Run run_;
  std::unique_ptr<SolutionTable> table_;
};

// A table, and the first of a game's positions that it covers.
struct Cover {
  std::shared_ptr<const KeptTable> table;
  size_t first = 0;
};

class Tables {
 public:
  // Without a table if the puzzle cannot have one. Throws LimitReached if the present position is too big.
  Cover cover(const Game& game, Observer& observer) {
    if (!std::holds_alternative<PegProblem>(game.now())) return {};
    if (Cover kept = find(game); kept.table) return kept;
    if (!game.jumps.empty()) {
      try {
        return build(game, 0, observer);
      } catch (const LimitReached&) {
        return build(game, game.jumps.size(), observer);
      }
    }
    return build(game, 0, observer);
  }

 private:
  static constexpr size_t kMostFailures = 256;

  struct Failure {
    PegProblem problem;
    std::string limit;
  };

  Cover find(const Game& game) {
    const std::lock_guard lock(mutex_);
    for (size_t played = 0; played < game.positions.size(); ++played) {
      const auto kept = std::ranges::find_if(kept_, [&](const auto& table) {
        return same(table->problem(), std::get<PegProblem>(game.positions[played]));
      });
      if (kept == kept_.end()) continue;
      std::rotate(kept_.begin(), kept, kept + 1);
      return {kept_.front(), played};
    }
    return {};
  }

  void refuse_known_failure(const PegProblem& problem) {
    const std::lock_guard lock(mutex_);
    for (const Failure& failure : failures_) {
      if (same(failure.problem, problem)) throw LimitReached(failure.limit);
    }
  }

  Cover build(const Game& game, size_t played, Observer& observer) {
    const auto& problem = std::get<PegProblem>(game.positions[played]);
    refuse_known_failure(problem);
    const auto table = std::make_shared<KeptTable>(problem, observer);
    try {
      if (!table->build()) return {};
    } catch (const LimitReached& limit) {
      const std::lock_guard lock(mutex_);
      failures_.push_front({problem, limit.what()});
      if (failures_.size() > kMostFailures) failures_.pop_back();
      throw;
    }
    const std::lock_guard lock(mutex_);
    kept_.push_front(table);
    if (kept_.size() > kMostTables) kept_.pop_back();
    return {table, played};
  }

  std::mutex mutex_;
  std::deque<std::shared_ptr<const KeptTable>> kept_;  // The most recently used comes first.
  std::deque<Failure> failures_;                       // So that each turn does not wait for the same limit.
};

// In a lost game: how many jumps had been played when it was first lost. Empty if that is out of reach.
std::optional<size_t> lost_after(const Game& game, size_t first,
                                 absl::FunctionRef<Count(const Problem&)> solutions_from) {
  size_t played = game.jumps.size();
  try {
    while (played > first && solutions_from(game.positions[played - 1]).is_zero()) --played;
  } catch (const LimitReached&) {
    return std::nullopt;
  }
  return played > first || first == 0 ? std::optional(played) : std::nullopt;
}

// Frogs have few solutions among very many positions, so listing the solutions beats any sweep.
Count listed_solutions(const Problem& problem, Run& run) {
  u64 solutions = 0;
  const SolveResult result = for_each_solution(problem, std::nullopt, run, [&](std::span<const Jump>) {
    ++solutions;
    return true;
  });
  if (!result.limit.empty()) throw LimitReached(result.limit);
  return solutions;
}

Json hints(const Game& game, Observer& observer) {
  static Tables tables;
  const Cover cover = tables.cover(game, observer);
  Run run(task_resources(observer, kHintSeconds));
  Counter counter(run);
  const auto solutions_from = [&](const Problem& problem) -> Count {
    if (is_solved(problem)) return 1;
    if (cover.table) return cover.table->solutions_from(problem);
    if (legal_jumps(problem).empty()) return 0;
    if (std::holds_alternative<FrogProblem>(problem)) return listed_solutions(problem, run);
    return counter.count(problem, {.question = Question::kSolutions}).solutions.value_or(0);
  };

  Count solutions = is_solved(game.now()) ? 1 : 0;
  Json by_jump = Json::object();
  for (const Jump& jump : legal_jumps(game.now())) {
    const Count left = solutions_from(after(game.now(), jump));
    by_jump[game.job.notation.name(jump)] = left.decimal();
    solutions += left;
  }
  Json document = json_document(game.job);
  document["solutions"] = solutions.decimal();
  document["solutions_by_jump"] = by_jump;
  if (const auto lost = solutions.is_zero() ? lost_after(game, cover.first, solutions_from) : std::nullopt)
    document["lost_after"] = *lost;
  return document;
}

}  // namespace

Work hints_route(const Json& request) {
  return [game = read_game(request)](Observer& observer) { return hints(game, observer); };
}

}  // namespace pegs::app::serve
