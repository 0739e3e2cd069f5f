#include <absl/cleanup/cleanup.h>

#include <condition_variable>
#include <semaphore>

#include "app/program.h"
#include "app/serve/server.h"

namespace pegs::app::serve {
namespace {

using namespace std::chrono_literals;

// A memo comparison is timed, so it waits for the other jobs to end, and new ones wait for it.
class Turn {
 public:
  Turn(bool alone, const std::atomic<bool>& cancelled) : alone_(alone) {
    std::unique_lock lock(mutex);
    comparisons += alone ? 1 : 0;
    const auto may_begin = [&] { return (alone ? running : comparisons) == 0; };
    while (!cancelled && !changed.wait_for(lock, 50ms, may_begin)) continue;
    ++running;
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() {
    const std::lock_guard lock(mutex);
    --running;
    comparisons -= alone_ ? 1 : 0;
    changed.notify_all();
  }

 private:
  static inline std::mutex mutex;
  static inline std::condition_variable changed;
  static inline int running = 0, comparisons = 0;  // The comparisons include those that wait.

  bool alone_;
};

}  // namespace

std::shared_ptr<Task> Task::start(Request request) {
  static std::counting_semaphore<kMostTasks> slots(kMostTasks);
  // A task that was just cancelled keeps its slot until it notices, so a newcomer waits a little.
  if (!slots.try_acquire_for(1s)) return nullptr;
  absl::Cleanup never_started = [] { slots.release(); };
  auto task = std::make_shared<Task>();
  task->answer_ = std::async(std::launch::async, [request = std::move(request), &own = *task] {
    const absl::Cleanup ended = [] { slots.release(); };
    try {
      return own.answer(request);
    } catch (const Error& error) {
      return error.finished().empty() ? error_line(error) : error.finished();  // That has the error too.
    } catch (const std::exception& error) {
      return error_line(error);
    }
  });
  std::move(never_started).Cancel();
  return task;
}

Task::Line Task::next_line() {
  if (answer_.wait_for(100ms) == std::future_status::ready) return {answer_.get(), true};
  const std::lock_guard lock(mutex_);
  return {progress_line(progress_), false};
}

void Task::show(const Client::Progress& progress) {
  const std::lock_guard lock(mutex_);
  progress_ = progress;
}

std::string Task::answer(const Request& request) {
  show({.stage = "waiting for another job"});
  const Turn turn(request.command == "profile", cancelled_);
  if (cancelled_) throw Error(Error::Kind::kCancelled, "interrupted");
  show({});
  Client client = page_client();
  client.cancelled = [this] { return cancelled_.load(std::memory_order_relaxed); };
  client.on_progress = [this](const Client::Progress& progress) { show(progress); };
  client.isolate = [this,
                    deadline = std::chrono::steady_clock::now() + kLongestProfile](const std::string& task) {
    return in_fresh_process(task, [&] {
      if (cancelled_) throw Error(Error::Kind::kCancelled, "interrupted");
      const std::string late =
          "the time limit of " + std::to_string(kLongestProfile.count()) + " s was reached";
      if (std::chrono::steady_clock::now() > deadline)
        throw Error(Error::Kind::kLimit, late, {Error::Limit::kTime, late});
    });
  };
  return ask(request, client).output;
}

}  // namespace pegs::app::serve
