// `pegs solve`
#include "app/solve/command.h"

#include <fmt/format.h>

#include "app/commands.h"
#include "app/solve/report.h"
#include "app/terminal.h"
#include "app/units.h"
#include "engine/suggest.h"
#include "enumerate/solve/stepper.h"

namespace pegs::app {
namespace {

constexpr u64 kUsualTraceLimit = 10'000;

Exit exit_for(Outcome outcome) {
  if (outcome == Outcome::kSolved) return Exit::kDone;
  return outcome == Outcome::kImpossible ? Exit::kNo : Exit::kLimit;
}

PlainOptions plain_options(const SolveArguments& arguments) {
  return {arguments.order, arguments.memo.value_or("none"), arguments.symmetry, arguments.cache_bytes,
          arguments.max_nodes};
}

Exit list_solutions(const Job& job, const Arguments& arguments, Run& run) {
  const Problem& problem = job.only_problem("solve --all");
  const bool json = arguments.format == Format::kJson;
  if (json) print("{\"solution_list\": [");
  u64 count = 0;
  SolveResult result =
      for_each_solution(problem, arguments.solve.max_nodes, run, [&](std::span<const Jump> jumps) {
        print(json ? (count == 0 ? "\n" : ",\n") + jumps_json(job.notation, jumps).dump()
                   : joined(job.notation.moves(jumps), " ") + '\n');
        return ++count != arguments.solve.limit;
      });
  if (result.outcome == Outcome::kUnknown) result.jumps.reset();
  if (json) {
    Json rest = json_document(job);
    rest.update(solve_json(job, problem, result));
    rest["listed"] = std::to_string(count);
    rest["complete"] = result.outcome != Outcome::kUnknown && count != arguments.solve.limit;
    print("\n]," + to_text(rest).substr(1));
  } else if (result.outcome != Outcome::kSolved) {
    const std::string why = solve_text(job, problem, result, false);
    note(why.substr(0, why.size() - 1));
  }
  return exit_for(result.outcome);
}

std::string event_line(const SearchEvent& event, const Stepper& stepper, const Notation& notation,
                       Format format) {
  const std::string jump = event.depth == 0 ? "" : notation.name(event.jump);
  if (format == Format::kJson) {
    Json line{{"schema", kSchema},
              {"event", event_name(event.kind)},
              {"depth", event.depth},
              {"nodes", std::to_string(stepper.nodes())}};
    if (!jump.empty()) line["jump"] = jump;
    return to_text(line, -1);
  }
  const bool about_position =
      event.kind == SearchEvent::Kind::kDeadEnd || event.kind == SearchEvent::Kind::kSolved;
  const std::string indent(size_t{2} * (about_position ? event.depth : event.depth - 1), ' ');
  return fmt::format("{}{}{}\n", indent, event_name(event.kind), about_position ? "" : " " + jump);
}

Exit trace(const Job& job, const Arguments& arguments, Run& run) {
  const auto stepper = Stepper::make(job.only_problem("solve --trace"), plain_options(arguments.solve), run);
  const u64 limit = arguments.solve.limit.value_or(kUsualTraceLimit);
  for (u64 shown = 0; const auto event = stepper->next(); ++shown) {
    run.check();
    if (shown == limit)
      throw LimitReached("the trace stops after " + plural(limit, "event") + "; --limit N shows more");
    if (stepper->nodes() > arguments.solve.max_nodes.value_or(~u64{0}))
      throw LimitReached("the limit of nodes was reached");
    print(event_line(*event, *stepper, job.notation, arguments.format));
  }
  return stepper->solved() ? Exit::kDone : Exit::kNo;
}

}  // namespace

SolveResult solve_problem(const Problem& problem, const SolveArguments& arguments, Run& run) {
  if (arguments.plain) return solve_plainly(problem, plain_options(arguments), run);
  return solve(problem, {arguments.shortest, arguments.max_nodes}, run);
}

Exit run_solve(const Arguments& arguments) {
  const Job job = load_job(arguments.board);
  job.require_no_doubt();
  Terminal terminal(arguments);
  Run run(terminal.resources());
  if (arguments.solve.all) return list_solutions(job, arguments, run);
  if (arguments.solve.trace) return trace(job, arguments, run);

  Json document = json_document(job);
  Exit exit = Exit::kDone;
  for (const Case& one : job.cases) {
    const double began = run.seconds();
    const SolveResult result = solve_problem(one.problem, arguments.solve, run);
    terminal.clear();
    exit = std::max(exit, exit_for(result.outcome));
    (job.several ? document["results"].emplace_back(Json::object()) : document)
        .update(solve_json(job, one.problem, result));
    if (arguments.format == Format::kJson) continue;
    print(fmt::format(
        "{}{}\n\n{}\n{}\n{}, {}, {}\n", &one == job.cases.data() ? "" : "\n", job.heading(),
        job.drawing(one.problem),
        goal_text(job, one.problem) + solve_text(job, one.problem, result, arguments.solve.boards),
        result.method, plural(result.nodes, "node"), describe_seconds(run.seconds() - began)));
  }
  document["seconds"] = run.seconds();
  if (arguments.format == Format::kJson) print(to_text(document));
  return exit;
}

}  // namespace pegs::app
