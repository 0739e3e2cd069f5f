#include "enumerate/core/machine.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <vector>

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

// The folders of the control groups that enclose this process, of version 2 and of version 1's `controller`.
std::vector<std::string> enclosing_groups(const std::string& root, const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {  // "number:controllers:path"
    const size_t first = line.find(':');
    const size_t second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string controllers = line.substr(first + 1, second - first - 1);
    if (!controllers.empty() && ("," + controllers + ",").find("," + controller + ",") == std::string::npos)
      continue;
    const std::string mount = root + "/sys/fs/cgroup" + (controllers.empty() ? "" : "/" + controller);
    for (std::string group = line.substr(second + 1) + '/'; group.find('/') != std::string::npos;) {
      group.resize(group.rfind('/'));
      folders.push_back(mount + group);
    }
  }
  return folders;
}

struct MemoryFiles {
  const char* limit;
  const char* usage;
  const char* prefix;  // Of the lines in memory.stat.
};
// Past memory.high a process is not killed, but is slowed almost to a stop.
constexpr std::array kMemoryFiles{MemoryFiles{"/memory.max", "/memory.current", ""},
                                  MemoryFiles{"/memory.high", "/memory.current", ""},
                                  MemoryFiles{"/memory.limit_in_bytes", "/memory.usage_in_bytes", "total_"}};

u64 held_in(const std::string& folder, const MemoryFiles& files) {
  u64 held = number(folder + files.usage).value_or(0);
  for (const std::string cache :
       {"inactive_file ", "active_file "})  // The kernel drops these before it kills.
    held -= std::min(held, number(folder + "/memory.stat", files.prefix + cache).value_or(0));
  return held;
}

}  // namespace

u64 available_memory(const std::string& root) {
  const auto installed = static_cast<u64>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  u64 least = 1024 * number(root + "/proc/meminfo", "MemAvailable").value_or(installed / 1024);
  for (const std::string& folder : enclosing_groups(root, "memory")) {
    for (const MemoryFiles& files : kMemoryFiles) {
      if (const auto limit = number(folder + files.limit))
        least = std::min(least, *limit - std::min(*limit, held_in(folder, files)));
    }
  }
  return least;
}

std::optional<u64> address_space_left() {
  std::optional<u64> left;
  for (const auto& [resource, label] : {std::pair{RLIMIT_AS, "VmSize"}, {RLIMIT_DATA, "VmData"}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const u64 mapped = std::min<u64>(limit.rlim_cur, 1024 * number("/proc/self/status", label).value_or(0));
    left = std::min(left.value_or(limit.rlim_cur), limit.rlim_cur - mapped);
  }
  return left;
}

std::optional<int> core_quota(const std::string& root) {
  std::optional<int> least;
  for (const std::string& folder : enclosing_groups(root, "cpu")) {
    const auto text = [&](const char* name) { return field(folder + name, "").value_or("") + ' '; };
    std::istringstream words(text("/cpu.max") + text("/cpu.cfs_quota_us") + text("/cpu.cfs_period_us"));
    std::int64_t quota = 0;  // Without one, the files say "max" or -1.
    std::int64_t period = 0;
    if (!(words >> quota >> period) || quota <= 0 || period <= 0) continue;
    const auto cores = static_cast<int>(divide_up(quota, period));
    least = std::min(least.value_or(cores), cores);
  }
  return least;
}

std::string host_and_cores() {
  return field("/proc/sys/kernel/hostname", "").value_or("") + ' ' +
         field("/proc/self/status", "Cpus_allowed_list").value_or("");
}

u64 resident_memory() { return 1024 * number("/proc/self/status", "VmRSS").value_or(0); }

// Not getrusage: its figure includes the peak of the program that started this one.
u64 peak_memory() { return 1024 * number("/proc/self/status", "VmHWM").value_or(0); }

u64 huge_page_memory() { return 1024 * number("/proc/self/smaps_rollup", "AnonHugePages").value_or(0); }

double seconds_queued() {
  double seconds = 0;
  std::error_code error;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", error)) {
    double running = 0, queued = 0;
    if (std::ifstream(thread.path() / "schedstat") >> running >> queued) seconds += queued / 1e9;
  }
  return seconds;
}

std::string processor_name() {
  const auto about = [](const char* label) { return field("/proc/cpuinfo", label).value_or("unknown"); };
#ifdef __aarch64__
  return "Arm (implementer " + about("CPU implementer") + ", part " + about("CPU part") + ")";
#else
  return about("model name") + " (family " + about("cpu family") + ", model " + about("model\t") + ")";
#endif
}

}  // namespace pegs
