#include "commands/count/confirm.h"

namespace pegs::command {
namespace {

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
  for (const Hole hole : pegs->board.holes()) cells.push_back(Cell() - pegs->board.cell(hole));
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

}  // namespace

SecondCount count_again(const FirstCount& first, absl::FunctionRef<StoreOptions()> other_blocks, Run& run) {
  const CountResult& result = first.result;
  CountOptions options{
      .question = first.options.question, .depth = first.options.depth, .symmetry = first.options.symmetry};
  if (result.memo) {
    options.question = Question::kEverything;
    const CountResult swept = Counter(run).count(first.problem, options);
    return {{.games = options.depth ? std::nullopt : swept.games,
             .solutions = options.depth ? std::nullopt : swept.solutions,
             .sequences = swept.sequences},
            "a " + swept.method};
  }
  if (result.method ==
      "position class") {  // Nothing was counted, and every figure follows from there being no solution.
    options.question = Question::kEverything;
    const CountResult swept = Counter(run).count(first.problem, options);
    CountResult same = result;
    if (!swept.solutions.value().is_zero()) same.solutions = swept.solutions;
    return {same, "a " + swept.method + " of every game"};
  }
  if (result.kernel && has_two_splits(*first.problem->as_pegs())) {
    options.method = Method::kSweep;
    options.kernel = first.options.kernel;
    return {Counter(run, other_blocks()).count(first.problem, options), "a block sweep with another split"};
  }
  options.method = Method::kSparse;
  if (result.kernel) return {Counter(run).count(first.problem, options), "a sparse sweep"};
  return with_other_keys(first.problem, options, run);
}

}  // namespace pegs::command
