// How the prover and the finders share their turns. A finder's turn is due when `weight_of_proof` passes what
// its function here gives for the jumps that it has followed so far.
#pragma once

#include "solve/fewest/folder.h"

namespace pegs::fewest {

inline constexpr u64 kNever = ~u64{0};
inline constexpr u64 kTinyLevel = 20'000;
inline constexpr u64 kEarlyJumps = 4'000'000;
inline constexpr u64 kLargeLevel = 30'000'000;  // The proofs for boards of up to 37 holes seldom have one.

// The move beam finds most of its solutions early, so its share then falls.
inline u64 move_beam_due(u64 jumps) {
  return kTinyLevel + 2 * jumps + 30 * (jumps - std::min(jumps, kEarlyJumps));
}

inline u64 learning_finder_due(u64 jumps) { return kLargeLevel + jumps / 2; }

// The jumps that the proof's next level is likely to follow, or fewer if the levels no longer treble. While
// they grow fast, the end is far off and the finders should have most of the time. Later the prover should.
inline u64 weight_of_proof(std::span<const FrontierState> proof) {
  if (proof.empty()) return 0;
  const FrontierState& next = *std::ranges::min_element(proof, {}, &FrontierState::likely_jumps);
  const double growth =
      static_cast<double>(next.levels.back().size) / static_cast<double>(next.levels.front().size);
  return static_cast<u64>(static_cast<double>(next.likely_jumps) * std::min(1.0, growth / 3));
}

enum class Turn { kProver, kFinder, kNobody };

// `weight` is empty once the proof is given up. The finders then run until a limit of time or nodes. With
// neither, they get a fixed amount of further work.
inline Turn whose_turn(std::optional<u64> weight, u64 finder_due, u64 prover_jumps, bool has_limit) {
  // A short proof weighs at least its jumps so far, or it would finish a round that a finder could spare it.
  const u64 least_weight = std::min(prover_jumps, kEarlyJumps);
  if (weight) return std::max(*weight, least_weight) <= finder_due ? Turn::kProver : Turn::kFinder;
  if (finder_due == kNever) return Turn::kNobody;
  return has_limit || finder_due <= learning_finder_due(prover_jumps + kLargeLevel) ? Turn::kFinder
                                                                                    : Turn::kNobody;
}

}  // namespace pegs::fewest
