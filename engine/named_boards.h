// The boards that have names. To add one, add a line to the table in named_boards.cpp.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/puzzle.h"

namespace pegs {

struct NamedBoard {
  std::string_view name;
  std::string_view parameters;  // As the user writes them after a colon, such as "WxH".
  std::string_view usual;       // The parameters when none are given.
  std::string_view summary;
  Puzzle (*make)(std::string_view parameters);
};

std::span<const NamedBoard> named_boards();

// Empty if the text, up to any colon, is no board's name. Throws InputError for bad parameters.
std::optional<Puzzle> named_puzzle(std::string_view text, std::optional<Lattice> lattice = std::nullopt);

// The board that `text` is a slip for, with its parameters.
std::optional<std::string> suggest_board(std::string_view text);

}  // namespace pegs
