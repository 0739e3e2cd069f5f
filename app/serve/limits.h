// What a request may cost. docs/page.md lists the same figures.
#pragma once

#include <algorithm>
#include <cstddef>

#include "enumerate/core/machine.h"
#include "enumerate/core/run.h"

namespace pegs::app::serve {

inline constexpr size_t kMostBodyBytes = size_t{256} << 10;
inline constexpr int kMostTasks = 4;
inline constexpr int kMostTables = 2;
inline constexpr u64 kMostEvents = 5000;

inline constexpr double kHintSeconds = 20;
inline constexpr double kSolveSeconds = 30;
inline constexpr double kSearchSeconds = 30;
inline constexpr double kCountSeconds = 120;
inline constexpr double kProfileSeconds = 120;

// Every task and every kept table can take this much at once, and the machine still has some to spare.
inline u64 task_memory() {
  static const u64 bytes = std::min(u64{2} << 30, available_memory() / (kMostTasks + kMostTables + 1));
  return bytes;
}

inline Resources task_resources(Observer& observer, double seconds) {
  return {.memory = task_memory(), .time_limit = seconds, .observer = &observer};
}

}  // namespace pegs::app::serve
