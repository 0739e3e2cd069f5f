// The command "solve".
#include <fmt/format.h>

#include "enumerate/solve/stepper.h"
#include "library/request/commands.h"
#include "library/solve/report.h"
#include "words/option.h"
#include "words/text.h"
#include "words/units.h"

namespace pegs::library {
namespace {

Status status_of(Outcome outcome) {
  if (outcome == Outcome::kSolved) return Status::kDone;
  return outcome == Outcome::kImpossible ? Status::kNo : Status::kLimit;
}

Status list_solutions(const Job& job, const Arguments& arguments, Run& run, Caller& caller) {
  const Problem& problem = job.only_problem(option("all"));
  const bool json = arguments.format == Format::kJson;
  const std::string line_end = arguments.one_line ? "" : "\n";
  if (json) caller.write("{\"solution_list\": [");
  u64 count = 0;
  SolveResult result =
      for_each_solution(problem, arguments.solve.max_nodes, run, [&](std::span<const Jump> jumps) {
        caller.write(json ? (count == 0 ? "" : ",") + line_end + jumps_json(job.notation, jumps).dump()
                          : joined(job.notation.moves(jumps), " ") + '\n');
        return ++count != arguments.solve.limit;
      });
  if (result.outcome == Outcome::kUnknown) result.jumps.reset();
  result.limit = caller.in_own_words(result.limit);
  if (json) {
    Json rest = json_document(job);
    rest.update(solve_json(job, problem, result));
    rest["listed"] = std::to_string(count);
    rest["complete"] = result.outcome != Outcome::kUnknown && count != arguments.solve.limit;
    caller.write(line_end + "]," + to_text(rest, arguments.one_line).substr(1));
  } else if (result.outcome != Outcome::kSolved) {
    const std::string why = solve_text(job, problem, result, false);
    caller.note(why.substr(0, why.size() - 1));
  }
  return status_of(result.outcome);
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
    return to_text(line, true);
  }
  const bool about_position =
      event.kind == SearchEvent::Kind::kDeadEnd || event.kind == SearchEvent::Kind::kSolved;
  const std::string indent(size_t{2} * (about_position ? event.depth : event.depth - 1), ' ');
  return fmt::format("{}{}{}\n", indent, event_name(event.kind), about_position ? "" : " " + jump);
}

Status trace(const Job& job, const Arguments& arguments, Run& run, Caller& caller) {
  const auto stepper = Stepper::make(job.only_problem(option("trace")), arguments.solve.plain_options(), run);
  const u64 limit = arguments.solve.limit.value_or(SolveArguments::kUsualEvents);
  for (u64 shown = 0; const auto event = stepper->next(); ++shown) {
    run.check();
    if (shown == limit)
      throw LimitReached("the trace stops after " + plural(limit, "event") + "; " + option("limit", "N") +
                         " shows more");
    if (stepper->nodes() > arguments.solve.max_nodes.value_or(~u64{0}))
      throw LimitReached("the limit of nodes was reached");
    caller.write(event_line(*event, *stepper, job.notation, arguments.format));
  }
  return stepper->solved() ? Status::kDone : Status::kNo;
}

SolveResult solve_problem(const Problem& problem, const SolveArguments& arguments, Run& run) {
  if (arguments.plain) return solve_plainly(problem, arguments.plain_options(), run);
  return solve(problem, {arguments.shortest, arguments.max_nodes}, run);
}

}  // namespace

Status run_solve(const Arguments& arguments, Caller& caller) {
  const Job job = load_job(arguments.board, caller.client());
  job.require_no_doubt();
  Run run(caller.resources(arguments.resources));
  if (arguments.solve.all) return list_solutions(job, arguments, run, caller);
  if (arguments.solve.trace) return trace(job, arguments, run, caller);

  Json document = json_document(job);
  Status status = Status::kDone;
  for (const Case& one : job.cases) {
    const double began = run.seconds();
    SolveResult result = solve_problem(one.problem, arguments.solve, run);
    result.limit = caller.in_own_words(result.limit);
    status = std::max(status, status_of(result.outcome));
    (job.several ? document["results"].emplace_back(Json::object()) : document)
        .update(solve_json(job, one.problem, result));
    if (arguments.format == Format::kJson) continue;
    caller.write(fmt::format(
        "{}{}\n\n{}\n{}\n{}, {}, {}\n", &one == job.cases.data() ? "" : "\n", job.heading(),
        job.drawing(one.problem),
        goal_text(job, one.problem) + solve_text(job, one.problem, result, arguments.solve.boards),
        result.method, plural(result.nodes, "node"), describe_seconds(run.seconds() - began)));
  }
  document["seconds"] = run.seconds();
  if (arguments.format == Format::kJson) caller.write(to_text(document, arguments.one_line));
  return status;
}

}  // namespace pegs::library
