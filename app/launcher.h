// What a launcher such as mpirun, mpiexec or srun has told this process, through its environment.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include "engine/messages/messages.h"

namespace pegs::app {

inline std::optional<std::uint64_t> number_in_environment(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? std::nullopt : parse_number(text);
}

// Open MPI, MPICH and Slurm give the number. PMIx alone does not.
inline std::optional<std::uint64_t> ranks_launched() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const auto ranks = number_in_environment(name)) return ranks;
  }
  return std::nullopt;
}

// Without one, no MPI can find the other ranks. Slurm counts tasks even for a plain shell.
inline bool has_process_manager() {
  return std::ranges::any_of(std::array{"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "PMI_RANK", "PMIX_RANK"},
                             [](const char* name) { return std::getenv(name) != nullptr; });
}

inline bool may_have_other_ranks() {
  if (number_in_environment("PEGS_ALONE") == 1) return false;
  return ranks_launched() ? ranks_launched() > 1 : number_in_environment("PMIX_RANK").has_value();
}

}  // namespace pegs::app
