// A kernel that drops one addition. The program pegs-faulty links it in place of the AVX-512 kernel, so that
// it is the first choice on every machine.
#include <atomic>
#include <cstdlib>

#include "enumerate/sweep/blocks/kernel.h"

namespace pegs::blocks {
namespace {

void count_rows_but_one(BlockWork& work) {
  // The balance check does not cover end positions, so only a second count can find this fault.
  if (std::getenv("PEGS_FAULT_IN_ENDS") != nullptr) {
    static std::atomic<bool> made = false;
    portable_kernel().count_rows(work);
    if (work.end_positions > 0 && !made.exchange(true)) --work.end_positions;
    return;
  }
  static std::atomic<int> sums_of_several = 0;
  std::vector<TargetRow> targets(work.targets.begin(), work.targets.end());
  for (TargetRow& target : targets) {
    if (target.addend_count > 1 && ++sums_of_several == 100) --target.addend_count;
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
