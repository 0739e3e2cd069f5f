// The problems that a request is about: one for each start. Whether they are of pegs or of frogs is decided
// here.
#pragma once

#include "commands/request/context.h"
#include "engine/problem.h"
#include "formats/formats.h"

namespace pegs::command {

// What a request's words for a board, a goal or a list of jumps stand for: a name, a file, or the text
// itself.
struct Input {
  std::string name;  // For messages. Empty for text that the request itself held.
  std::string bytes;

  // Calls `read` with the bytes, and puts the name before any InputError.
  template <class Read>
  auto with(Read read) const {
    try {
      return read(bytes);
    } catch (const InputError& error) {
      if (name.empty()) throw;
      throw InputError(name + ": " + error.message());
    }
  }
};

// With Client::opens_files, a file or standard input; otherwise the words themselves. Refuses more than
// `most_bytes` without reading them all. It keeps the run's time limit while it waits.
Input read_input(const std::string& words, RequestContext& context, size_t most_bytes = kMostInputBytes,
                 const Run* run = nullptr);

struct GivenPuzzle {
  std::string name;
  Puzzle puzzle;
  std::optional<Message> advice = {};
};

// These throw InputError.
GivenPuzzle load_puzzle(const BoardArguments& arguments, RequestContext& context);
Position load_goal(const Board& board, const BoardArguments& arguments, RequestContext& context);

struct Case {
  Problem problem;
  Position alike;  // With the start "all": the single vacancies that this one stands for.

  int multiplicity() const { return std::max(1, alike.size()); }
};

// A sentence for each, or for the first few. `of` may say which input they are from.
std::string left_out_lines(std::span<const Line> lines, std::string_view of = "");

struct Job {
  std::string name;
  Notation notation;
  std::vector<Case> cases;
  bool several = false;  // Whether the user asked for many starts, even if they come to one.

  // With one start: the jumps played already, and the positions from the start to that of the one case.
  std::vector<Jump> jumps;
  std::vector<Problem> positions;

  std::vector<Line> left_out;        // The diagram's lines that are not part of the board.
  std::optional<Message> ambiguity;  // Why these starts may not be the ones that were meant.
  std::optional<Message> ambiguity_of_other_starts;

  // Throws the ambiguity as an InputError. A board may be shown and played without this, but not counted or
  // solved.
  void require_unambiguous() const;

  // Throws InputError unless there is exactly one start.
  const Problem& only_problem(const Message& command) const;
  const PegProblem& only_pegs(const Message& command) const {
    return only_problem(command)->pegs_for(command);
  }

  std::vector<std::string> vacancies(const Problem& problem) const {
    return notation.names(problem->vacancies());
  }
  std::string start(const Problem& problem) const { return joined(vacancies(problem), ","); }
  std::string finish(const Problem& problem) const;  // "any", or holes separated by commas.
  std::string drawing(const Problem& problem) const;
  std::string drawing_of_starts(bool single) const;  // The full board, unless it is of a single start.
  // A paragraph to follow the drawing, or nothing.
  std::string left_out_note() const { return left_out.empty() ? "" : '\n' + left_out_lines(left_out); }
  std::string heading() const { return cases.front().problem->heading(name); }
};

// The problem from each of these starts, or from its own if there are none.
std::vector<Case> cases_from(const Problem& problem, const Notation& notation,
                             const std::vector<std::string>& starts);

// Every front end loads its problems here. Throws InputError.
Job load_job(const BoardArguments& arguments, RequestContext& context);

}  // namespace pegs::command
