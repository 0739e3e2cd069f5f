// From the words of a command line to a request.
#pragma once

#include <pegs/request.h>

namespace pegs::app {

struct Invocation {
  Request request;  // Without a command, there is only the help to print.
  std::string help;
  bool progress = false;
};

// The library's commands and options as the program has them: flags, and positional arguments in capitals.
struct ShellCommand {
  CommandHelp command;
  std::string examples;
};
std::vector<ShellCommand> shell_commands();

// "--work-dir", or "BOARD".
std::string shell_name(const std::string& name);

// `words` leaves out the program's name. Throws Error.
Invocation parse_command_line(const std::vector<std::string>& words);

}  // namespace pegs::app
