#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <optional>

#include "enumerate/core/run.h"

namespace pegs {
namespace {

class TbbScheduler : public Scheduler {
 public:
  explicit TbbScheduler(int threads) : arena_(threads) {
    // An arena alone never gets more threads than there are cores.
    if (threads > cores()) more_threads_.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }

  void parallel_for(size_t count, absl::FunctionRef<void(size_t)> body) override {
    arena_.execute([&] { tbb::parallel_for(size_t{0}, count, body); });
  }

  // The index is negative in a thread that is in no arena.
  int worker() const override { return std::max(0, tbb::this_task_arena::current_thread_index()); }

 private:
  std::optional<tbb::global_control> more_threads_;
  tbb::task_arena arena_;
};

}  // namespace

std::unique_ptr<Scheduler> Scheduler::make(int threads) { return std::make_unique<TbbScheduler>(threads); }

int Scheduler::cores() { return tbb::info::default_concurrency(); }

}  // namespace pegs
