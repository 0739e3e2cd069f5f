// What `pegs` and its helper programs share: processes.cpp, command_line.cpp and terminal.cpp.
#pragma once

#include <pegs/request.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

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

// With only this argument, `pegs` hands its standard input to `run_profile_task`.
inline constexpr const char* kProfileTask = "--profile-task";

// Becomes one of the helper programs that lie beside this one or in its library folder. They link the
// libraries that would slow every start. Throws Error if it was not built.
[[noreturn]] void exec_helper(const std::string& name, const std::vector<std::string>& words);

// For Client::isolate. `check` is called ten times a second, and the child is killed if it throws, or if the
// calling thread dies.
std::optional<std::string> in_fresh_process(const std::string& task, const std::function<void()>& check);

enum class Exit { kDone = 0, kNo = 1, kBadInput = 2, kLimit = 3, kFault = 70, kInterrupted = 130 };

// A whole `main`. It hands `work` the command line's words, and turns whatever that throws into a message and
// an exit code. If the words ask for JSON, the error is printed as that too. Ctrl-C cancels jobs; if the
// program has not ended 0.7 s later, it says so and exits anyway.
int run_main(int argc, char** argv, const std::function<Exit(const std::vector<std::string>& words)>& work);
bool interrupted();

// Writes results to standard output. Throws Error if they cannot be written.
void print(const std::string& text);

// For kProfileTask: hands standard input to `run_profile_task`, and prints the reply.
Exit work_for_parent();

// Prints the help, or makes the request and prints its result. Only the first of the ranks prints.
Exit run_invocation(const Invocation& invocation, Ranks* ranks = nullptr);

}  // namespace pegs::app
