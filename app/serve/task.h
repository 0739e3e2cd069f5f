// Work that may take long. It runs on a thread of its own while the connection's thread sends its progress,
// and it lives only as long as that connection: hanging up cancels it, so there are no job numbers to keep.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <memory>
#include <mutex>

#include "app/json.h"
#include "enumerate/core/run.h"

namespace pegs::app::serve {

using Work = std::function<Json(Observer&)>;

// {"schema": 1, "error": {"kind": …, "message": …}}
Json error_json(std::string_view kind, std::string_view message);

// The same for the exception that is being handled.
Json current_error_json();

class Task : public Observer {
 public:
  // Null if kMostTasks are running, and none of them ends within a moment.
  static std::shared_ptr<Task> start(Work work);

  Task() = default;
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  ~Task() override { cancelled_ = true; }  // Then `answer_` waits for the thread.

  struct Line {
    std::string text;
    bool last;
  };

  // The result or the error if it comes within a tenth of a second, or else the progress so far.
  Line next_line();

  void on_progress(const Progress& progress) override;
  bool cancelled() const override { return cancelled_.load(std::memory_order_relaxed); }

 private:
  std::atomic<bool> cancelled_ = false;
  std::mutex mutex_;
  std::string stage_;
  double fraction_ = 0;
  std::future<std::string> answer_;  // Last, so that the thread has ended before the rest is destroyed.
};

}  // namespace pegs::app::serve
