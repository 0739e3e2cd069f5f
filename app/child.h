// A child process whose standard output is read to the end.
#pragma once

#include <absl/functional/function_ref.h>

#include <string>

#include "enumerate/core/run.h"

namespace pegs::app {

struct ChildResult {
  std::string output;
  int exit_code;  // 128 plus the signal, if one ended it.
};

// Forks and calls `body`, which may exec, and whose return value is the exit code. The child is killed if
// `run` is cancelled or out of time, and then this throws; and it is killed if the calling thread dies.
ChildResult run_child(absl::FunctionRef<int()> body, const Run& run);

}  // namespace pegs::app
