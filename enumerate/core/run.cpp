#include "enumerate/core/run.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "engine/errors.h"
#include "enumerate/core/machine.h"

namespace pegs {

namespace {

// Address space that is mapped but never charged: a stack for each thread, and libraries that are loaded
// late.
constexpr u64 kMappedForAThread = u64{5} << 20;
constexpr u64 kMappedBesides = u64{32} << 20;

MemoryBudget::Terms terms_for(const Resources& resources, int threads) {
  MemoryBudget::Terms terms =
      resources.memory ? MemoryBudget::Terms{*resources.memory, "allow more with " + option("memory"),
                                             resources.whole_process}
                       : MemoryBudget::Terms{usable_memory(), "run it where more memory is free"};
  if (const auto space = address_space_left()) {
    const u64 usable = *space - std::min(*space, kMappedBesides + threads * kMappedForAThread);
    if (usable < terms.limit) return {usable, "raise the limit that ulimit sets", terms.whole_process};
  }
  return terms;
}

}  // namespace

u64 usable_memory() { return available_memory() / 8 * 7; }

int usable_cores() {
  static const int kCores = std::min(Scheduler::cores(), core_quota().value_or(kMostThreads));
  return kCores;
}

// A thread's buffers take up to four megabytes. Unless the user has chosen, most of the memory is kept for
// the job.
int threads_that_fit(const Resources& resources) {
  const u64 bytes_each = u64{resources.threads ? 10U : 24U} << 20;
  const auto most = std::clamp<u64>(terms_for(resources, 0).limit / bytes_each, 1, kMostThreads);
  return std::min(resources.threads.value_or(usable_cores()), static_cast<int>(most));
}

Run::Run(const Resources& resources)
    : threads_(resources.threads ? *resources.threads : threads_that_fit(resources)),
      budget_(terms_for(resources, threads_)),
      time_limit_(resources.time_limit),
      observer_(resources.observer) {
  if (threads_ < 1 || threads_ > kMostThreads) {
    throw InputError(fmt::format("the number of threads must be from 1 to {}", kMostThreads));
  }
  if (budget_.left() == 0) throw OutOfMemory(budget_);
  if (threads_ > 1) scheduler_ = Scheduler::make(threads_);
}

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double Run::seconds() const { return now() - began_; }

void Run::check() const {
  if (observer_ != nullptr && observer_->cancelled()) throw Interrupted();
  if (time_limit_ && seconds() > *time_limit_) {
    throw LimitReached(LimitKind::kTime, fmt::format("the time limit of {:g} s was reached", *time_limit_));
  }
  if (slice_ends_ && seconds() > *slice_ends_)
    throw LimitReached(LimitKind::kTimeSlice,
                       fmt::format("its part of the time limit of {:g} s was reached", time_limit_.value()));
}

void Run::allow_share_of_time(double fraction) {
  slice_ends_.reset();
  if (time_limit_ && fraction < 1) slice_ends_ = seconds() + fraction * (*time_limit_ - seconds());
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
