#include "app/commands.h"
#include "app/terminal.h"

namespace pegs::app {
namespace {

Exit dispatch(const std::vector<std::string>& words) {
  const Arguments arguments = parse_command_line(words);
  switch (arguments.command) {
    case Command::kCount:
      return run_count(arguments);
    case Command::kVerify:
      return run_verify(arguments);
    case Command::kBoards:
      return run_boards(arguments);
    default:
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
