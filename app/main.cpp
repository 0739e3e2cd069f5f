#include "app/command_line.h"
#include "app/launcher.h"
#include "app/processes.h"
#include "app/terminal.h"

namespace pegs::app {
namespace {

Exit dispatch(const std::vector<std::string>& words) {
  if (words.size() == 1 && words[0] == kWorkApart) return work_for_parent();
  // Under Open MPI the helper refuses every other command. Under the rest, each rank runs its own.
  const bool for_ranks =
      (!words.empty() && words[0] == "count") || number_in_environment("OMPI_COMM_WORLD_SIZE");
  if (for_ranks && may_have_other_ranks()) become_helper("pegs-mpi", words);
  const Invocation invocation = parse_command_line(words);
  if (invocation.request.command == "serve") become_helper("pegs-serve", words);
  if (!invocation.request.command.empty()) return ask_at_terminal(invocation.request, invocation.progress);
  print(invocation.help);
  return words.empty() ? Exit::kBadInput : Exit::kDone;
}

}  // namespace
}  // namespace pegs::app

int main(int argc, char** argv) {
  pegs::app::catch_interrupts();
  const std::vector<std::string> words{argv + 1, argv + argc};
  return static_cast<int>(pegs::app::guarded([&] { return pegs::app::dispatch(words); }, words));
}
