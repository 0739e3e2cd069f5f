// The threads behind a Run. oneTBB's are in scheduler.cpp; a test may link others in their place.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>

namespace pegs {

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

}  // namespace pegs
