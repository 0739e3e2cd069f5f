#include "enumerate/sweep/blocks/kernel.h"

#include "engine/errors.h"

namespace pegs::blocks {

std::vector<Kernel> available_kernels() {
  std::vector<Kernel> kernels;
  for (const auto& kernel : {avx512_kernel(), avx2_kernel(), simd128_kernel()}) {
    if (kernel) kernels.push_back(*kernel);
  }
  kernels.push_back(portable_kernel());
  return kernels;
}

Kernel choose_kernel(const std::optional<std::string>& name) {
  for (const Kernel& kernel : available_kernels()) {
    if (!name || kernel.name == *name) return kernel;
  }
  throw InputError("there is no kernel " + in_quotes(*name) + " for this processor; it can run " +
                   joined(strings_of(available_kernels(), &Kernel::name)));
}

}  // namespace pegs::blocks
