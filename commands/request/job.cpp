#include "commands/request/job.h"

#include <fmt/format.h>

namespace pegs::command {
namespace {

std::vector<Case> cases_of(const PegPuzzle& puzzle, const BoardArguments& arguments,
                           RequestContext& context) {
  const Board& board = puzzle.board;
  const Notation notation(board, arguments.first_number);
  const std::string finish = lower_case(arguments.finish.value_or("any"));
  std::optional<Position> fixed_goal;
  if (finish.find(',') != std::string::npos) {
    throw InputError(
        format_message("{} takes one hole; to end with several pegs, draw them in a file and give {}",
                       option("finish"), option("goal", "FILE")));
  }
  if (finish == "start" && arguments.any_start)
    throw InputError("a table serves every start, so " + option("finish") + " must be a hole or any");
  if (finish != "any" && finish != "start") fixed_goal = Position(notation.hole(*arguments.finish));
  if (arguments.goal) fixed_goal = load_goal(board, arguments, context);

  const bool takes_first_hole = arguments.or_first_hole || arguments.any_start;
  const Problem own = PegProblem{
      board, puzzle.start.value_or(board.full() ^ (takes_first_hole ? Position(Hole{0}) : Position())),
      fixed_goal};
  std::vector<Case> cases = cases_from(own, notation, arguments.starts);
  for (Case& one : finish == "start" ? std::span(cases) : std::span<Case>()) {
    if (one.problem->vacancies().empty() && (puzzle.start || !arguments.starts.empty()))
      throw InputError(option("finish", "start") + " needs a start with an empty hole");
    one.problem = one.problem->with_finish(one.problem->vacancies());
  }
  return cases;
}

std::vector<Case> cases_of(const FrogProblem& frogs, const BoardArguments& arguments,
                           RequestContext& /*context*/) {
  const std::vector<std::string> gap =
      Notation(Problem(frogs)->board(), arguments.first_number).names(Problem(frogs)->vacancies());
  if ((!arguments.starts.empty() && arguments.starts != gap) || arguments.finish.value_or("any") != "any" ||
      arguments.goal) {
    throw InputError(format_message("frogs take no {}, {} or {}; give the row itself, as in frogs:LL_LRRR",
                                    option("start"), option("finish"), option("goal")));
  }
  return {{frogs}};
}

void add_ambiguities(const PegPuzzle& puzzle, const std::optional<Message>& advice,
                     const BoardArguments& arguments, Job& job) {
  const auto named = [&](const std::optional<Message>& ambiguity) {
    return ambiguity ? std::optional(job.name + ": " + *ambiguity) : std::nullopt;
  };
  const bool own_start = arguments.starts.empty() && !arguments.any_start;
  job.ambiguity_of_other_starts = named(puzzle.outline_ambiguity);
  job.ambiguity = own_start ? named(puzzle.start_ambiguity) : job.ambiguity_of_other_starts;
  if (advice && puzzle.board.lattice() == Lattice::kTriangular) {
    job.ambiguity = job.ambiguity_of_other_starts = named(advice);
  } else if (own_start && !puzzle.start && !arguments.or_first_hole) {
    job.ambiguity = format_message("this board has no centre; name the empty hole, as in {}, or use {}",
                                   option("start", "a1"), option("start", "all"));
  } else {
    return;
  }
  if (arguments.source == BoardArguments::Source::kAny) job.require_unambiguous();
}

void play(const std::vector<std::string>& names, Job& job) {
  auto [jumps, positions, why_illegal] =
      play_jumps(job.cases.front().problem, job.notation, job.notation.jumps(names));
  if (why_illegal) {
    throw InputError(fmt::format("jump {}, {}, is illegal: {}", jumps.size() + 1,
                                 in_quotes(names[jumps.size()]), *why_illegal));
  }
  job.cases.front().problem = positions.back();
  job.jumps = std::move(jumps);
  job.positions = std::move(positions);
}

}  // namespace

std::vector<Case> cases_from(const Problem& problem, const Notation& notation,
                             const std::vector<std::string>& starts) {
  const Board& board = problem->board();
  std::vector<Case> cases;
  for (const std::string& start : starts) {
    if (lower_case(start) != "all") {
      cases.push_back({problem->with_start(notation.start(start))});
      continue;
    }
    if (starts.size() > 1)
      throw InputError(option("start", "all") + " cannot go with another " + option("start"));
    for (const Position holes :
         hole_orbits(board, fixing(symmetries(board), problem->finish().value_or(Position()))))
      cases.push_back({problem->with_start(board.full() ^ Position(holes.first())), holes});
  }
  return cases.empty() ? std::vector<Case>{{problem}} : cases;
}

Job load_job(const BoardArguments& arguments, RequestContext& context) {
  const GivenPuzzle given = load_puzzle(arguments, context);
  const std::vector<Case> cases =
      std::visit([&](const auto& puzzle) { return cases_of(puzzle, arguments, context); }, given.puzzle);
  Job job{given.name, Notation(cases.front().problem->board(), arguments.first_number), cases,
          cases.size() > 1 || !cases.front().alike.empty()};
  if (job.several && !arguments.jumps.empty()) throw InputError(option("jumps") + " need a single start");
  if (const auto* drawn = std::get_if<PegPuzzle>(&given.puzzle)) {
    job.left_out = drawn->left_out;
    add_ambiguities(*drawn, given.advice, arguments, job);
    if (given.advice) context.note(job.name + ": " + *given.advice);
  }
  play(arguments.jumps, job);
  return job;
}

void Job::require_unambiguous() const {
  if (ambiguity) throw InputError(*ambiguity);
}

const Problem& Job::only_problem(const Message& command) const {
  if (cases.size() != 1) throw InputError(command + " takes one start at a time");
  return cases.front().problem;
}

std::string Job::finish(const Problem& problem) const {
  return problem->finish() ? joined(notation.names(*problem->finish()), ",") : "any";
}

std::string Job::drawing(const Problem& problem) const {
  return draw(notation, [symbols = problem->text()](Hole hole) { return symbols.substr(hole.index, 1); }) +
         left_out_note();
}

std::string Job::drawing_of_starts(bool single) const {
  return single ? drawing(cases.front().problem) : draw(notation, notation.board().full()) + left_out_note();
}

std::string left_out_lines(std::span<const Line> lines, std::string_view of) {
  const size_t shown = lines.size() > 6 ? 5 : lines.size();
  std::string note;
  for (const Line& line : lines.first(shown))
    note += fmt::format("{}line {}{}: {}\n", kLeftOut, line.number, of, in_quotes(line.text));
  if (shown == lines.size()) return note;
  return note +
         fmt::format("{}{} more, up to line {}\n", kLeftOut, lines.size() - shown, lines.back().number);
}

}  // namespace pegs::command
