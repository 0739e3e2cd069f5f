// What this machine can give a job, and what the process has taken.
#pragma once

#include <optional>
#include <string>

#include "engine/bits.h"

namespace pegs {

// The least of the system's available memory and the room under every enclosing control group's limits.
// `root` is where /proc and /sys are found.
u64 available_memory(const std::string& root = "");

// What this process may yet map, if `ulimit -v` or `ulimit -d` bounds that.
std::optional<u64> address_space_left();

// The least of the enclosing control groups' quotas of processor time, in cores, rounded up.
std::optional<int> core_quota(const std::string& root = "");

// Processes for which this is the same run on the same cores.
std::string host_and_cores();

u64 resident_memory();
u64 peak_memory();

// The part of the resident memory that lies on huge pages.
u64 huge_page_memory();

// How long this process's threads have waited for a core, added together.
double seconds_queued();

// The processor's name and its model numbers. A virtual machine may give one name to several generations.
std::string processor_name();

}  // namespace pegs
