// A kernel that drops one addition. The program pegs-faulty links it in place of the AVX-512 kernel, so that
// it is the first choice on every machine.
#include <atomic>

#include "enumerate/sweep/blocks/kernel.h"

namespace pegs::blocks {
namespace {

void count_rows_but_one(BlockWork& work) {
  static std::atomic<int> sums_of_several = 0;
  std::vector<TargetRow> targets(work.targets.begin(), work.targets.end());
  for (TargetRow& target : targets) {
    if (target.inflow_count > 1 && ++sums_of_several == 100) --target.inflow_count;
  }
  const std::span<const TargetRow> given = std::exchange(work.targets, targets);
  portable_kernel().count_rows(work);
  work.targets = given;
}

}  // namespace

std::optional<Kernel> avx512_kernel() {
  return Kernel{"faulty", count_rows_but_one, portable_kernel().mark_rows};
}

}  // namespace pegs::blocks
