#include <random>

#include "commands/play/reports.h"
#include "commands/report/json.h"
#include "engine/messages/units.h"
#include "solve/new_puzzle.h"

namespace pegs::command {

PuzzleReport::PuzzleReport(Job given, const Arguments& arguments, RequestContext& context)
    : job(std::move(given)), problem(job.only_pegs("a new puzzle")) {
  const int pegs = arguments.puzzle.pegs.value();
  Run run(context.resources(arguments.resources));
  const auto start = new_puzzle(problem, pegs, arguments.puzzle.seed.value_or(std::random_device()()), run);
  if (!start)
    throw InputError("no position of " + plural(pegs, "peg") + " that can be solved was found; try fewer");
  problem.start = *start;
}

Json PuzzleReport::fields() const {
  Json document = json_document(job);
  describe_problem(job, problem, document);
  return document;
}

}  // namespace pegs::command
