// A count's look-ups and stores as a file, for replaying in another table or in a cache simulator.
//
// Each is a little-endian 64-bit word: the key, with the top bit set for a store. They are those of one
// thread with a memo that forgets nothing, so the file is the same on every machine.
#pragma once

#include "bench/profile/experiment.h"
#include "commands/report/output_file.h"

namespace pegs::command {

struct TraceSummary {
  u64 look_ups = 0, stores = 0;
  std::string xxh3;  // Of the whole file: 64 bits, as 16 hexadecimal digits.
};

// Throws InputError unless the studies are one count, on a board whose keys leave the top bit free.
TraceSummary write_trace(std::span<const Study> studies, const Resources& limits, OutputFile& file);

}  // namespace pegs::command
