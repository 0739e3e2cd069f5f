#include "app/helpers.h"
#include "app/program.h"

namespace pegs::app {
namespace {

Exit dispatch(const std::vector<std::string>& words) {
  if (words.size() == 1 && words[0] == kProfileTask) return work_for_parent();
  const Invocation invocation = parse_command_line(words);
  if (invocation.request.command == "count" && may_have_other_ranks()) {
    if (has_process_manager()) exec_helper("pegs-mpi", words);
    throw Error(Error::Kind::kBadInput,
                "Slurm started several tasks, but without PMI or PMIx, so they cannot count together; set "
                "PEGS_ALONE=1 to count in this process alone, or give srun --mpi=pmix");
  }
  if (std::ranges::any_of(kRivals, [&](const Rival& rival) { return asks_for(invocation.request, rival); }))
    exec_helper("pegs-rivals", words);
  if (invocation.request.command == "serve") exec_helper("pegs-serve", words);
  const Exit exit = run_invocation(invocation);
  return words.empty() ? Exit::kBadInput : exit;
}

}  // namespace
}  // namespace pegs::app

int main(int argc, char** argv) { return pegs::app::run_main(argc, argv, pegs::app::dispatch); }
