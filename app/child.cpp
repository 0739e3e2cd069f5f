#include "app/child.h"

#include <absl/cleanup/cleanup.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

namespace pegs::app {

ChildResult run_child(absl::FunctionRef<int()> body, const Run& run) {
  const auto refused = [] {
    return LimitReached("cannot start a process: " + std::generic_category().message(errno));
  };
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw refused();
  const absl::Cleanup close_pipe = [&] { close(ends[0]); };
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ends[1], STDOUT_FILENO);
    _exit(body());
  }
  close(ends[1]);
  if (child < 0) throw refused();
  absl::Cleanup stop_child = [&] {
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
  };
  std::string output;
  for (std::array<char, 4096> piece{};;) {
    run.check();
    if (pollfd readable{ends[0], POLLIN, 0}; poll(&readable, 1, 100) <= 0) continue;
    const ssize_t count = read(ends[0], piece.data(), piece.size());
    if (count == 0) break;
    output.append(piece.data(), std::max<ssize_t>(count, 0));
  }
  std::move(stop_child).Cancel();
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  run.check();
  return {output, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)};
}

}  // namespace pegs::app
