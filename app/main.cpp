#include <cstdlib>

#include "app/commands.h"
#include "app/terminal.h"

namespace pegs::app {
namespace {

bool started_by_mpirun() {
  const char* ranks = std::getenv("OMPI_COMM_WORLD_SIZE");
  return ranks != nullptr && std::string_view(ranks) != "1";
}

Exit dispatch(const std::vector<std::string>& words) {
  if (started_by_mpirun()) run_helper("pegs-mpi", words);
  const Arguments arguments = parse_command_line(words);
  switch (arguments.command) {
    case Command::kCount:
      return run_count(arguments);
    case Command::kSolve:
      return run_solve(arguments);
    case Command::kReplay:
      return run_replay(arguments);
    case Command::kProfile:
      return run_profile(arguments);
    case Command::kServe:
      run_helper("pegs-serve", words);
    case Command::kVerify:
      return run_verify(arguments);
    case Command::kBoards:
      return run_boards(arguments);
    case Command::kHelp:
      break;
  }
  print(arguments.help);
  return words.empty() ? Exit::kBadInput : Exit::kDone;
}

}  // namespace
}  // namespace pegs::app

int main(int argc, char** argv) {
  pegs::app::catch_interrupts();
  return static_cast<int>(pegs::app::guarded([&] { return pegs::app::dispatch({argv + 1, argv + argc}); }));
}
