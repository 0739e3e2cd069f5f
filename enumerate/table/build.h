// Builds a table: a sweep back from the goal for each position class, whose levels are written as they come.
#pragma once

#include <filesystem>
#include <functional>

#include "engine/board.h"
#include "enumerate/core/run.h"

namespace pegs::table {

struct Built {
  u64 positions = 0;  // That can be solved.
  u64 entries = 0;    // The same up to symmetry.
  u64 bytes = 0;
};

using Append = std::function<void(std::string_view)>;

// Hands over the table's bytes in pieces. Without a goal, one peg anywhere will do.
Built build(const Board& board, std::optional<Position> goal, const Append& append, Run& run);

// The same into a regular file, which appears whole or not at all, and replaces only a table.
Built build(const Board& board, std::optional<Position> goal, const std::filesystem::path& name, Run& run);

}  // namespace pegs::table
