// What a count asks for and what it gives back. A field that the method did not compute stays empty.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/position.h"
#include "enumerate/core/count.h"

namespace pegs {

enum class Question { kEverything, kSolutions, kPositions, kWinning, kChance, kMoves };

inline const char* question_name(Question question) {
  return std::array{
      "everything", "solutions", "positions", "winning", "chance", "moves"}[static_cast<size_t>(question)];
}

enum class Method { kAuto, kSweep, kSparse, kDepthFirst };

struct CountOptions {
  Question question = Question::kEverything;
  Method method = Method::kAuto;
  std::optional<std::string> memo;    // Implies the depth-first method.
  std::optional<int> depth;           // Stop after this many jumps.
  bool symmetry = true;               // Store one position for all of its images.
  std::optional<std::string> kernel;  // The instruction set; the best one unless given.
  std::optional<u64> cache_bytes;     // The size of a bounded memo.
};

// The positions that lie a given number of jumps from the start.
struct LevelFigures {
  std::optional<int> pegs;
  std::optional<Count> positions;
  std::optional<Count> positions_up_to_symmetry;
  std::optional<Count> sequences;
  std::optional<Count> end_positions;
  std::optional<Count> games_ended;
  std::optional<Count> winning;
  std::optional<Count> winning_up_to_symmetry;
  std::optional<double> chance_ended;

  bool operator==(const LevelFigures&) const = default;
};

struct CountResult {
  std::optional<Count> games;
  std::optional<Count> solutions;
  std::optional<Count> sequences;
  std::optional<Count> positions;
  std::optional<Count> positions_up_to_symmetry;
  std::optional<Count> winning;
  std::optional<Count> winning_up_to_symmetry;
  std::optional<std::map<Hole, Count>> solutions_by_finish;
  std::optional<std::map<int, Count>> solutions_by_moves;
  std::optional<double> chance;
  std::optional<std::vector<LevelFigures>> levels;

  std::string method;                  // "block sweep", "sparse sweep", "depth-first search", ...
  std::optional<std::string> memo;     // For the depth-first search.
  std::optional<std::string> kernel;   // For the block sweep and the depth-first search.
  std::optional<int> starts_in_sweep;  // If it shared its sweep with others.
  std::optional<int> threads;
  std::optional<int> resumed_from_level;
  std::optional<std::string> confirmed_by;  // The work of a second count that gave the same figures.

  LevelFigures& add_level(std::optional<int> pegs_at_start) {
    if (pegs_at_start) *pegs_at_start -= static_cast<int>(levels->size());
    return levels->emplace_back(LevelFigures{pegs_at_start});
  }

  Count sum_of(std::optional<Count> LevelFigures::*column) const {
    Count sum;
    for (const LevelFigures& level : *levels) sum += (level.*column).value_or(0);
    return sum;
  }
};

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

inline constexpr std::array<Figure<LevelFigures>, 7> kLevelFigures{{
    {"positions", &LevelFigures::positions},
    {"positions_up_to_symmetry", &LevelFigures::positions_up_to_symmetry},
    {"sequences", &LevelFigures::sequences},
    {"end_positions", &LevelFigures::end_positions},
    {"games_ended", &LevelFigures::games_ended},
    {"winning", &LevelFigures::winning},
    {"winning_up_to_symmetry", &LevelFigures::winning_up_to_symmetry},
}};

}  // namespace pegs
