// The other processes that the program starts: its helpers, and a fresh copy of itself for each timed run.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace pegs::app {

// With only this argument, `pegs` hands its standard input to `run_profile_task`.
inline constexpr const char* kProfileTask = "--profile-task";

// Becomes one of the helper programs that lie beside this one or in its library folder. They link the
// libraries that would slow every start. Throws Error if it was not built.
[[noreturn]] void exec_helper(const std::string& name, const std::vector<std::string>& words);

// For Client::isolate. `check` is called ten times a second, and the child is killed if it throws, or if the
// calling thread dies.
std::optional<std::string> in_fresh_process(const std::string& task, const std::function<void()>& check);

}  // namespace pegs::app
