// The commands. Each prints its result and returns the exit code.
#pragma once

#include "app/arguments.h"

namespace pegs::app {

enum class Exit { kDone = 0, kNo = 1, kBadInput = 2, kLimit = 3, kFault = 70, kInterrupted = 130 };

Exit run_count(const Arguments& arguments);
Exit run_solve(const Arguments& arguments);
Exit run_replay(const Arguments& arguments);
Exit run_profile(const Arguments& arguments);
Exit run_verify(const Arguments& arguments);
Exit run_boards(const Arguments& arguments);

// Runs `work`, and turns whatever it throws into a message and an exit code.
Exit guarded(absl::FunctionRef<Exit()> work);

}  // namespace pegs::app
