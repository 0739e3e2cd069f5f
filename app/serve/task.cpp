#include "app/serve/task.h"

#include <absl/cleanup/cleanup.h>

#include <condition_variable>

#include "app/serve/limits.h"
#include "engine/errors.h"

namespace pegs::app::serve {
namespace {

using namespace std::chrono_literals;

class Slots {
 public:
  // A task that was just cancelled keeps its slot until it notices, so a newcomer waits a little.
  bool take() {
    std::unique_lock lock(mutex_);
    if (!freed_.wait_for(lock, 1s, [&] { return taken_ < kMostTasks; })) return false;
    ++taken_;
    return true;
  }

  void give_back() {
    const std::lock_guard lock(mutex_);
    --taken_;
    freed_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  int taken_ = 0;
};

}  // namespace

Json error_json(std::string_view kind, std::string_view message) {
  return {{"schema", kSchema}, {"error", {{"kind", kind}, {"message", message}}}};
}

Json current_error_json() {
  try {
    throw;
  } catch (const InputError& error) {
    return error_json("input", error.what());
  } catch (const LimitReached& error) {
    return error_json("limit", error.what());
  } catch (const std::bad_alloc&) {
    return error_json("limit", "the system ran out of memory");
  } catch (const std::exception& error) {
    return error_json("fault", std::string("internal fault, so there is no result: ") + error.what());
  }
}

std::shared_ptr<Task> Task::start(Work work) {
  static Slots slots;
  if (!slots.take()) return nullptr;
  absl::Cleanup never_started = [] { slots.give_back(); };
  auto task = std::make_shared<Task>();
  task->answer_ = std::async(std::launch::async, [work = std::move(work), &observer = *task] {
    const absl::Cleanup ended = [] { slots.give_back(); };
    try {
      return to_text(work(observer), -1);
    } catch (const std::exception&) {
      return to_text(current_error_json(), -1);
    }
  });
  std::move(never_started).Cancel();
  return task;
}

Task::Line Task::next_line() {
  if (answer_.wait_for(100ms) == std::future_status::ready) return {answer_.get(), true};
  const std::lock_guard lock(mutex_);
  return {to_text({{"progress", {{"stage", stage_}, {"fraction", fraction_}}}}, -1), false};
}

void Task::on_progress(const Progress& progress) {
  const std::lock_guard lock(mutex_);
  stage_ = progress.stage;
  fraction_ = progress.fraction;
}

}  // namespace pegs::app::serve
