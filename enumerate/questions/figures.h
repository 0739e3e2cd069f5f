// The figures of a result, by name.
#pragma once

#include <array>
#include <string_view>

#include "enumerate/questions/result.h"

namespace pegs {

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
