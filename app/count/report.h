// `pegs count`: the counts of every start of a job, and the ways to print them.
#pragma once

#include <array>
#include <functional>

#include "app/job.h"
#include "app/terminal.h"
#include "enumerate/beyond/peers.h"

namespace pegs::app {

struct RankCosts {
  u64 peak_bytes;
  u64 bytes_sent;
  double waiting_seconds;
};

struct CountReport {
  Job job;
  CountOptions options;
  std::vector<CountResult> results;  // One for each of the job's cases.
  CountResult total;                 // Games, solutions and sequences, weighted by multiplicity.
  double seconds = 0;
  double processor_seconds = 0;
  u64 peak_bytes = 0;
  std::vector<RankCosts> ranks;  // Under mpirun.
};

// `begin` is told of each of several starts before it is counted.
CountReport count_job(Job job, const CountArguments& arguments, Run& run,
                      const std::function<void(std::string)>& begin = {}, Peers* peers = nullptr);

std::string count_output(const CountReport& report, const Arguments& arguments);

std::string count_text(const CountReport& report, bool levels, Format format);
std::string count_csv(const CountReport& report, bool levels);

// A figure's name is the same in JSON and CSV, and in text with spaces for underscores.
template <class Owner>
struct Figure {
  std::string_view name;
  std::optional<Count> Owner::*member;
};

inline constexpr std::array<Figure<CountResult>, 7> kResultFigures{{
    {"games", &CountResult::games},
    {"solutions", &CountResult::solutions},
    {"sequences", &CountResult::sequences},
    {"positions", &CountResult::positions},
    {"positions_up_to_symmetry", &CountResult::positions_up_to_symmetry},
    {"winning", &CountResult::winning},
    {"winning_up_to_symmetry", &CountResult::winning_up_to_symmetry},
}};

inline constexpr std::array<Figure<Level>, 7> kLevelFigures{{
    {"positions", &Level::positions},
    {"positions_up_to_symmetry", &Level::positions_up_to_symmetry},
    {"sequences", &Level::sequences},
    {"end_positions", &Level::end_positions},
    {"games_ended", &Level::games_ended},
    {"winning", &Level::winning},
    {"winning_up_to_symmetry", &Level::winning_up_to_symmetry},
}};

}  // namespace pegs::app
