// What this machine can give a job, and what the process has taken.
#pragma once

#include <string>

#include "engine/bits.h"

namespace pegs {

// The least of the system's available memory and the room under every enclosing control group's limit.
// `root` is where /proc and /sys are found.
u64 available_memory(const std::string& root = "");

u64 resident_memory();
u64 peak_memory();

// The processor's name for itself, or "unknown".
std::string processor_name();

}  // namespace pegs
