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
  std::string names;
  for (const Kernel& kernel : available_kernels()) {
    if (!name || kernel.name == *name) return kernel;
    names.append(names.empty() ? "" : ", ").append(kernel.name);
  }
  throw InputError("there is no kernel '" + name.value_or("") + "' for this processor; it can run " + names);
}

}  // namespace pegs::blocks
