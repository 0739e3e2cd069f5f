// Plain threads in place of oneTBB's. The system's oneTBB is not built for ThreadSanitizer, which therefore
// cannot see it hand work from one thread to another, and takes every such hand-over for a race.
#include <atomic>
#include <future>
#include <mutex>
#include <numeric>
#include <vector>

#include "enumerate/core/run.h"

namespace pegs {
namespace {

thread_local int own_worker = 0;

class PlainThreads : public Scheduler {
 public:
  explicit PlainThreads(int threads) : idle_(threads - 1) { std::iota(idle_.begin(), idle_.end(), 1); }

  // The caller works too, with the help of whichever workers are idle.
  void parallel_for(size_t count, absl::FunctionRef<void(size_t)> body) override {
    std::atomic<size_t> next = 0;
    const auto work = [&] {
      for (size_t index = 0; (index = next.fetch_add(1, std::memory_order_relaxed)) < count;) body(index);
    };
    std::vector<std::future<void>> helpers;
    for (const std::lock_guard lock(mutex_); !idle_.empty() && helpers.size() + 1 < count; idle_.pop_back()) {
      helpers.push_back(std::async(std::launch::async, [&, number = idle_.back()] {
        own_worker = number;
        work();
        const std::lock_guard done(mutex_);
        idle_.push_back(number);
      }));
    }
    work();
    for (std::future<void>& helper : helpers) helper.get();
  }

  int worker() const override { return own_worker; }

 private:
  std::mutex mutex_;
  std::vector<int> idle_;
};

}  // namespace

std::unique_ptr<Scheduler> Scheduler::make(int threads) { return std::make_unique<PlainThreads>(threads); }

int Scheduler::cores() { return 4; }

}  // namespace pegs
