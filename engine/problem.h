// What every method is given: a position and a goal, of pegs or of frogs.
//
// Which of the two is settled when the Problem is made. Everything after that asks the interface below, and
// peg_problem.cpp and frogs.cpp give the answers. Code that is only for pegs asks `as_pegs`. A game
// in progress is a problem whose start is the present position.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "engine/board.h"
#include "engine/errors.h"
#include "engine/frogs.h"
#include "engine/notation.h"
#include "engine/symmetry.h"

namespace pegs {

// Which symmetries a search may use to store one position for all of its images.
enum class Merge {
  kNothing,
  kFixingStart,
  kFixingStartAndGoal,
  // These may move the start, so a method must count back from the goal, or count each image of the start.
  kFixingClassAndGoal,
};

// A problem of peg solitaire: a board, a start and a goal.
struct PegProblem {
  Board board;
  Position start;
  std::optional<Position> goal;  // Without one, a last peg in any hole will do.

  bool is_goal(Position position) const { return goal ? position == *goal : position.size() == 1; }
  int goal_pegs() const { return goal ? goal->size() : 1; }

  // The goal positions that the start's position class and peg count leave possible.
  std::vector<Position> possible_goals() const;

  Group group(Merge merge) const;
};

template <class Word>
class PegRules;
class FrogRules;
using AnyRules = std::variant<PegRules<u64>, PegRules<u128>, FrogRules>;
using AnyPosition = std::variant<Position, FrogPosition>;

class AnyProblem;

// It never changes, so copies are cheap and threads may share it.
class Problem {
 public:
  Problem(PegProblem pegs);           // NOLINT(*-explicit-*): each is a problem.
  Problem(const FrogProblem& frogs);  // NOLINT(*-explicit-*)

  const AnyProblem* operator->() const { return own_.get(); }
  bool operator==(const Problem& other) const;

 private:
  std::shared_ptr<const AnyProblem> own_;
};

// What is known of a problem's levels before any is made.
struct LevelBounds {
  std::vector<double> most_positions;  // For each level.
  bool grows_evenly;                   // Whether the first levels predict the rest.
};

// A question that only pegs have has a default here, which is the answer for frogs.
class AnyProblem {
 public:
  virtual ~AnyProblem() = default;

  // Frogs sit on a board of one row, and have no `pegs` and no `finish`.
  virtual const Board& board() const = 0;
  virtual Position vacancies() const = 0;
  virtual std::optional<int> pegs() const { return std::nullopt; }
  virtual std::optional<Position> finish() const { return std::nullopt; }

  // One character for each hole: `x` or `.`; for frogs `L`, `R` or `_`.
  virtual std::string text() const = 0;

  // For the methods that rest on the rule of peg solitaire itself: blocks, position classes and pagoda
  // functions. Null for frogs.
  virtual const PegProblem* as_pegs() const { return nullptr; }
  const PegProblem& pegs_for(const Message& question) const;  // Throws InputError for frogs.

  // Throws InputError for frogs. `start` lists the pegs, and without a finish a last peg anywhere will do.
  virtual Problem with_start(Position start) const = 0;
  virtual Problem with_finish(std::optional<Position> finish) const = 0;

  // Playing, with the rules in their plainest form. The jump given to `after` must be legal.
  virtual bool solved() const = 0;
  virtual std::vector<Jump> legal_jumps() const = 0;
  virtual Problem after(const Jump& jump) const = 0;
  virtual bool is_solution(std::span<const Jump> jumps) const = 0;
  virtual int moves_in(std::span<const Jump> jumps) const = 0;

  // Searching. The rules are the narrowest that fit, and need engine/rules.h.
  virtual AnyRules rules(Merge merge, JumpOrder order = JumpOrder::kReading) const = 0;
  virtual AnyPosition start() const = 0;
  virtual LevelBounds level_bounds() const = 0;

  // Every solution has this many. It is negative if the goal has more pegs than the start.
  virtual int jumps_to_goal() const = 0;
  virtual int longest_game() const = 0;  // No game has more jumps.

  // The goal positions that are not ruled out at once, with their images, in increasing order.
  virtual std::vector<AnyPosition> goals(Merge merge) const = 0;

  // An image of the other's start that has the same games and solutions here, and this start's class and
  // pegs.
  virtual std::optional<AnyPosition> equivalent_start(const Problem& /*other*/) const { return std::nullopt; }

  // For the solutions by finish: each hole, with the position of a last peg there. Frogs have no such
  // thing, and nor does a goal of several pegs.
  virtual std::optional<std::vector<std::pair<Hole, AnyPosition>>> last_pegs() const { return std::nullopt; }

  // Pegs and gaps exchanged, or every frog turned round. A jump backward is a jump forward on the complement.
  virtual AnyPosition complement(const AnyPosition& position) const = 0;

  // Words. `id` reads back as this board and start, given the lattice.
  virtual std::string id() const = 0;
  virtual std::string heading(std::string_view name) const = 0;
  virtual std::string goal_in_words(const Notation& notation) const = 0;
  virtual std::string why_illegal(const Notation& notation, Hole from, Hole to) const = 0;
  virtual std::string length_in_words(std::span<const Jump> jumps) const = 0;  // "18 moves (31 jumps)"
  virtual std::string ending_in_words(const Notation& notation) const = 0;     // "It is a solution."

  // Why no goal can be reached, if the position class shows that.
  virtual std::optional<std::string> why_class_forbids(const Notation& /*notation*/) const { return {}; }

  std::string_view kind() const { return as_pegs() != nullptr ? "pegs" : "frogs"; }
  // `text`, if the vacancies do not say it all.
  std::optional<std::string> row() const {
    return as_pegs() == nullptr ? std::optional(text()) : std::nullopt;
  }

  // `text`, with the marks of the jump that has just been made.
  virtual std::string text_after(const Jump& jump) const = 0;
};

struct PlayedJumps {
  std::vector<Jump> jumps;                 // Up to any that is illegal.
  std::vector<Problem> positions;          // The start, and then the position after each jump.
  std::optional<std::string> why_illegal;  // If there is such a jump.
};

PlayedJumps play_jumps(const Problem& start, const Notation& notation, std::span<const WrittenJump> written);

}  // namespace pegs
