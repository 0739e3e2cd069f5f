// The other processes that the program starts: its helpers, and a fresh copy of itself for each timed run.
#include <absl/cleanup/cleanup.h>
#include <fcntl.h>
#include <pegs/error.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>

#include "app/program.h"

namespace pegs::app {
namespace {

// Beside this program, or where an installation puts it.
std::optional<std::string> find_program(const std::string& name, const char* installed) {
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const std::filesystem::path& program : {folder / name, folder / installed / name}) {
    if (access(program.c_str(), X_OK) == 0) return program;
  }
  return std::nullopt;
}

Error cannot_start() {
  return {Error::Kind::kLimit, "cannot start a process: " + std::generic_category().message(errno)};
}

std::string read_all(int descriptor, const std::function<void()>& check) {
  std::string output;
  for (std::array<char, 4096> piece{};;) {
    check();
    if (pollfd readable{descriptor, POLLIN, 0}; poll(&readable, 1, 100) <= 0) continue;
    const ssize_t count = read(descriptor, piece.data(), piece.size());
    if (count == 0) return output;
    output.append(piece.data(), std::max<ssize_t>(count, 0));
  }
}

}  // namespace

void exec_helper(const std::string& name, const std::vector<std::string>& words) {
  if (const auto helper = find_program(name, PEGS_HELPER_FOLDER)) {
    std::vector<char*> pointers{const_cast<char*>(helper->c_str())};
    for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
    pointers.push_back(nullptr);
    execv(helper->c_str(), pointers.data());
  }
  throw Error(Error::Kind::kBadInput, "this needs the helper program " + name +
                                          ", which has not been built; 'scripts/build " + name +
                                          "' builds it");
}

std::optional<std::string> in_fresh_process(const std::string& task, const std::function<void()>& check) {
  // Only a helper has to look for the program, which may have been renamed or replaced since it started.
  const bool is_helper = std::string_view(program_invocation_short_name) == "pegs-serve";
  const std::string program =
      is_helper ? find_program("pegs", PEGS_PROGRAM_FOLDER).value_or("pegs") : "/proc/self/exe";
  // A file without a name. Unlike a pipe, it needs nobody at the other end.
  const int input = memfd_create("pegs", MFD_CLOEXEC);
  const absl::Cleanup close_input = [&] { close(input); };
  std::array<int, 2> output{};
  if (pwrite(input, task.data(), task.size(), 0) != std::ssize(task) || pipe2(output.data(), O_CLOEXEC) != 0)
    throw cannot_start();
  const absl::Cleanup close_output = [&] { close(output[0]); };
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input, STDIN_FILENO);
    dup2(output[1], STDOUT_FILENO);
    // Older versions of cpp-httplib let a child inherit their connections.
    for (int descriptor = STDERR_FILENO + 1; descriptor < 1024; ++descriptor) close(descriptor);
    execl(program.c_str(), "pegs", kProfileTask, nullptr);
    _exit(127);
  }
  close(output[1]);
  if (child < 0) throw cannot_start();
  absl::Cleanup stop_child = [&] {
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
  };
  std::string reply = read_all(output[0], check);
  std::move(stop_child).Cancel();
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  check();
  if (WIFEXITED(status) && WEXITSTATUS(status) == 0) return reply;
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) return std::nullopt;
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  throw Error(Error::Kind::kFault, "a timed run ended with exit code " + std::to_string(code));
}

}  // namespace pegs::app
