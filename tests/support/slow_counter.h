// A slow, obvious counter to test against. It includes nothing from the engine.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace slow {

struct Puzzle {
  std::vector<std::pair<int, int>> holes;  // Row and column.
  int directions = 4;                      // 4, 6 or 8.
  std::string start;                       // 'x' or '.' for each hole.
  std::string goal;                        // Empty for one peg anywhere.
};

using Figures = std::map<std::string, std::string>;

struct Answer {
  Figures figures;
  std::vector<Figures> levels;
  std::map<int, std::string> solutions_by_finish;
  std::vector<Figures> winning_levels;
  std::map<std::string, std::string> solutions_from;  // For every position.
};

Answer count(const Puzzle& puzzle);

// By breadth-first search, a whole move at a time. Negative if there is no solution.
int fewest_moves(const Puzzle& puzzle);

// The games and the solutions of a row of frogs.
std::pair<long, long> count_frogs(const std::string& row);

}  // namespace slow
