#include <cstdlib>

#include "app/command_line.h"
#include "app/processes.h"
#include "app/terminal.h"

namespace pegs::app {
namespace {

bool started_by_mpirun() {
  const char* ranks = std::getenv("OMPI_COMM_WORLD_SIZE");
  return ranks != nullptr && std::string_view(ranks) != "1";
}

Exit dispatch(const std::vector<std::string>& words) {
  if (words.size() == 1 && words[0] == kWorkApart) return work_for_parent();
  if (started_by_mpirun()) become_helper("pegs-mpi", words);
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
