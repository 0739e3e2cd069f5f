#include "enumerate/core/machine.h"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <limits>
#include <optional>

namespace pegs {
namespace {

// What follows `label` on the first line of a file that starts with it.
std::optional<std::string> field(const std::string& path, const std::string& label) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(label)) continue;
    return line.substr(std::min(line.size(), line.find_first_not_of(" \t:", label.size())));
  }
  return std::nullopt;
}

std::optional<u64> number(const std::string& path, const std::string& label = "") {
  const std::string text = field(path, label).value_or("");
  u64 value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) return std::nullopt;
  return value;
}

struct GroupFiles {
  const char* mount;
  const char* limit;
  const char* usage;
  const char* reclaimable;  // File cache, which the kernel drops before it kills.
};
constexpr GroupFiles kVersion1{"/sys/fs/cgroup/memory", "/memory.limit_in_bytes", "/memory.usage_in_bytes",
                               "total_inactive_file "};
constexpr GroupFiles kVersion2{"/sys/fs/cgroup", "/memory.max", "/memory.current", "inactive_file "};

u64 room_in_group(const std::string& root, const GroupFiles& files, std::string group) {
  u64 room = std::numeric_limits<u64>::max();
  while (true) {
    std::string folder = root;
    folder.append(files.mount).append(group);
    if (const auto limit = number(folder + files.limit)) {
      const u64 usage = number(folder + files.usage).value_or(0);
      const u64 held =
          usage - std::min(usage, number(folder + "/memory.stat", files.reclaimable).value_or(0));
      room = std::min(room, *limit - std::min(*limit, held));
    }
    const size_t slash = group.rfind('/');
    if (slash == std::string::npos) return room;
    group.resize(slash);
  }
}

}  // namespace

u64 available_memory(const std::string& root) {
  const auto installed = static_cast<u64>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  u64 room = 1024 * number(root + "/proc/meminfo", "MemAvailable").value_or(installed / 1024);
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {  // "number:controllers:path"
    const size_t first = line.find(':');
    const size_t second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string controllers = line.substr(first + 1, second - first - 1);
    if (!controllers.empty() && controllers.find("memory") == std::string::npos) continue;
    room = std::min(
        room, room_in_group(root, controllers.empty() ? kVersion2 : kVersion1, line.substr(second + 1)));
  }
  return room;
}

u64 resident_memory() { return 1024 * number("/proc/self/status", "VmRSS").value_or(0); }

// Not getrusage: its figure includes the peak of the program that started this one.
u64 peak_memory() { return 1024 * number("/proc/self/status", "VmHWM").value_or(0); }

std::string processor_name() { return field("/proc/cpuinfo", "model name").value_or("unknown"); }

}  // namespace pegs
