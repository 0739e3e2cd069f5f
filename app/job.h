// From the user's words for a board, its starts and its finish, to the problems to work on.
#pragma once

#include <string>
#include <vector>

#include "app/arguments.h"
#include "engine/notation.h"
#include "engine/problem.h"

namespace pegs::app {

struct Case {
  Problem problem;
  int multiplicity = 1;  // How many single vacancies this start stands for.
};

struct Job {
  std::string name;
  Notation notation;
  std::vector<Case> cases;
  bool several = false;             // Whether the user asked for many starts, even if they come to one.
  std::vector<Line> left_out = {};  // The diagram's lines that gave no cell.
  std::optional<std::string> doubt = std::nullopt;  // Why these starts may not be the ones that were meant.

  // Throws the doubt as an InputError. A board may be shown and played without this, but not counted or
  // solved.
  void require_no_doubt() const;

  // Throws InputError unless there is exactly one start.
  const Problem& only_problem(std::string_view command) const;

  std::vector<std::string> vacancies(const Problem& problem) const;
  std::string finish(const Problem& problem) const;  // "any", or holes separated by commas.
  std::string drawing(const Problem& problem) const;
  std::string left_out_note() const;  // A paragraph to follow the drawing, or nothing.
  std::string heading() const;        // "english: 33 holes on the square lattice"
};

std::string input_name(const std::string& path);

// A file's bytes, or standard input's for "-". Refuses more than kMostInputBytes without reading them.
std::string read_input(const std::string& path);

// These throw InputError. The first opens no file.
Job make_job(const std::string& name, const Puzzle& puzzle, const BoardArguments& arguments);
Job load_job(const BoardArguments& arguments);

}  // namespace pegs::app
