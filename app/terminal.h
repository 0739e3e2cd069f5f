// The program as the library's client: its output, its progress line, Ctrl-C and its exit codes.
#pragma once

#include <pegs/request.h>

#include <chrono>

namespace pegs::app {

enum class Exit { kDone = 0, kNo = 1, kBadInput = 2, kLimit = 3, kFault = 70, kInterrupted = 130 };

// From now on Ctrl-C cancels jobs. If the program has not ended 0.7 s later, it says so and exits anyway.
void catch_interrupts();
bool interrupted();

// Writes results to standard output. Throws Error if they cannot be written.
void print(const std::string& text);

// Runs `work`, and turns whatever it throws into a message and an exit code. If the command line's `words`
// ask for JSON, the error is printed as that too.
Exit guarded(const std::function<Exit()>& work, const std::vector<std::string>& words = {});

// For kProfileTask: hands standard input to `run_profile_task`, and prints the reply.
Exit work_for_parent();

// Makes the request, and prints its result. Only the first of the ranks prints.
Exit ask_at_terminal(const Request& request, bool show_progress, Ranks* ranks = nullptr);

}  // namespace pegs::app
