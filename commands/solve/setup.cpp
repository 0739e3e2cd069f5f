#include "commands/solve/setup.h"

#include <fmt/format.h>

#include "commands/solve/replay.h"
#include "engine/messages/option.h"

namespace pegs::command {
namespace {

std::vector<Jump> known_solution(const Job& job, const Arguments& arguments, RequestContext& context) {
  job.only_pegs(option("known"));
  const ReplayReport replay(job, arguments, context);
  if (replay.illegal) {
    throw InputError(fmt::format("jump {} of {}, {}, is illegal: {}", replay.jumps.size() + 1,
                                 option("known"), replay.illegal->jump, replay.illegal->reason));
  }
  if (!replay.reached->solved()) {
    throw InputError(fmt::format("the jumps of {} are legal, but do not solve this problem. {}",
                                 option("known"), replay.reached->ending_in_words(job.notation)));
  }
  return replay.jumps;
}

}  // namespace

SolveSetup::SolveSetup(const Job& job, const Arguments& arguments, RequestContext& context) {
  const SolveArguments& asked = arguments.solve;
  options_ = {asked.shortest, asked.max_nodes, asked.fewest_pegs, asked.most_pegs, asked.longest_finish};
  options_.prove_only = asked.prove_only;
  options_.seed = asked.seed;
  options_.enough_moves = asked.enough_moves;
  if (asked.prove_only && arguments.moves.empty() && !asked.work_folder)
    throw InputError(fmt::format("{} needs a solution, from {} or {}", option("prove_only"),
                                 option("known", "FILE"), option("work_folder", "DIR")));
  if (!arguments.moves.empty()) options_.known = known_solution(job, arguments, context);
  if (!asked.work_folder) return;
  const Problem problem = job.only_pegs(option("work_folder"));
  OneProcess alone;
  folder_ = std::make_unique<WorkFolder>(
      *asked.work_folder, describe_job({&problem, 1}, "fewest moves", true, true), alone, arguments.unshared);
  options_.folder = folder_.get();
}

SolveResult spell_options(SolveResult result, const RequestContext& context) {
  for (std::optional<LimitReached>* limit : {&result.limit, &result.proof_given_up}) {
    if (*limit) *limit = context.spell_options(**limit);
  }
  return result;
}

}  // namespace pegs::command
