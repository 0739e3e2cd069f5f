// The processor's own counters, where the system lets a program read them. Virtual machines seldom do.
#pragma once

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <map>
#include <string>

#include "engine/bits.h"

namespace pegs::command {

// Counts from now on, in this thread and in those that it starts.
class HardwareCounters {
 public:
  HardwareCounters() {
    for (const auto& [name, event] : {std::pair{"cycles", PERF_COUNT_HW_CPU_CYCLES},
                                      {"instructions", PERF_COUNT_HW_INSTRUCTIONS},
                                      {"cache_misses", PERF_COUNT_HW_CACHE_MISSES},
                                      {"branch_misses", PERF_COUNT_HW_BRANCH_MISSES}}) {
      perf_event_attr wanted{};
      wanted.size = sizeof(wanted);
      wanted.type = PERF_TYPE_HARDWARE;
      wanted.config = event;
      wanted.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
      wanted.inherit = wanted.exclude_kernel = wanted.exclude_hv = 1;
      const auto descriptor =
          static_cast<int>(syscall(SYS_perf_event_open, &wanted, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
      if (descriptor >= 0) descriptors_[name] = descriptor;
    }
  }
  HardwareCounters(const HardwareCounters&) = delete;
  ~HardwareCounters() {
    for (const auto& [name, descriptor] : descriptors_) close(descriptor);
  }

  // Without those that had to take turns with other counters, and so missed a part of the time.
  std::map<std::string, u64> read() const {
    std::map<std::string, u64> counts;
    for (const auto& [name, descriptor] : descriptors_) {
      struct {
        u64 count, time_enabled, time_running;
      } got{};
      if (::read(descriptor, &got, sizeof(got)) == sizeof(got) && got.time_running == got.time_enabled)
        counts[name] = got.count;
    }
    return counts;
  }

 private:
  std::map<std::string, int> descriptors_;
};

}  // namespace pegs::command
