// The processor's own counters, where the system lets a program read them. Virtual machines seldom do.
#pragma once

#include <map>
#include <string>

#include "engine/bits.h"

namespace pegs::command {

// Counts from now on, in this thread and in those that it starts.
class HardwareCounters {
 public:
  HardwareCounters();
  HardwareCounters(const HardwareCounters&) = delete;
  HardwareCounters& operator=(const HardwareCounters&) = delete;
  ~HardwareCounters();

  // Without those that had to take turns with other counters, and so missed a part of the time.
  std::map<std::string, u64> read() const;

 private:
  std::map<std::string, int> descriptors_;
};

}  // namespace pegs::command
