// Which requests need a helper program: a count under a launcher, and a race with a rival.
#pragma once

#include <pegs/request.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "engine/messages/messages.h"

namespace pegs::app {

// What a launcher such as mpirun, mpiexec or srun has told this process, through its environment.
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

// Other libraries' tables, which `pegs profile` races through the helper pegs-rivals.
struct Rival {
  std::string_view name;
  std::string_view needs;
};

inline constexpr std::array<Rival, 4> kRivals{{
    {"tbb", "oneTBB: install libtbb-dev"},
    {"cuckoo", "libcuckoo: install libcuckoo-dev"},
    {"boost",
     "Boost 1.81 or later: install libboost1.81-dev on Debian 12, or libboost-headers from conda-forge"},
    {"boost-concurrent",
     "Boost 1.83 or later: install libboost-dev on Debian 13, or libboost-headers from conda-forge"},
}};

inline bool asks_for(const Request& request, const Rival& rival) {
  const auto [first, last] = request.options.equal_range("memo");
  return request.command == "profile" && std::any_of(first, last, [&](const auto& option) {
           return ("," + option.second + ",").find("," + std::string(rival.name) + ",") != std::string::npos;
         });
}

}  // namespace pegs::app
