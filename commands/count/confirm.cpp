// Counts a second time by different work, so that a fault in one count is unlikely to be in the other.
#include <fmt/format.h>

#include "commands/count/reports.h"
#include "commands/report/json.h"
#include "enumerate/questions/counter.h"

namespace pegs::command {
namespace {

struct SecondCount {
  CountResult result;
  std::string how;  // Such as "a block sweep with the other split".
};

Hole opposite(Hole hole, const Board& board) { return {board.size() - 1 - hole.index}; }

// The same problem seen from the other side, which numbers its holes in the opposite order.
Problem turned_round(const Problem& problem) {
  const PegProblem* pegs = problem->as_pegs();
  if (pegs == nullptr) {
    FrogProblem frogs = FrogProblem::parse(problem->text());
    frogs.start = frogs.mirrored(frogs.start);
    return frogs;
  }
  const auto turned = [&](Position position) {
    Position image;
    for (const Hole hole : position.holes()) image.add(opposite(hole, pegs->board));
    return image;
  };
  std::vector<Cell> cells;
  for (const Cell cell : pegs->board.cells()) cells.push_back(Cell() - cell);
  return PegProblem{Board(cells, pegs->board.lattice()), turned(pegs->start),
                    pegs->goal ? std::optional(turned(*pegs->goal)) : std::nullopt};
}

// A hash map's work depends only on the keys. Turning the board changes those, unless it looks the same
// turned.
SecondCount with_other_keys(const Problem& problem, CountOptions options, Run& run) {
  const Problem turned = turned_round(problem);
  if (turned == problem) {
    options.symmetry = !options.symmetry;
    return {Counter(run).count(problem, options),
            options.symmetry ? "a sparse sweep with symmetry" : "a sparse sweep without symmetry"};
  }
  CountResult result = Counter(run).count(turned, options);
  if (result.solutions_by_finish) {
    for (const auto& [hole, count] : std::exchange(*result.solutions_by_finish, {}))
      result.solutions_by_finish->emplace(opposite(hole, problem->board()), count);
  }
  return {result, "a sparse sweep of the board turned half round"};
}

bool has_two_splits(const PegProblem& problem) {
  return std::ranges::all_of(std::array{Merge::kFixingStart, Merge::kFixingStartAndGoal}, [&](Merge merge) {
    const auto usual = blocks::choose_split(problem.board, problem.group(merge), {});
    const auto other = blocks::choose_split(problem.board, problem.group(merge), blocks::kOtherTuning);
    return usual && other && usual != other;
  });
}

SecondCount count_again(const Problem& problem, const CountOptions& first, const CountResult& result,
                        absl::FunctionRef<StoreOptions()> other_blocks, Run& run) {
  CountOptions options{.depth = first.depth, .symmetry = first.symmetry};
  if (result.memo) {
    const CountResult swept = Counter(run).count(problem, options);
    return {{.games = options.depth ? std::nullopt : swept.games,
             .solutions = options.depth ? std::nullopt : swept.solutions,
             .sequences = swept.sequences},
            "a " + swept.method};
  }
  // Nothing was counted then, and every figure follows from there being no solution.
  if (result.method == "position class") {
    const CountResult swept = Counter(run).count(problem, options);
    CountResult same = result;
    if (!swept.solutions.value().is_zero()) same.solutions = swept.solutions;
    return {same, "a " + swept.method + " of every game"};
  }
  options.question = first.question;
  if (result.kernel && has_two_splits(*problem->as_pegs())) {
    options.method = Method::kSweep;
    options.kernel = first.kernel;
    return {Counter(run, other_blocks()).count(problem, options), "a block sweep with another split"};
  }
  options.method = Method::kSparse;
  if (result.kernel) return {Counter(run).count(problem, options), "a sparse sweep"};
  return with_other_keys(problem, options, run);
}

}  // namespace

// A limit leaves the first count's figures standing, without `confirmed_by`.
void CountReport::confirm(absl::FunctionRef<StoreOptions()> other_blocks, Run& run, RequestContext& context) {
  for (size_t index = 0; index < results.size(); ++index) {
    const Problem& problem = job.cases[index].problem;
    const std::string start = job.start(problem);
    try {
      if (unfinished) throw LimitReached(unfinished->limit);
      context.begin("confirming start " + start,
                    static_cast<double>(index) / static_cast<double>(results.size()));
      const SecondCount second = count_again(problem, asked.options, results[index], other_blocks, run);
      for (const auto& [path, first, again] :
           differences(figures_json(job, results[index]), figures_json(job, second.result))) {
        throw CheckFailed(fmt::format("from {}, {} is {} by the {}, and {} by {}", start, path,
                                      figure_in_words(first), results[index].method, figure_in_words(again),
                                      second.how));
      }
      results[index].confirmed_by = second.how;
    } catch (const LimitReached& limit) {
      if (!unfinished)
        unfinished = {context.spell_options(LimitReached{
            limit.kind(), "the count ended, but not its confirmation: " + limit.cause(), limit.advice()})};
      unfinished->starts.push_back(job.vacancies(problem));
    }
  }
}

}  // namespace pegs::command
