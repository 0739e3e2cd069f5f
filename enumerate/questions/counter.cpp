#include "enumerate/questions/counter.h"

#include "enumerate/questions/questions.h"

namespace pegs {
namespace {

bool depth_first(const CountOptions& options) {
  return options.method == Method::kDepthFirst || options.memo;
}

bool about_the_goal(Question question) {
  return question == Question::kSolutions || question == Question::kWinning || question == Question::kMoves;
}

bool takes_depth(Question question) { return !about_the_goal(question) && question != Question::kChance; }

bool can_share_sweep(const CountOptions& options) {
  return options.question == Question::kEverything && options.symmetry && !options.depth;
}

void require_blocks(const Problem& problem, const CountOptions& options) {
  const auto refuse = [](const Message& cause) {
    return InputError(option("work_folder") + " and ranks need the block sweep, " + cause);
  };
  if (depth_first(options))
    throw refuse("so they cannot go with " + option("method", "dfs") + " or " + option("memo"));
  if (options.method == Method::kSparse) throw refuse("so they cannot go with " + option("method", "sparse"));
  if (options.question == Question::kMoves)
    throw refuse("and " + option("only", "moves") + " keeps its counts apart from that, in memory");
  const PegProblem* pegs = problem->as_pegs();
  if (pegs == nullptr) throw refuse("which does not take frogs");
  if (!blocks::choose_split(pegs->board, pegs->group(Merge::kFixingStart), {}))
    throw refuse("and this board is too large for blocks");
}

std::vector<Problem> members(const std::vector<Problem>& problems, std::span<const size_t> group) {
  std::vector<Problem> together;
  together.reserve(group.size());
  for (const size_t index : group) together.push_back(problems[index]);
  return together;
}

}  // namespace

void require_consistent(const Problem& problem, const CountOptions& options, bool needs_blocks) {
  const bool sparse = options.method == Method::kSparse;
  if (options.memo && (options.method == Method::kSweep || sparse)) {
    throw InputError(option("memo") + " belongs to the depth-first search, so it cannot go with " +
                     option("method", sparse ? "sparse" : "sweep"));
  }
  const Message only = option("only", question_name(options.question));
  if (depth_first(options) && options.question != Question::kEverything &&
      options.question != Question::kSolutions) {
    throw InputError("the depth-first search counts games and solutions; " + only + " needs " +
                     option("method", "sweep"));
  }
  if (options.question == Question::kMoves) problem->pegs_for(only);
  if (options.kernel && sparse)
    throw InputError(option("kernel") +
                     " belongs to the block sweep and the depth-first search, not to the hash map");
  if (options.depth && *options.depth < 0) throw InputError(option("depth") + " cannot be negative");
  if (options.depth && !takes_depth(options.question))
    throw InputError(option("depth") + " stops before the goal, so it cannot go with " + only);
  if (needs_blocks) require_blocks(problem, options);
}

CountResult Counter::count(const Problem& problem, const CountOptions& options) {
  require_consistent(problem, options, stores_.options().needs_blocks());
  if (depth_first(options)) return count_depth_first({&problem, 1}, options, run_).front();
  CountResult result =
      options.question == Question::kMoves ? by_moves(problem, options) : sweep(problem, options);
  result.threads = run_.threads();
  return result;
}

std::vector<std::vector<size_t>> Counter::groups_of(const std::vector<Problem>& problems,
                                                    const CountOptions& options) const {
  std::vector<std::vector<size_t>> groups;
  for (size_t index = 0; index < problems.size(); ++index) {
    const auto own = std::ranges::find_if(groups, [&](std::vector<size_t> group) {
      if (depth_first(options)) return can_share_search(problems[group.front()], problems[index], options);
      group.push_back(index);
      return !stores_.options().needs_blocks() && can_share_sweep(options) &&
             SharedStarts::of(members(problems, group));
    });
    (own == groups.end() ? groups.emplace_back() : *own).push_back(index);
  }
  return groups;
}

CountResults Counter::count_all(const std::vector<Problem>& problems, const CountOptions& options,
                                absl::FunctionRef<void(std::span<const size_t>)> begin) {
  for (const Problem& problem : problems)
    require_consistent(problem, options, stores_.options().needs_blocks());
  CountResults results{std::vector<std::optional<CountResult>>(problems.size())};
  for (const std::vector<size_t>& group : groups_of(problems, options)) {
    begin(group);
    const std::vector<CountResult> found = count_together(members(problems, group), options);
    for (size_t place = 0; place < group.size(); ++place) {
      try {
        if (found.empty() && results.limit) run_.check();
        results.each[group[place]] = found.empty() ? count(problems[group[place]], options) : found[place];
      } catch (const LevelsTooLarge& too_large) {
        const bool takes_folder = options.question != Question::kMoves && !depth_first(options);
        if (!results.limit)
          results.limit = too_large.with_advice(takes_folder, takes_depth(options.question));
      } catch (const LimitReached& limit) {
        if (!results.limit) results.limit = limit;
      }
      if (results.limit && stores_.options().ranks != nullptr)
        return results;  // The other ranks may not have reached it.
    }
  }
  return results;
}

std::vector<CountResult> Counter::count_together(std::span<const Problem> problems,
                                                 const CountOptions& options) {
  if (problems.size() == 1) return {};
  try {
    if (depth_first(options)) return count_depth_first(problems, options, run_);
    const SharedStarts shared = SharedStarts::of(problems).value();
    const std::unique_ptr<Store> store = stores_.shared_store(shared, options);
    if (!store) return {};
    std::vector<CountResult> results = count_games({shared.problem(), *store, run_}, shared, problems);
    for (CountResult& result : results) {
      result.method = store->method(false);
      result.kernel = store->traits().kernel;
      result.starts_in_sweep = static_cast<int>(problems.size());
      result.threads = run_.threads();
    }
    return results;
  } catch (const LimitReached&) {
    return {};
  }
}

CountResult Counter::sweep(const Problem& problem, const CountOptions& options) {
  const Question question = options.question;
  if (about_the_goal(question) && problem->goals(Merge::kNothing).empty()) {
    if (question == Question::kSolutions) return {.solutions = 0, .method = "position class"};
    return {.winning = 0,
            .winning_up_to_symmetry = 0,
            .levels = std::vector<LevelFigures>(),
            .method = "position class"};
  }
  const ValueKind value_kind = question == Question::kPositions ? ValueKind::kMarks : ValueKind::kCounts;
  const Merge merge = question == Question::kWinning ? Merge::kFixingStartAndGoal : Merge::kFixingStart;
  CountResult result;
  stores_.with_store(problem, options, merge, [&](const std::unique_ptr<Store>& store) {
    const SweepContext context{problem, *store, run_};
    result = question == Question::kSolutions ? count_solutions(context)
             : question == Question::kWinning ? count_winning(context)
             : question == Question::kChance  ? count_chance(context)
                                              : count_games(context, value_kind, options.depth);
    result.method = store->method(about_the_goal(question));
    result.kernel = store->traits().kernel;
  });
  return result;
}

CountResult Counter::by_moves(const Problem& problem, const CountOptions& options) {
  CountOptions first = options;
  first.question = Question::kSolutions;
  CountResult result = sweep(problem, first);
  result.solutions_by_moves.emplace();
  if (problem->solved()) result.solutions_by_moves->emplace(0, 1);
  if (problem->solved() || result.solutions->is_zero()) return result;
  stores_.with_store(problem, options, Merge::kFixingStartAndGoal, [&](const std::unique_ptr<Store>& store) {
    result.solutions_by_moves = count_by_moves({problem, *store, run_}, *result.solutions);
  });
  return result;
}

}  // namespace pegs
