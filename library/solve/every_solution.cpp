// "solve" with the option "all".
#include "library/solve/lines.h"
#include "library/solve/report.h"
#include "words/option.h"

namespace pegs::library {

Status list_solutions(const Job& job, const Arguments& arguments, Run& run, Caller& caller) {
  const Problem& problem = job.only_problem(option("all"));
  const bool json = arguments.format == Format::kJson;
  const std::string line_end = arguments.one_line ? "" : "\n";
  if (json) caller.write("{\"solution_list\": [");
  SolutionLines lines(job.notation, arguments, caller);
  SolveResult result =
      for_each_solution(problem, arguments.solve.max_nodes, run, [&](std::span<const Jump> jumps) {
        lines.add(jumps);
        return lines.count() != arguments.solve.limit;
      });
  lines.flush();
  const u64 count = lines.count();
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

}  // namespace pegs::library
