#include "tests/support/random_problems.h"

#include <algorithm>

#include "engine/puzzle.h"
#include "formats/formats.h"

namespace pegs::test {
namespace {

// A piece of a regular board, closed under some of its symmetries.
Board random_board(std::mt19937& random) {
  const std::array<std::pair<const char*, Lattice>, 7> frames{{{"rect:5x5", Lattice::kSquare},
                                                               {"rect:4x4", Lattice::kSquare},
                                                               {"rect:6x3", Lattice::kSquare},
                                                               {"hexagon:3", Lattice::kTriangular},
                                                               {"triangle:5", Lattice::kTriangular},
                                                               {"rect:4x4", Lattice::kDiagonal},
                                                               {"rect:5x3", Lattice::kDiagonal}}};
  const auto& [name, lattice] = frames[random() % frames.size()];
  const Board frame = std::get<PegPuzzle>(*named_puzzle(name, lattice)).board;
  Group group = symmetries(frame);
  if (random() % 2 == 0) group = fixing(group, Position(Hole{static_cast<int>(random() % frame.size())}));
  std::vector<Position> orbits = hole_orbits(frame, group);
  std::ranges::shuffle(orbits, random);
  const int most = (lattice == Lattice::kSquare ? 18 : 15) - static_cast<int>(random() % 3);
  std::vector<Cell> cells;
  for (const Position orbit : orbits) {
    if (std::ssize(cells) + orbit.size() > most) continue;
    for (const Hole hole : orbit.holes()) cells.push_back(frame.cell(hole));
  }
  return {cells, lattice};
}

template <class Owner, size_t kCount>
slow::Figures figures_of(const Owner& owner, const std::array<Figure<Owner>, kCount>& all) {
  slow::Figures figures;
  for (const auto& [name, member] : all) {
    if (owner.*member) figures[std::string(name)] = (owner.*member)->decimal();
  }
  return figures;
}

}  // namespace

PegProblem random_problem(unsigned seed) {
  std::mt19937 random(seed);
  const Board board = random_board(random);
  const auto any_hole = [&] { return Position(Hole{static_cast<int>(random() % board.size())}); };
  PegProblem problem{board, board.full(), any_hole()};
  if (seed % 3 == 0) {
    problem.start = *problem.goal;
    std::vector<Jump> jumps = board.jumps();
    for (int round = 0; round < 8; ++round) {
      std::ranges::shuffle(jumps, random);
      for (const Jump& jump : jumps) {
        if (jump.legal_in(jump.played_on(problem.start))) problem.start = jump.played_on(problem.start);
      }
    }
  } else if (seed % 3 == 1) {
    const std::vector<Position> orbits = hole_orbits(board, symmetries(board));
    problem.start = board.full() ^ orbits[random() % orbits.size()];
  } else {
    problem.start = board.full() ^ *problem.goal;
  }
  if (random() % 2 == 0) problem.goal.reset();
  return problem;
}

PegProblem random_task(unsigned seed) {
  PegProblem problem = random_problem(seed);
  if (seed % 5 != 0) return problem;
  Problem now = problem;
  for (int played = 0; played < 7 && !now->legal_jumps().empty(); ++played)
    now = now->after(now->legal_jumps()[seed % now->legal_jumps().size()]);
  problem.goal = now->as_pegs()->start;
  return problem;
}

Position position_of(std::string_view text) {
  Position position;
  for (Hole hole; const char symbol : text) {
    if (symbol == 'x') position.add(hole);
    ++hole.index;
  }
  return position;
}

std::string random_frogs(unsigned seed) {
  std::mt19937 random(seed);
  std::string row = std::string(random() % 6, 'L') + '_' + std::string(random() % 6, 'R');
  if (seed % 4 != 0) std::ranges::shuffle(row, random);
  return row;
}

PegProblem named(std::string_view board, std::string_view start, std::string_view finish) {
  const PegPuzzle puzzle = std::get<PegPuzzle>(*named_puzzle(board));
  const Notation notation(puzzle.board);
  return {puzzle.board, start.empty() ? *puzzle.start : puzzle.board.full() ^ notation.holes(start),
          finish.empty() ? std::nullopt : std::optional(notation.holes(finish))};
}

slow::Puzzle as_slow(const PegProblem& problem) {
  slow::Puzzle puzzle{
      {}, static_cast<int>(directions(problem.board.lattice()).size()), Problem(problem)->text(), ""};
  for (const Hole hole : problem.board.holes())
    puzzle.holes.emplace_back(problem.board.cell(hole).row, problem.board.cell(hole).column);
  if (problem.goal) puzzle.goal = Problem(PegProblem{problem.board, *problem.goal})->text();
  return puzzle;
}

slow::Answer as_slow(const CountResult& result) {
  slow::Answer answer{figures_of(result, kResultFigures)};
  for (const LevelFigures& level : result.levels.value_or(std::vector<LevelFigures>()))
    answer.levels.push_back(figures_of(level, kLevelFigures));
  for (const auto& [hole, count] : result.solutions_by_finish.value_or(std::map<Hole, Count>()))
    answer.solutions_by_finish[hole.index] = count.decimal();
  return answer;
}

const slow::Answer& slow_answer(const PegProblem& problem) {
  static std::map<std::string, slow::Answer> known;
  const auto [entry, added] = known.try_emplace(describe(problem));
  if (added) entry->second = slow::count(as_slow(problem));
  return entry->second;
}

std::string describe(const PegProblem& problem) {
  return std::string(lattice_name(problem.board.lattice())) + " goal " + as_slow(problem).goal + '\n' +
         write_diagram(problem.board, problem.start);
}

}  // namespace pegs::test
