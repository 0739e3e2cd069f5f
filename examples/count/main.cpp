#include <pegs/pegs.h>

#include <iostream>

int main() {
  try {
    const pegs::Puzzle puzzle = pegs::Puzzle::named("english").with_finish("d4");
    const pegs::Counts counts = pegs::count(puzzle);
    std::cout << counts.figures.at("games") << " games\n" << counts.figures.at("solutions") << " solutions\n";
    for (const std::string& jump : pegs::solve(puzzle).jumps) std::cout << jump << ' ';
    std::cout << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
