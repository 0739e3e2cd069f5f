// The program as the library's client: its output, its progress line, Ctrl-C and its exit codes.
#pragma once

#include "app/command_line.h"

namespace pegs::app {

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
