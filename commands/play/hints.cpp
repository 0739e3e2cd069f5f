// The command "hints": the solutions that remain after each legal jump.
//
// A count for each jump would take seconds at every turn. So the first hint builds a table for the whole
// game, and the rest read it. If the start is too big for that, the present position is tried, which gives
// hints late in a big game.
#include <algorithm>
#include <deque>
#include <mutex>

#include "commands/commands.h"
#include "commands/report/json.h"
#include "enumerate/questions/solution_table.h"

namespace pegs::command {

// A table, with the run whose budget it is charged to.
struct KeptTable {
  KeptTable(Problem given, const Resources& limits)
      : problem(std::move(given)), run(limits), table(problem, run) {
    run.forget_observer();
  }

  Problem problem;
  Run run;
  SolutionTable table;
};

// A table, and the first of a game's positions that it covers.
struct Cover {
  std::shared_ptr<const KeptTable> kept;
  size_t first = 0;
};

class TableCache {
 public:
  explicit TableCache(size_t most) : most_(most) {}

  // Throws LimitReached if the present position is too big. That one is always tried, since a busy machine
  // may have been the cause.
  Cover cover(const Job& game, const Resources& limits) {
    if (Cover found = find(game); found.kept) return found;
    try {
      if (!game.jumps.empty() && !has_failed(game.positions.front(), limits)) return build(game, 0, limits);
    } catch (const LimitReached&) {
      return build(game, game.jumps.size(), limits);
    }
    return build(game, game.jumps.size(), limits);
  }

 private:
  static constexpr size_t kMostFailures = 256;

  struct Failure {
    Problem problem;
    std::optional<u64> memory;
    std::optional<double> seconds;

    bool operator==(const Failure&) const = default;
  };

  Cover find(const Job& game) {
    const std::lock_guard lock(mutex_);
    for (size_t played = 0; played < game.positions.size(); ++played) {
      const auto kept = std::ranges::find(kept_, game.positions[played], &KeptTable::problem);
      if (kept == kept_.end()) continue;
      std::rotate(kept_.begin(), kept, kept + 1);
      return {kept_.front(), played};
    }
    return {};
  }

  bool has_failed(const Problem& problem, const Resources& limits) {
    const std::lock_guard lock(mutex_);
    return std::ranges::count(failures_, Failure{problem, limits.memory, limits.time_limit}) > 0;
  }

  Cover build(const Job& game, size_t played, const Resources& limits) {
    const Problem& problem = game.positions[played];
    try {
      const auto table = std::make_shared<KeptTable>(problem, limits);
      const std::lock_guard lock(mutex_);
      kept_.push_front(table);
      if (kept_.size() > most_) kept_.pop_back();
      return {table, played};
    } catch (const LimitReached&) {
      const std::lock_guard lock(mutex_);
      failures_.push_front({problem, limits.memory, limits.time_limit});
      if (failures_.size() > kMostFailures) failures_.pop_back();
      throw;
    }
  }

  size_t most_;
  std::mutex mutex_;
  std::deque<std::shared_ptr<const KeptTable>> kept_;  // The most recently used comes first.
  std::deque<Failure> failures_;                       // So that each turn does not wait for the start again.
};

}  // namespace pegs::command

namespace pegs::v1 {

struct HintTables::State {
  explicit State(size_t most) : cache(most) {}
  command::TableCache cache;
};

struct HintAccess {
  static command::TableCache& cache(const HintTables& tables) { return tables.state_->cache; }
};

HintTables::HintTables(std::size_t most) : state_(std::make_shared<State>(most)) {}

}  // namespace pegs::v1

namespace pegs::command {

Json hint_fields(const Job& job, const Arguments& arguments, RequestContext& context) {
  job.require_unambiguous();
  const Problem& now = job.only_problem("a hint");
  const HintTables tables = context.client().hint_tables.value_or(HintTables(0));
  const Cover cover = HintAccess::cache(tables).cover(job, context.resources(arguments.resources));
  const SolutionTable& table = cover.kept->table;
  Json document = json_document(job);
  document.update({{"solutions", table.solutions_in(now)}, {"solutions_by_jump", Json::object()}});
  for (const auto& [jump, count] : table.solutions_by_jump(now))
    document["solutions_by_jump"][job.notation.name(jump)] = count;
  if (!table.solutions_in(now).is_zero()) {
    document["solution"] = job.notation.names(table.solution_of(now));
    return document;
  }
  size_t played = job.jumps.size();
  while (played > cover.first && table.solutions_in(job.positions[played - 1]).is_zero()) --played;
  if (played > cover.first || cover.first == 0) document["lost_after"] = played;
  return document;
}

}  // namespace pegs::command
