#include "app/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "app/units.h"
#include "engine/drawing.h"
#include "engine/errors.h"
#include "engine/named_boards.h"
#include "engine/play.h"
#include "engine/reading/text.h"
#include "engine/suggest.h"

namespace pegs::app {
namespace {

PegPuzzle read_diagram_file(const std::string& path, const ReadOptions& options) {
  const std::string bytes = read_input(path);
  try {
    return read_diagram(bytes, options);
  } catch (const InputError& error) {
    throw InputError(input_name(path) + ": " + error.what());
  }
}

Puzzle load_puzzle(const BoardArguments& arguments) {
  const std::string& text = arguments.board;
  if (auto named = named_puzzle(text, arguments.reading.lattice)) return *std::move(named);
  if (is_game_id(text)) return read_diagram(text, arguments.reading);
  if (std::error_code error; text != "-" && !std::filesystem::exists(text, error)) {
    const auto meant = suggest_board(text);
    throw InputError(fmt::format("there is no board or file called {}; {}", in_quotes(text),
                                 meant ? "did you mean '" + *meant + "'?" : "'pegs boards' lists the names"));
  }
  return read_diagram_file(text, arguments.reading);
}

Position load_goal(const Board& board, const BoardArguments& arguments, const std::string& path) {
  ReadOptions options = arguments.reading;
  options.lattice = board.lattice();
  options.is_start = false;
  const PegPuzzle goal = read_diagram_file(path, options);
  if (goal.board != board)
    throw InputError("the goal in " + input_name(path) + " is not drawn on the same board as the start");
  if (!goal.start || goal.start->empty()) throw InputError("the goal in " + input_name(path) + " has no peg");
  return *goal.start;
}

std::vector<Case> peg_cases(const PegPuzzle& puzzle, const Notation& notation,
                            const BoardArguments& arguments) {
  const Board& board = puzzle.board;
  const std::string finish = lower_case(arguments.finish);
  std::optional<Position> fixed_goal;
  if (finish != "any" && finish != "start") fixed_goal = Position(notation.hole(arguments.finish));
  if (arguments.goal_file) fixed_goal = load_goal(board, arguments, *arguments.goal_file);

  std::vector<Case> cases;
  const auto add = [&](Position vacancies, int multiplicity) {
    if (finish == "start" && vacancies.empty())
      throw InputError("--finish start needs a start with an empty hole");
    cases.push_back({PegProblem{board, board.full() ^ vacancies, finish == "start" ? vacancies : fixed_goal},
                     multiplicity});
  };
  for (const std::string& start : arguments.starts) {
    if (lower_case(start) != "all") {
      add(notation.holes(start), 1);
      continue;
    }
    if (arguments.starts.size() > 1) throw InputError("--start all cannot go with another --start");
    for (const Position holes :
         hole_orbits(board, fixing(symmetries(board), fixed_goal.value_or(Position())))) {
      add(Position(holes.first()), holes.size());
    }
  }
  if (!cases.empty()) return cases;
  if (!puzzle.start)
    throw InputError("this board has no centre; name the empty hole, as in --start a1, or use --start all");
  add(board.full() ^ *puzzle.start, 1);
  return cases;
}

}  // namespace

std::string input_name(const std::string& path) { return path == "-" ? "standard input" : printable(path); }

std::string read_input(const std::string& path) {
  const auto close = [](std::FILE* file) { file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin
                                                                     : std::fopen(path.c_str(), "rb"));
  std::string bytes;
  for (std::array<char, 4096> piece{}; file && bytes.size() <= kMostInputBytes;) {
    const size_t count = std::fread(piece.data(), 1, piece.size(), file.get());
    if (count == 0) break;
    bytes.append(piece.data(), count);
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError("cannot read " + input_name(path) + ": " + std::generic_category().message(errno));
  }
  if (bytes.size() > kMostInputBytes)
    throw InputError(input_name(path) + " is larger than the limit of 1 MiB");
  return bytes;
}

Job make_job(const std::string& name, const Puzzle& puzzle, const BoardArguments& arguments) {
  if (const auto* frogs = std::get_if<FrogProblem>(&puzzle)) {
    if (!arguments.starts.empty() || arguments.finish != "any" || arguments.goal_file) {
      throw InputError("frogs take no --start, --finish or --goal; give the row itself, as in frogs:LL_LRRR");
    }
    return {name, Notation(board_of(*frogs), arguments.first_number), {{*frogs}}};
  }
  const auto& pegs = std::get<PegPuzzle>(puzzle);
  const Notation notation(pegs.board, arguments.first_number);
  return {name,
          notation,
          peg_cases(pegs, notation, arguments),
          arguments.starts.size() > 1 || lower_case(joined(arguments.starts)) == "all",
          pegs.left_out,
          arguments.starts.empty() ? pegs.start_doubt : pegs.outline_doubt};
}

Job load_job(const BoardArguments& arguments) {
  return make_job(input_name(arguments.board), load_puzzle(arguments), arguments);
}

void Job::require_no_doubt() const {
  if (doubt) throw InputError(name + ": " + *doubt);
}

const Problem& Job::only_problem(std::string_view command) const {
  if (cases.size() != 1) throw InputError(fmt::format("'pegs {}' takes one start at a time", command));
  return cases.front().problem;
}

std::vector<std::string> Job::vacancies(const Problem& problem) const {
  if (const auto* frogs = std::get_if<FrogProblem>(&problem)) return {notation.name(Hole{frogs->start.gap})};
  return notation.names(notation.board().full() ^ std::get<PegProblem>(problem).start);
}

std::string Job::finish(const Problem& problem) const {
  const auto* pegs = std::get_if<PegProblem>(&problem);
  return pegs != nullptr && pegs->goal ? joined(notation.names(*pegs->goal), ",") : "any";
}

std::string Job::drawing(const Problem& problem) const {
  return draw(notation,
              [symbols = position_text(problem)](Hole hole) { return symbols.substr(hole.index, 1); }) +
         left_out_note();
}

std::string Job::left_out_note() const {
  const size_t shown = left_out.size() > 6 ? 5 : left_out.size();
  std::string note = left_out.empty() ? "" : "\n";
  for (const Line& line : std::span(left_out).first(shown))
    note += fmt::format("{}line {}: {}\n", kLeftOut, line.number, in_quotes(line.text));
  if (shown == left_out.size()) return note;
  return note +
         fmt::format("{}{} more, up to line {}\n", kLeftOut, left_out.size() - shown, left_out.back().number);
}

std::string Job::heading() const {
  if (const auto* frogs = std::get_if<FrogProblem>(&cases.front().problem)) {
    return fmt::format("frogs:{}: {}", frogs->text(frogs->start), plural(frogs->places, "place"));
  }
  const Board& board = notation.board();
  return fmt::format("{}: {} on the {} lattice", name, plural(board.size(), "hole"),
                     lattice_name(board.lattice()));
}

}  // namespace pegs::app
