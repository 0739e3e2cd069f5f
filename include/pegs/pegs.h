// Pegs: exact counts and solutions for peg solitaire. docs/library.md has a whole example.
//
// <pegs/request.h> offers everything that the program does, with options as text.
//
// Holes are named like "d4", and jumps like "d2-d4". Counts are decimal strings, since they outgrow every
// built-in type. Any function may throw Error. Nothing here prints, and threads may share a Puzzle.
#pragma once

#include <pegs/error.h>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace pegs::v1 {

std::string version();

struct ReadOptions {
  std::optional<std::string> lattice;  // "square", "triangular" or "diagonal".
  std::optional<std::string> peg;      // Symbols that a diagram leaves ambiguous.
  std::optional<std::string> empty;
  std::optional<std::string> off;
};

// A board, a position on it and a goal. It never changes: each `with_` function gives a new one.
class Puzzle {
 public:
  // A name such as "english", "triangle:6" or "frogs:3,3". A board with no centre starts full, and
  // needs `with_start` before a question is asked of it.
  static Puzzle named(const std::string& name, const ReadOptions& options = {});

  // A diagram, or a game ID from Simon Tatham's Pegs.
  static Puzzle read(const std::string& diagram, const ReadOptions& options = {});

  Puzzle with_start(const std::string& empty_holes) const;  // "d4", "d4,d5", or x or . for each hole.
  Puzzle with_finish(const std::string& holes) const;       // "d4", "d4,d5", or "any".
  Puzzle with_jump(const std::string& jump) const;  // Or several. Throws, with the reason, if illegal.

  std::vector<std::string> holes() const;
  std::vector<std::string> legal_jumps() const;
  bool solved() const;
  std::string diagram() const;

 private:
  friend struct PuzzleAccess;
  struct State;

  explicit Puzzle(State state);

  std::shared_ptr<const State> state_;
};

struct Limits {
  // More threads than cores raise oneTBB's limit for the whole process while the job runs.
  std::optional<int> threads;                 // Every core, unless given.
  std::optional<std::uint64_t> memory_bytes;  // Most of what is free, unless given.
  std::optional<double> seconds;

  // Called at most ten times a second, from any of the job's threads, but never from two at once.
  std::function<void(const std::string& stage, double fraction)> on_progress;

  // Polled often, from all of the job's threads at once. Returning true throws Kind::kCancelled.
  std::function<bool()> cancelled;
};

struct CountOptions {
  enum class Question { kEverything, kSolutions, kPositions, kWinning };

  Question question = Question::kEverything;
  std::optional<int> depth;                // Stop after this many jumps.
  std::optional<std::string> memo;         // Count depth first, with this memo.
  std::optional<std::string> work_folder;  // Keep the levels there, and resume from it.
  bool unshared = false;                   // No other run uses that folder, so it needs no file locks.
  bool confirm = false;                    // Count again by different work. A difference throws Kind::kFault.
};

// Figures by their names in the program's JSON, such as "games". One that was not computed is absent.
using Figures = std::map<std::string, std::string>;

struct Counts {
  Figures figures;
  Figures solutions_by_finish;  // By hole.
  std::vector<Figures> levels;  // One for each jump from the start.
  std::string confirmed_by;     // With `confirm`: the work of the second count.
};

Counts count(const Puzzle& puzzle, const CountOptions& options = {}, const Limits& limits = {});

struct StartCounts {
  std::vector<std::string> start;  // The empty holes.
  int multiplicity = 1;            // With "all": the single vacancies that it stands for.
  std::optional<Counts> counts;    // Empty if a limit stopped it.
  std::optional<Error> limit;      // That limit.
};

// Each start is as for `with_start`, or "all" alone for one vacancy of each symmetric family.
std::vector<StartCounts> count_starts(const Puzzle& puzzle, const std::vector<std::string>& starts = {"all"},
                                      const CountOptions& options = {}, const Limits& limits = {});

// Of winning, for a player who picks each jump at random.
double chance(const Puzzle& puzzle, const Limits& limits = {});

std::map<int, std::string> solutions_by_moves(const Puzzle& puzzle, const Limits& limits = {});

// The solutions that remain after each legal jump.
Figures solutions_by_jump(const Puzzle& puzzle, const Limits& limits = {});

// A guess at the positions, up to symmetry.
double forecast(const Puzzle& puzzle, const Limits& limits = {});

struct Pair {
  std::string start, finish, solutions;
  std::vector<std::string> jumps;  // With `shortest`: a solution with the fewest moves.
  int moves = 0;
};

// Every single vacancy and last hole of the board that have a solution. At a limit, Error::finished() has the
// rest as the program's JSON.
std::vector<Pair> pairs(const Puzzle& puzzle, bool shortest = false, const Limits& limits = {});

// A new start of so many pegs that can be solved.
Puzzle new_puzzle(const Puzzle& puzzle, int pegs, std::uint64_t seed, const Limits& limits = {});

struct SolveOptions {
  std::optional<std::uint64_t> max_nodes;
};

struct Answer {
  enum class Outcome { kSolved, kImpossible, kUnknown };

  Outcome outcome = Outcome::kUnknown;
  std::vector<std::string> jumps;  // With kUnknown, the best solution found, if any.
  int moves = 0;
  std::optional<int> moves_at_least;  // What a search for the shortest solution has proved.
  std::string proof;                  // With kImpossible: its kind, as in the program's JSON.
  std::string limit;                  // With kUnknown: the one that was reached.
  Error::Limit limit_kind = Error::Limit::kNone;
};

// Here and below, a limit gives Outcome::kUnknown, and does not throw.
Answer solve(const Puzzle& puzzle, const SolveOptions& options = {}, const Limits& limits = {});

// A game that leaves as few pegs as any can, whatever the finish.
Answer fewest_pegs(const Puzzle& puzzle, const Limits& limits = {});

// A game that ends, with no jump left, with as many pegs as any can.
Answer most_pegs(const Puzzle& puzzle, const Limits& limits = {});

struct Finish {
  Answer answer;
  int jumps = 0;               // In the answer's last move.
  std::optional<int> at_most;  // What has been proved.
};

// A solution whose last move has as many jumps as any can.
Finish longest_finish(const Puzzle& puzzle, const Limits& limits = {});

struct FewestMovesOptions {
  std::vector<std::string> known;          // The jumps of a solution to start from.
  std::optional<std::string> work_folder;  // Keep the search there, and resume from it.
  bool unshared = false;                   // No other run uses that folder, so it needs no file locks.
  bool prove_only = false;  // Only raise the bound, for a solution that is known or in the folder.
  std::uint64_t seed = 0;   // For the random choices of the search for shorter solutions.
  std::optional<std::uint64_t> max_nodes;
};

// A solution with as few moves as any has.
Answer fewest_moves(const Puzzle& puzzle, const FewestMovesOptions& options = {}, const Limits& limits = {});

// Hands each solution's jumps to `take`, until that returns false.
using TakeSolution = std::function<bool(const std::vector<std::string>& jumps)>;
Answer each_solution(const Puzzle& puzzle, const TakeSolution& take, const Limits& limits = {});

// The same, for the solutions that have the fewest moves.
Answer each_shortest_solution(const Puzzle& puzzle, const TakeSolution& take, const Limits& limits = {});

// Textbook backtracking, one event at a time.
class Search {
 public:
  struct Options {
    std::string memo = "none";
    bool compass_order = false;  // Try a peg's jumps clockwise from up, and not in reading order.
    std::optional<std::uint64_t> memory_bytes;
  };

  struct Event {
    enum class Kind { kTry, kDeadEnd, kTakeBack, kMemoHit, kSolved };

    Kind kind = Kind::kTry;
    std::string jump;  // Empty at depth 0.
    int depth = 0;
  };

  explicit Search(const Puzzle& puzzle);
  Search(const Puzzle& puzzle, const Options& options);
  Search(Search&& other) noexcept;
  Search& operator=(Search&& other) noexcept;
  ~Search();

  // Empty once the search is over.
  std::optional<Event> next();

  // Hands each event to `watch`, until the search is over or `watch` returns false. It can go on later.
  void run(const std::function<bool(const Event&)>& watch);

  std::uint64_t nodes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pegs::v1

#pragma GCC visibility pop
