// "solve" with the option "all".
#include "commands/solve/lines.h"
#include "commands/solve/report.h"
#include "commands/solve/setup.h"
#include "engine/messages/option.h"

namespace pegs::command {

Listing::Listing(Job given, const Arguments& arguments, RequestContext& context,
                 absl::FunctionRef<bool(std::span<const Jump>)> take)
    : job(std::move(given)) {
  job.require_unambiguous();
  const Problem& problem = job.only_problem(option("all"));
  const SolveSetup setup(job, arguments, context);
  Run run(context.resources(arguments.resources));
  const auto count_and_take = [&](std::span<const Jump> jumps) {
    ++listed;
    return complete = take(jumps) && listed != arguments.solve.limit;
  };
  result = spell_options(for_each_solution(problem, setup.options(), run, count_and_take), context);
  if (!result.limit) return;
  complete = false;
  if (!arguments.solve.shortest || listed > 0) result.jumps.reset();
}

Json Listing::fields() const {
  Json document = json_record(job);
  document.update(solve_json(job, job.cases.front().problem, result));
  document.update({{"listed", Count(listed)}, {"complete", complete}});
  return document;
}

Status list_solutions(const Job& job, const Arguments& arguments, RequestContext& context) {
  SolutionLines lines(job.notation, arguments, context);
  const Listing listing(job, arguments, context, [&](std::span<const Jump> jumps) {
    lines.add(jumps);
    return true;
  });
  lines.close(listing);
  if (arguments.format != Format::kJson && listing.result.outcome != Outcome::kSolved) {
    const std::string why = solve_text(job, job.cases.front().problem, listing.result, false);
    context.note(why.substr(0, why.size() - 1));
  }
  return status_of(listing.result.outcome);
}

}  // namespace pegs::command
