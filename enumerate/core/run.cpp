#include "enumerate/core/run.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/errors.h"
#include "enumerate/core/machine.h"

namespace pegs {

namespace {

// Each thread needs a few megabytes of its own, so a small budget gets fewer than there are cores.
int usual_threads(std::optional<u64> memory) {
  constexpr u64 kBytesEach = u64{24} << 20;
  return static_cast<int>(std::clamp<u64>(memory.value_or(~u64{0}) / kBytesEach, 1, Scheduler::cores()));
}

}  // namespace

Run::Run(const Resources& resources)
    : threads_(resources.threads ? *resources.threads : usual_threads(resources.memory)),
      budget_(resources.memory ? *resources.memory : available_memory() / 8 * 7),
      time_limit_(resources.time_limit),
      observer_(resources.observer) {
  if (threads_ < 1 || threads_ > kMostThreads) {
    throw InputError(fmt::format("the number of threads must be from 1 to {}", kMostThreads));
  }
  budget_.charge(resources.memory_in_use);
  if (threads_ > 1) scheduler_ = Scheduler::make(threads_);
}

double Run::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

void Run::check() const {
  if (observer_ != nullptr && observer_->cancelled()) throw Interrupted();
  if (time_limit_ && seconds() > *time_limit_) {
    throw LimitReached(fmt::format("the time limit of {:g} s was reached", *time_limit_));
  }
  if (share_ends_ && seconds() > *share_ends_)
    throw LimitReached(fmt::format("its share of the time limit of {:g} s was reached", time_limit_.value()));
}

void Run::allow_share_of_time(double share) {
  share_ends_.reset();
  if (time_limit_ && share < 1) share_ends_ = seconds() + share * (*time_limit_ - seconds());
}

void Run::report(std::string_view stage, double fraction) {
  if (observer_ == nullptr || seconds() < next_report_.load(std::memory_order_relaxed)) return;
  if (reporting_.exchange(true)) return;
  next_report_ = seconds() + 0.1;
  observer_->on_progress({stage, fraction});
  reporting_ = false;
}

void Run::parallel_for(size_t count, absl::FunctionRef<void(size_t)> body) {
  if (!scheduler_) {
    for (size_t index = 0; index < count; ++index) body(index);
    return;
  }
  scheduler_->parallel_for(count, body);
}

int Run::worker() const { return scheduler_ ? scheduler_->worker() : 0; }

}  // namespace pegs
