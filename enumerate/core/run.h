// One job's threads, memory, clock and callbacks. The library keeps no global settings and never prints:
// whatever a method needs from outside comes through its Run.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "enumerate/core/memory.h"

namespace pegs {

struct Progress {
  std::string_view stage;
  double fraction = 0;  // An estimate of the fraction of the stage that is done.
};

double steady_seconds();

class Observer {
 public:
  virtual ~Observer() = default;

  // Called from any of the job's threads, one at a time, at most ten times a second.
  virtual void on_progress(const Progress& /*progress*/) {}

  // Something that the user should hear of before the result. It is called from the job's own thread.
  virtual void note(const Message& /*message*/) {}

  // Polled often, from all of the job's threads at once.
  virtual bool cancelled() const { return false; }

  // The job's clock, in seconds from any fixed moment.
  virtual double now() const { return steady_seconds(); }
};

inline constexpr int kMostThreads = 1024;

struct Resources {
  std::optional<int> threads;  // Every core that `memory` has room for, unless given.
  std::optional<u64> memory;   // Bytes. Most of what the machine has free, unless given.
  bool whole_process = false;  // Whether `memory` bounds all of the process, and not only the job's tables.
  std::optional<double> time_limit;  // Seconds.
  Observer* observer = nullptr;
};

// The budget of a job that was given none. It leaves a part of the free memory to other programs.
u64 usable_memory();

// The cores that this process may use, by its affinity mask and its control groups.
int usable_cores();

// Those that were asked for, or else every core; but no more than the memory has room for.
int threads_that_fit(const Resources& resources);

// The threads behind a Run. oneTBB's are in scheduler.cpp; a test may link others in their place.
class Scheduler {
 public:
  static std::unique_ptr<Scheduler> make(int threads);

  // Those in this process's affinity mask.
  static int cores();

  virtual ~Scheduler() = default;

  // As Run's.
  virtual void parallel_for(size_t count, absl::FunctionRef<void(size_t)> body) = 0;
  virtual int worker() const = 0;
};

class Run {
 public:
  explicit Run(const Resources& resources = {});
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  int threads() const { return threads_; }
  MemoryBudget& budget() { return budget_; }
  double seconds() const;
  void forget_observer() { observer_ = nullptr; }  // For a run that outlives the call that made it.
  void restart_clock() { began_ = now(); }

  // Throws Interrupted if the caller has cancelled, and LimitReached once the time is up.
  void check() const;

  // Until it is called again, `check` throws once this fraction of the remaining time has passed.
  void allow_share_of_time(double fraction);

  bool has_time_limit() const { return time_limit_.has_value(); }

  void report(std::string_view stage, double fraction);
  void note(const Message& message) const {
    if (observer_ != nullptr) observer_->note(message);
  }

  // Calls `body(index)` for each index below `count`, as oneTBB tasks. Calls may nest.
  void parallel_for(size_t count, absl::FunctionRef<void(size_t)> body);

  // Inside `parallel_for`: a number below threads() that no other running thread has. Outside, it is 0.
  int worker() const;

 private:
  double now() const { return observer_ != nullptr ? observer_->now() : steady_seconds(); }

  int threads_;
  MemoryBudget budget_;
  std::optional<double> time_limit_;
  std::optional<double> slice_ends_;
  Observer* observer_;
  double began_ = now();
  std::atomic<bool> reporting_ = false;
  std::atomic<double> next_report_ = 0;
  std::unique_ptr<Scheduler> scheduler_;
};

// Calls `body(chunk, number)` in parallel, for each run of `size` items.
template <class Item, class Body>
void for_each_chunk(std::span<Item> items, size_t size, Run& run, Body body) {
  run.parallel_for(divide_up(items.size(), size), [&](size_t number) {
    run.check();
    body(items.subspan(number * size, std::min(size, items.size() - number * size)), number);
  });
}

}  // namespace pegs
