// The commands. Each prints its result and returns the exit code.
#pragma once

#include <filesystem>

#include "app/arguments.h"

namespace pegs::app {

enum class Exit { kDone = 0, kNo = 1, kBadInput = 2, kLimit = 3, kFault = 70, kInterrupted = 130 };

Exit run_count(const Arguments& arguments);
Exit run_solve(const Arguments& arguments);
Exit run_replay(const Arguments& arguments);
Exit run_profile(const Arguments& arguments);
Exit run_verify(const Arguments& arguments);
Exit run_boards(const Arguments& arguments);

std::filesystem::path own_program();

// Becomes one of the helper programs that lie beside this one or in its library folder. They link the
// libraries that would slow every start. Throws InputError if it was not built.
[[noreturn]] void run_helper(const std::string& name, const std::vector<std::string>& words);

// Runs `work`, and turns whatever it throws into a message and an exit code.
Exit guarded(absl::FunctionRef<Exit()> work);

}  // namespace pegs::app
