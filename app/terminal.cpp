// The program as the library's client: its output, its progress line, Ctrl-C and its exit codes.
#include <fmt/format.h>
#include <malloc.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <system_error>
#include <utility>

#include "app/program.h"
#include "engine/messages/messages.h"

namespace pegs::app {
namespace {

std::atomic<bool> ctrl_c = false;

std::atomic<bool> errors_are_json = false;
std::atomic<bool> error_reported = false;

// For a job that is slow to notice Ctrl-C. A signal handler may not format text, nor wait for a full pipe.
void end_at_once(int /*signal*/) {
  const auto say = [](int descriptor, std::string_view text) {
    if (pollfd ready{descriptor, POLLOUT, 0}; poll(&ready, 1, 0) == 1)
      std::ignore = write(descriptor, text.data(), text.size());
  };
  if (!error_reported.exchange(true)) {
    say(STDERR_FILENO, "pegs: interrupted\n");
    if (errors_are_json)
      say(STDOUT_FILENO, R"({"schema":1,"error":{"kind":"interrupted","message":"interrupted"}})"
                         "\n");
  }
  _exit(static_cast<int>(Exit::kInterrupted));
}

void on_interrupt(int signal) {
  if (ctrl_c.exchange(true)) end_at_once(signal);
  std::signal(SIGALRM, end_at_once);
  const itimerval grace{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_usec = 700'000}};
  setitimer(ITIMER_REAL, &grace, nullptr);
}

void write_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }
void note(const std::string& text) { write_error("pegs: " + text + '\n'); }

class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  bool on_terminal() const { return rewrites_; }

  void clear() {
    if (std::exchange(shown_, false)) write_error("\r\x1b[K");
  }

  void show(const Client::Progress& progress) {
    const Clock::time_point now = Clock::now();
    if (progress.stage.empty() || now < next_line_) return;
    next_line_ = now + std::chrono::milliseconds(rewrites_ ? 200 : 2000);
    std::string line = progress.task.empty() ? progress.stage : progress.task + ", " + progress.stage;
    if (progress.seconds_left) {
      line += fmt::format(": {:.0f}%, about {} left", 100 * progress.fraction,
                          describe_seconds(std::max(1.0, std::ceil(*progress.seconds_left))));
    }
    write_error(rewrites_ ? "\r" + line + "\x1b[K" : line + '\n');
    shown_ = rewrites_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool rewrites_ = isatty(STDERR_FILENO) != 0;
  bool shown_ = false;
  Clock::time_point next_line_ = Clock::now() + std::chrono::seconds(1);
};

Exit report_error(const Error& error, bool as_json) {
  if (!error_reported.exchange(true)) {
    // The output of the other starts; in JSON, with the error.
    const std::string& finished = error.finished();
    std::fputs((as_json && finished.empty() ? error_json(error) : finished).c_str(), stdout);
    std::fflush(stdout);
    note(error.what());
  }
  constexpr std::array kExits{Exit::kBadInput, Exit::kLimit, Exit::kInterrupted, Exit::kFault};
  return kExits[static_cast<size_t>(error.kind())];
}

Error fault(const std::exception& error) {
  return {Error::Kind::kFault, std::string("internal fault, so there is no result: ") + error.what()};
}

Exit report_current_exception() {
  try {
    throw;
  } catch (const Error& error) {
    return report_error(error.kind() == Error::Kind::kFault ? fault(error) : error, errors_are_json);
  } catch (const std::bad_alloc&) {
    return report_error({Error::Kind::kLimit, "the system ran out of memory"}, errors_are_json);
  } catch (const std::exception& error) {
    const bool no_thread = std::string_view(error.what()).find("pthread_create") != std::string_view::npos;
    return report_error(no_thread ? Error(Error::Kind::kLimit,
                                          "the system refused another thread; ask for fewer with --threads")
                                  : fault(error),
                        errors_are_json);
  }
}

// oneTBB's threads start each other, so a failure to start one is thrown where nothing can catch it.
[[noreturn]] void on_uncaught() {
  static std::mutex first;
  first.lock();  // Any other thread that fails waits here for the end.
  if (!std::current_exception()) std::abort();
  _exit(static_cast<int>(report_current_exception()));
}

}  // namespace

bool interrupted() { return ctrl_c.load(std::memory_order_relaxed); }

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
  throw Error(Error::Kind::kLimit, "cannot write the result: " + std::generic_category().message(errno));
}

int run_main(int argc, char** argv, const std::function<Exit(const std::vector<std::string>& words)>& work) {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on the size of files then gives an error, like a full disk.
  const std::vector<std::string> words{argv + 1, argv + argc};
  errors_are_json = std::ranges::count(words, "--json") > 0;
  std::set_terminate(on_uncaught);
  // Each thread's own heap would take 64 MiB of the address space.
  if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY)
    mallopt(M_ARENA_MAX, 1);
  try {
    return static_cast<int>(work(words));
  } catch (const std::exception&) {
    return static_cast<int>(report_current_exception());
  }
}

Exit work_for_parent() {
  std::string task;
  for (int byte = 0; (byte = std::getchar()) != EOF;) task += static_cast<char>(byte);
  print(run_profile_task(task));
  return Exit::kDone;
}

Exit run_invocation(const Invocation& invocation, Ranks* ranks) {
  if (invocation.request.command.empty()) {
    print(invocation.help);
    return Exit::kDone;
  }
  ProgressLine line;
  Client client{.cancelled = interrupted,
                .spelling = as_flag,
                .opens_files = true,
                .whole_process = true,
                .ranks = ranks};
  if ((invocation.progress || line.on_terminal()) && (ranks == nullptr || ranks->rank() == 0))
    client.on_progress = [&](const Client::Progress& progress) { line.show(progress); };
  client.write = [&](const std::string& text) {
    line.clear();
    print(text);
  };
  client.note = [&](const std::string& text) {
    line.clear();
    note(text);
  };
  client.isolate = [](const std::string& task) {
    return in_fresh_process(task, [] {
      if (interrupted()) throw Error(Error::Kind::kCancelled, "interrupted");
    });
  };
  const Result::Status status = ask(invocation.request, client).status;
  if (status == Result::Status::kDone) return Exit::kDone;
  return status == Result::Status::kNo ? Exit::kNo : Exit::kLimit;
}

}  // namespace pegs::app
